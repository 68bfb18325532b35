import type { RecordFilter, SetSelection } from '../../model/filter.js';
import { isDefined } from '../../model/lists.js';
import type { Key } from '../keys.js';
import { listedIds, TERM, termsOfSet } from '../terms.js';
import type { Connection, Parameter } from './connection.js';
import { LIST } from './rows.js';

/** Beyond this many terms, one scan with a test is cheaper than merging a scan of each. */
const MOST_MERGED = 8;
const NO_BOUND = Number.MAX_SAFE_INTEGER;

export function termId(db: Connection, name: string): number | undefined {
  return db.number('SELECT id FROM terms WHERE name = ?', name);
}

function sourceIds(db: Connection, names: string[]): number[] {
  return db.column(`SELECT id FROM sources WHERE name IN ${LIST}`, JSON.stringify(names));
}

export function setTerms(db: Connection, set: SetSelection | undefined): string[] | undefined {
  return termsOfSet(set, (names) => sourceIds(db, names));
}

interface Selection {
  /** Gives `datestamp, seq, deleted` for each record, and can be ordered by the first two. */
  sql: string;
  parameters: Parameter[];
}

/**
 * A filter as SQL over the membership table; undefined when nothing can match. The key is the only
 * lower bound: with a second one for `from`, SQLite scans from the start on every page.
 */
export function select(db: Connection, filter: RecordFilter, after?: Key): Selection | undefined {
  const format = termId(db, filter.format === undefined ? TERM.all : TERM.format(filter.format));
  const source =
    filter.source === undefined ? undefined : sourceIds(db, [filter.source]).map(TERM.source);
  // A record must have one term of each group.
  const groups = [setTerms(db, filter.set), source]
    .filter(isDefined)
    .map((names) =>
      db.column<number>(
        `SELECT id FROM terms WHERE total > 0 AND name IN ${LIST}`,
        JSON.stringify(names),
      ),
    );
  if (format === undefined || groups.some((group) => group.length === 0)) return undefined;

  const ids = listedIds(filter);
  const leading = ids ? undefined : groups.find((group) => group.length <= MOST_MERGED);
  const sameRecord = (alias: string): string =>
    `${alias}.datestamp = m.datestamp AND ${alias}.seq = m.seq`;
  // The format's own row tells whether the record is deleted in that format.
  const joinsFormat = leading && format !== termId(db, TERM.all);
  const deleted = joinsFormat ? 'f.deleted' : 'm.deleted';
  const from = ids
    ? `records r CROSS JOIN membership m ON ${sameRecord('r')} AND r.id IN ${LIST}`
    : `membership m ${joinsFormat ? `CROSS JOIN membership f ON f.term = ${format} AND ${sameRecord('f')}` : ''}`;
  // With a list of identifiers the key is looked up whole, so the bounds must not be used to search.
  const stamp = ids ? 'r.datestamp' : 'm.datestamp';
  const conditions = [
    `(${stamp}, ${ids ? 'r' : 'm'}.seq) > (?, ?) AND ${stamp} <= ?`,
    ...(filter.deleted === 'INCLUDE' ? [] : [`${deleted} = ${Number(filter.deleted === 'ONLY')}`]),
    ...groups
      .filter((group) => group !== leading)
      .map(
        (group) =>
          `EXISTS (SELECT 1 FROM membership g WHERE g.term IN (${group.join()}) AND ${sameRecord('g')})`,
      ),
  ];
  const start: Key = [filter.from ?? -NO_BOUND, 0];
  const bounds = [...(after && after[0] >= start[0] ? after : start), filter.until ?? NO_BOUND].map(
    BigInt,
  );
  const scan = `SELECT m.datestamp, m.seq, ${deleted} FROM ${from} WHERE m.term = ? AND ${conditions.join(' AND ')}`;
  const terms = leading ?? [format];
  return {
    sql: terms.map(() => scan).join(' UNION '),
    parameters: terms.flatMap((term) => [...(ids ? [JSON.stringify(ids)] : []), term, ...bounds]),
  };
}
