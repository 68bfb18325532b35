import { TEXT_FIELDS, type TextField } from './fields.js';
import type { Phrase, TextQuery } from './text.js';
import { variantsOf, type Variant } from './variants.js';

// Unlike BM25, a score depends on no other record, so an import moves nothing past a cursor.

interface Weight {
  fields: readonly TextField[];
  points: number;
}

const ANY_FORM: Weight[] = [
  { fields: ['title'], points: 3 },
  { fields: ['creator', 'subject', 'identifier', 'contributor', 'place'], points: 1 },
];

const AS_TYPED: Weight[] = [
  { fields: ['title'], points: 2 },
  // More than all that another form can have, so the form as typed comes first.
  { fields: TEXT_FIELDS.filter((field) => field !== 'address'), points: 5 },
];

/** Each costs some passes over its part of the index, and a pasted paragraph has hundreds. */
const MOST_RANKED = 8;

/** Among records of equal score, the shorter title is the closer match. */
export const LONGEST_TITLE = 999;

/**
 * A record's place is its title's length plus `POINT` for each point that it has below `TOP_SCORE`.
 * No score reaches that. So every place follows those in the cursors of release 0.1.0, which ranked
 * in another way, and such a cursor starts its list again and loses no record.
 */
export const TOP_SCORE = 128;
export const POINT = LONGEST_TITLE + 1;

/** A record has these points if it has any of the variants. */
export interface Score {
  variants: Variant[];
  points: number;
}

function scoresBy(weights: Weight[], phrase: Phrase): Score[] {
  return weights
    .map(({ fields, points }) => ({ variants: variantsOf(phrase, fields), points }))
    .filter(({ variants }) => variants.length > 0);
}

export function scoresOf({ all }: TextQuery): Score[] {
  const scores = all
    .flat()
    .slice(0, MOST_RANKED)
    .flatMap((phrase) => [
      ...scoresBy(ANY_FORM, phrase),
      ...scoresBy(AS_TYPED, { ...phrase, forms: [] }),
    ]);
  // Words that stand together as they were typed, or as an inverted name, count once more.
  const row = all.slice(0, MOST_RANKED).flatMap((group) => group.slice(0, 1));
  if (row.length < 2) return scores;
  const words = row.flatMap((phrase) => phrase.words);
  const together = { words, prefix: row.at(-1)?.prefix ?? false, isQuoted: true };
  return [...scores, ...scoresBy(ANY_FORM, together)];
}
