import { useState, type ReactNode } from 'react';
import type { WordsFragment } from '../api/operations.generated.js';
import { languageOf } from '../text/language.js';
import { Section } from '../ui/section.js';

/** In characters. More would push the creators, dates and links off a phone's first screens. */
const LONG = 900;
const START = 600;

export function Abstracts({ abstracts }: { abstracts: WordsFragment[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const isLong = abstracts.reduce((sum, { value }) => sum + value.length, 0) > LONG;
  const start = abstracts.slice(0, 1).map(({ value, language }) => ({
    value:
      value.length > START ? `${value.slice(0, START).replace(/[.,;:]?\s\S{0,30}$/, '')}…` : value,
    language,
  }));
  if (abstracts.length === 0) return null;
  return (
    <Section title="Summary">
      {(isLong && !open ? start : abstracts).map(({ value, language }, at) => (
        <p key={at} className="prose" dir="auto" lang={languageOf(language)}>
          {value}
        </p>
      ))}
      {isLong && (
        <p>
          <button className="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
            {open ? 'Read less' : 'Read more'}
          </button>
        </p>
      )}
    </Section>
  );
}
