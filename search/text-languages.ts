import type { Description } from '../model/description.js';
import { normaliseLanguage } from '../model/values/language-tags.js';
import { distinct, isDefined } from '../model/lists.js';
import { languageCodesOf } from '../model/values/languages.js';

/** ISO 639's code for "undetermined". */
export const ANY_LANGUAGE = 'und';

const ENGLISH_WORD = /\b(?:the|and|with|from)\b/i;
/** It is Dutch too, but seldom in a title. */
const OF = /\bof\b/i;
const ACCENTED = /[À-ÖØ-öø-ɏ]/;
const ENOUGH_TO_TELL = 300;

/** The codes of the languages of its titles and abstracts. */
export function descriptionLanguagesOf({ titles, abstracts }: Description): string[] {
  const codes = [...titles, ...abstracts].map(({ language }) => normaliseLanguage(language));
  return distinct(codes.filter(isDefined));
}

function looksEnglish(title: string, abstract: string): boolean {
  return (
    OF.test(title) ||
    ENGLISH_WORD.test(title) ||
    ENGLISH_WORD.test(abstract.slice(0, ENOUGH_TO_TELL))
  );
}

/**
 * The languages besides English whose word forms a search accepts in this record. English holds
 * for all, as partners everywhere describe in it. `stated` are the codes of the resource, its
 * titles and its abstracts. A text that may be in any language is stemmed in all, which is why
 * English is told apart: in German, "corner" would be a form of "corn".
 */
export function textLanguagesOf(
  description: Description,
  stated = [...languageCodesOf(description), ...descriptionLanguagesOf(description)],
): string[] {
  const { titles, abstracts, subjects } = description;
  const codes = stated.filter((code) => code !== 'en');
  const title = titles[0]?.value ?? '';
  // Some repository software marks every record as English unless it is told otherwise.
  const isOpen =
    codes.length === 0 &&
    (ACCENTED.test(title) ||
      (stated.length === 0 && !looksEnglish(title, abstracts[0]?.value ?? '')));
  if (isOpen) codes.push(ANY_LANGUAGE);
  for (const { language } of subjects) {
    const code = normaliseLanguage(language);
    if (code !== undefined && code !== 'en') codes.push(code);
  }
  return distinct(codes);
}
