import type { Header } from '../../model/record.js';
import { readKey } from '../keys.js';
import type { PageQuery } from '../read-store.js';
import type { Connection, Parameter } from './connection.js';
import { LIMIT, type Profile } from './rows.js';
import { select } from './selection.js';

type HeaderProfile = Profile & Pick<Header, 'source'>;

/** Looks profiles up once for each page, with their source's present name. */
export function profileReader(db: Connection): (id: number) => HeaderProfile {
  const known = new Map<number, HeaderProfile>();
  const sql = `SELECT p.data, s.name FROM profiles p JOIN sources s ON s.id = p.data ->> 'sourceId'
    WHERE p.id = ?`;
  return (id) => {
    let profile = known.get(id);
    if (!profile) {
      const [data = '', source] = db.rows<[string, string]>(sql, id)[0] ?? [];
      known.set(id, (profile = Object.assign(JSON.parse(data) as Profile, { source })));
    }
    return profile;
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
