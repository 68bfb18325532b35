import type { Header } from '../../model/record.js';
import { readKey } from '../keys.js';
import type { PageQuery } from '../read-store.js';
import type { Connection, Parameter } from './connection.js';
import { LIMIT, type Classification } from './rows.js';
import { select } from './selection.js';

type HeaderClassification = Classification & Pick<Header, 'source'>;

/** A classification never changes once it is stored, so a connection parses each only once. */
const parsed = new WeakMap<Connection, Map<number, Classification>>();
const MOST_PARSED = 5000;

function readClassification(db: Connection, id: number): Classification {
  let known = parsed.get(db);
  if (!known || known.size >= MOST_PARSED)
    parsed.set(db, (known = new Map<number, Classification>()));
  let classification = known.get(id);
  if (!classification) {
    const [data = ''] = db.column<string>('SELECT data FROM classifications WHERE id = ?', id);
    known.set(id, (classification = JSON.parse(data) as Classification));
  }
  return classification;
}

/** Gives the classifications of one page, with their source's present name. */
export function classificationReader(db: Connection): (id: number) => HeaderClassification {
  const known = new Map<number, HeaderClassification>();
  const names = new Map<number, string | undefined>();
  const nameOf = (id: number): string | undefined => {
    if (!names.has(id))
      names.set(id, db.column<string>('SELECT name FROM sources WHERE id = ?', id)[0]);
    return names.get(id);
  };
  return (id) => {
    let named = known.get(id);
    if (!named) {
      const classification = readClassification(db, id);
      known.set(id, (named = { ...classification, source: nameOf(classification.sourceId) }));
    }
    return named;
  };
}

/** One row more than the limit, as `p`, joined to its record `r`. The outer loop keeps the order. */
export function pageRows<Row extends unknown[]>(
  db: Connection,
  { filter, limit, after }: PageQuery,
  columns: string,
  join = '',
  ...parameters: Parameter[]
): Row[] {
  const selection = select(db, filter, after === undefined ? undefined : readKey(after));
  if (!selection) return [];
  const sql = `SELECT ${columns} FROM (${selection.sql} ORDER BY 1, 2 ${LIMIT}) p
    CROSS JOIN records r ON r.seq = p.seq ${join}`;
  return db.rows<Row>(sql, ...selection.parameters, limit + 1, ...parameters);
}
