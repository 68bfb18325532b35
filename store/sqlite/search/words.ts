import { rankedPhrases, WEIGHTS, type Phrase, type TextQuery } from '../../../search/text.js';
import type { Scope } from './columns.js';

const COMMA = 0x2c;
const ZERO = 0x30;

/** Words hold only letters and digits, so nothing typed can reach FTS5's own syntax. */
const quote = ({ words, prefix }: Phrase): string => `"${words.join(' ')}"${prefix ? '*' : ''}`;

const anyOf = (phrases: Phrase[]): string => `(${phrases.map(quote).join(' OR ')})`;

/** In ascending order. One value for all the rows takes a third of the time of a row for each. */
function seqsOf({ db, check }: Scope, expression: string): Int32Array {
  check();
  const sql = `SELECT count(*), CAST(group_concat(rowid) AS BLOB) FROM search_words
    WHERE search_words MATCH ?`;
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

export function matching(scope: Scope, { all, none }: TextQuery): Int32Array {
  if (all.length === 0) return new Int32Array(0);
  const wanted = all.map(anyOf).join(' AND ');
  return seqsOf(scope, none.length > 0 ? `(${wanted}) NOT ${anyOf(none)}` : wanted);
}

/**
 * The relevance of each of `seqs`, which ascend. Unlike BM25 it depends on no other record, so an
 * import moves nothing past a cursor.
 */
export function relevance(scope: Scope, text: TextQuery, seqs: Int32Array): Uint8Array {
  const scores = new Uint8Array(seqs.length);
  for (const phrase of rankedPhrases(text)) {
    for (const [fields, weight] of WEIGHTS) {
      let at = 0;
      for (const seq of seqsOf(scope, `{${fields.join(' ')}}: ${quote(phrase)}`)) {
        while (at < seqs.length && (seqs[at] ?? 0) < seq) at++;
        if (seqs[at] === seq) scores[at] = (scores[at] ?? 0) + weight;
      }
    }
  }
  return scores;
}
