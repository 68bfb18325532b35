import { TEXT_FIELDS } from '../../../search/fields.js';
import { scoresOf } from '../../../search/relevance.js';
import type { Phrase, TextQuery } from '../../../search/text.js';
import { variantsOf, type Variant } from '../../../search/variants.js';
import type { Scope } from './columns.js';
import { having, isAmong, keep, union } from './seqs.js';
import type { WordTable } from './word-tables.js';

const COMMA = 0x2c;
const ZERO = 0x30;
/** No text folds to this word. */
const NOTHING = '"¶¶"';

/** Words hold only letters and digits, so nothing typed can reach FTS5's own syntax. */
function expressionOf({ runs, prefix, fields }: Variant, table: WordTable): string {
  const words = runs.map((run) => `"${run.join(' ')}"${prefix ? '*' : ''}`).join(' OR ');
  const columns = table.fields.filter((field) => fields.includes(field));
  if (columns.length === table.fields.length) return words;
  return columns.length > 0 ? `{${columns.join(' ')}}: (${words})` : NOTHING;
}

const anyOf = (variants: Variant[], table: WordTable): string =>
  `(${variants.map((variant) => expressionOf(variant, table)).join(' OR ')})`;

/** In ascending order. One value for all the rows takes a third of the time of a row for each. */
function seqsIn({ db, check }: Scope, { name }: WordTable, expression: string): Int32Array {
  check();
  const sql = `SELECT count(*), CAST(group_concat(rowid) AS BLOB) FROM ${name}
    WHERE ${name} MATCH ?`;
  const [count = 0, digits] = db.rows<[number, Buffer | null]>(sql, expression)[0] ?? [];
  const seqs = new Int32Array(count);
  if (!digits) return seqs;
  let found = 0;
  let seq = 0;
  for (let at = 0; at < digits.length; at++) {
    const byte = digits[at] ?? COMMA;
    if (byte === COMMA) {
      seqs[found++] = seq;
      seq = 0;
    } else seq = seq * 10 + byte - ZERO;
  }
  seqs[found] = seq;
  return seqs;
}

function seqsOf(scope: Scope, expression: (table: WordTable) => string): Int32Array {
  return union(scope.wordTables.map((table) => seqsIn(scope, table, expression(table))));
}

/**
 * The same records by a list that matching has read already, if the word is in no address. FTS5 tells
 * that in a third of the time that a new list would take.
 */
function widened(scope: Scope, variant: Variant): Variant {
  const lacksOnlyAddress =
    variant.fields.length === TEXT_FIELDS.length - 1 && !variant.fields.includes('address');
  if (!lacksOnlyAddress || !scope.found.has(keyOf({ ...variant, fields: TEXT_FIELDS })))
    return variant;
  const isInAnAddress = seqsWith(scope, { ...variant, fields: ['address'] }).length > 0;
  return isInAnAddress ? variant : { ...variant, fields: TEXT_FIELDS };
}

const keyOf = ({ runs, prefix, fields, languages }: Variant): string =>
  JSON.stringify([runs, prefix, fields, languages]);

/** Matching and ranking ask for much the same, so a list is shared and must not be changed. */
function seqsWith(scope: Scope, variant: Variant): Int32Array {
  const key = keyOf(variant);
  const known = scope.found.get(key);
  if (known) return known;
  let seqs = seqsOf(scope, (table) => expressionOf(variant, table));
  if (variant.languages && seqs.length > 0) {
    const axis = scope.columns.facet('textLanguage', scope);
    seqs = keep(seqs, having(axis, new Set(variant.languages.map((code) => axis.bucketOf(code)))));
  }
  scope.found.set(key, seqs);
  return seqs;
}

const variantsOfAny = (phrases: Phrase[]): Variant[] => phrases.flatMap((each) => variantsOf(each));

/** FTS5 knows nothing of a record's languages. */
const suitsFts = (variants: Variant[]): boolean => variants.every(({ languages }) => !languages);

/** In ascending order. FTS5 joins the groups that it can, as it skips most of a common word's rows. */
export function matching(scope: Scope, { all, none }: TextQuery): Int32Array {
  const groups = all.map(variantsOfAny);
  const withAny = (variants: Variant[]): Int32Array =>
    union(variants.map((variant) => seqsWith(scope, variant)));
  const plain = groups.length > 1 ? groups.filter(suitsFts) : [];
  const joined = (table: WordTable): string =>
    plain.map((group) => anyOf(group, table)).join(' AND ');
  let seqs = plain.length > 0 ? seqsOf(scope, joined) : undefined;
  for (const group of groups.filter((each) => !plain.includes(each))) {
    if (seqs?.length === 0) break;
    seqs = seqs ? keep(seqs, isAmong(withAny(group))) : withAny(group).slice();
  }
  if (!seqs?.length || none.length === 0) return seqs ?? new Int32Array(0);
  // There may be hundreds, which one expression reads together.
  const excluded = variantsOfAny(none);
  const isExcluded = isAmong(
    suitsFts(excluded) ? seqsOf(scope, (table) => anyOf(excluded, table)) : withAny(excluded),
  );
  return keep(seqs, (seq) => !isExcluded(seq));
}

/** The score of each of `seqs`, which ascend. */
export function relevance(scope: Scope, text: TextQuery, seqs: Int32Array): Uint8Array {
  const scores = new Uint8Array(seqs.length);
  for (const { variants, points } of scoresOf(text)) {
    const scored = union(variants.map((variant) => seqsWith(scope, widened(scope, variant))));
    let at = 0;
    for (let next = 0; next < scored.length; next++) {
      const seq = scored[next] ?? 0;
      while (at < seqs.length && (seqs[at] ?? 0) < seq) at++;
      if (seqs[at] === seq) scores[at] = (scores[at] ?? 0) + points;
    }
  }
  return scores;
}
