import type { Header } from '../../model/record.js';
import { readKey } from '../keys.js';
import type { PageQuery } from '../read-store.js';
import type { Connection, Parameter } from './connection.js';
import { LIMIT, type Classification } from './rows.js';
import { select } from './selection.js';

type HeaderClassification = Classification & Pick<Header, 'source'>;

/** Looks classifications up once for each page, with their source's present name. */
export function classificationReader(db: Connection): (id: number) => HeaderClassification {
  const known = new Map<number, HeaderClassification>();
  const sql = `SELECT c.data, s.name FROM classifications c JOIN sources s ON s.id = c.data ->> 'sourceId'
    WHERE c.id = ?`;
  return (id) => {
    let classification = known.get(id);
    if (!classification) {
      const [data = '', source] = db.rows<[string, string]>(sql, id)[0] ?? [];
      known.set(
        id,
        (classification = Object.assign(JSON.parse(data) as Classification, { source })),
      );
    }
    return classification;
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
