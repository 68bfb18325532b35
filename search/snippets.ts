import { groupBy } from '../model/lists.js';
import type { PublicRecord } from '../model/record.js';
import { searchedTexts, TEXT_FIELDS, type Phrase, type TextField, type TextQuery } from './text.js';
import { placedWordsOf, type PlacedWord } from './words.js';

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

function matchesIn(words: PlacedWord[], phrases: Phrase[]): Match[] {
  const matches: Match[] = [];
  // Prefixes are few, but a search may have hundreds of words.
  const byStart = groupBy(phrases, ({ prefix, words: [first] }) => (prefix ? '' : first));
  const prefixes = byStart.get('') ?? [];
  for (const [at, { word: first, start }] of words.entries()) {
    for (const phrase of byStart.get(first)?.concat(prefixes) ?? prefixes) {
      const last = phrase.words.length - 1;
      const fits = phrase.words.every((wanted, step) => {
        const word = words[at + step]?.word;
        return phrase.prefix && step === last ? word?.startsWith(wanted) : word === wanted;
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
function bestOf(values: string[], phrases: Phrase[]): SnippetPart[] | undefined {
  let best: SnippetPart[] | undefined;
  let most = 0;
  let unread = MOST_READ;
  for (const value of values) {
    if (unread <= 0 || most === phrases.length) break;
    const text = value.normalize('NFC');
    const words = placedWordsOf(text.slice(0, unread));
    unread -= text.length;
    const matches = matchesIn(words, phrases);
    const found = new Set(matches.map(({ phrase }) => phrase)).size;
    if (found > most) [best, most] = [partsOf(text, words, matches), found];
  }
  return best;
}

/** One snippet for each field that matches. They need no index, so every store can have them. */
export function snippetsOf({ body, sourceIdentifier }: PublicRecord, query: TextQuery): Snippet[] {
  if (!body) return [];
  const texts = searchedTexts(body.content, sourceIdentifier);
  return TEXT_FIELDS.flatMap((field) => {
    const parts = bestOf(texts[field], query.all.flat());
    return parts ? [{ field, parts }] : [];
  });
}
