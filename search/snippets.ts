import { describe } from '../model/content.js';
import { distinct, groupBy } from '../model/lists.js';
import type { PublicRecord } from '../model/record.js';
import { searchedTexts, TEXT_FIELDS, type TextField } from './fields.js';
import { formsAmong, withForms } from './forms.js';
import { textLanguagesOf } from './text-languages.js';
import type { Phrase, TextQuery } from './text.js';
import { variantsOf } from './variants.js';
import { placedWordsOf, wordsOf, type PlacedWord } from './words.js';

interface SnippetPart {
  text: string;
  highlighted: boolean;
}

interface Snippet {
  field: TextField;
  parts: SnippetPart[];
}

/** In characters: a snippet's usual length, what it shows before a match, and how far we look. */
const LENGTH = 240;
const LEAD = 60;
const MOST_READ = 20_000;

interface Match {
  start: number;
  end: number;
  phrase: Phrase;
}

/** One run of words that stands for a phrase. */
interface Wanted {
  run: string[];
  phrase: Phrase;
}

function matchesIn(words: PlacedWord[], wanted: Wanted[]): Match[] {
  const matches: Match[] = [];
  // Prefixes are few, but a search may have hundreds of words.
  const byStart = groupBy(wanted, ({ phrase, run: [first] }) => (phrase.prefix ? '' : first));
  const prefixes = byStart.get('') ?? [];
  for (const [at, { word: first, start }] of words.entries()) {
    for (const { run, phrase } of byStart.get(first)?.concat(prefixes) ?? prefixes) {
      const last = run.length - 1;
      const fits = run.every((each, step) => {
        const word = words[at + step]?.word;
        return phrase.prefix && step === last ? word?.startsWith(each) : word === each;
      });
      if (fits) matches.push({ start, end: words[at + last]?.end ?? start, phrase });
    }
  }
  return matches;
}

/** A long value is cut between words, around its first match. */
function partsOf(text: string, words: PlacedWord[], matches: Match[]): SnippetPart[] {
  const { start: first = 0, end: least = 0 } = matches[0] ?? {};
  const earliest = Math.min(first - LEAD, text.length - LENGTH);
  const from = earliest <= 0 ? 0 : (words.find(({ start }) => start >= earliest)?.start ?? 0);
  const latest = Math.max(from + LENGTH, least);
  const to =
    latest >= text.length ? text.length : (words.findLast(({ end }) => end <= latest)?.end ?? 0);
  const parts: SnippetPart[] = [];
  const add = (piece: string, highlighted: boolean): void => {
    const previous = parts.at(-1);
    if (previous?.highlighted === highlighted) previous.text += piece;
    else if (piece) parts.push({ text: piece, highlighted });
  };
  let at = from;
  if (from > 0) add('…', false);
  for (const { start, end } of matches) {
    if (end <= at || start >= to) continue;
    add(text.slice(at, start), false);
    add(text.slice(Math.max(at, start), end), true);
    at = end;
  }
  add(text.slice(at, to), false);
  if (Math.max(at, to) < text.length) add('…', false);
  return parts;
}

/** Of the value that has most of the phrases. */
function bestOf(values: string[], wanted: Wanted[]): SnippetPart[] | undefined {
  const phrases = new Set(wanted.map(({ phrase }) => phrase));
  let best: SnippetPart[] | undefined;
  let most = 0;
  let unread = MOST_READ;
  for (const value of values) {
    if (unread <= 0 || most === phrases.size) break;
    const text = value.normalize('NFC');
    const words = placedWordsOf(text.slice(0, unread));
    unread -= text.length;
    const matches = matchesIn(words, wanted);
    const found = new Set(matches.map(({ phrase }) => phrase)).size;
    if (found > most) [best, most] = [partsOf(text, words, matches), found];
  }
  return best;
}

/** One snippet for each field that matches. They need no index, so every store can have them. */
export function snippetsOf({ body, sourceIdentifier }: PublicRecord, query: TextQuery): Snippet[] {
  if (!body) return [];
  const description = describe(body.content);
  const texts = searchedTexts(body.content, sourceIdentifier, description);
  // The reader knows an address as one of the identifiers.
  texts.identifier = [...texts.identifier, ...texts.address];
  const fields = TEXT_FIELDS.filter((field) => field !== 'address' && texts[field].length > 0);
  const words = distinct(
    fields.flatMap((field) => wordsOf(texts[field].join(' ').slice(0, MOST_READ))),
  );
  const own = textLanguagesOf(description);
  const phrases = withForms(query, (word) => formsAmong(word, words)).all.flat();
  return fields.flatMap((field) => {
    const wanted = phrases.flatMap((phrase) =>
      variantsOf(phrase, [field])
        .filter(({ languages }) => languages?.some((code) => own.includes(code)) ?? true)
        .flatMap(({ runs }) => runs.map((run) => ({ run, phrase }))),
    );
    const parts = bestOf(texts[field], wanted);
    return parts ? [{ field, parts }] : [];
  });
}
