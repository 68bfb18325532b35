import { bufferOf, type Rendering } from '../../model/record.js';
import { splitRenderings, unpack, type Stored } from '../compression/packed.js';
import { BODY_FOLLOWS } from '../encode-record.js';
import { TERM } from '../terms.js';
import type { Connection } from './connection.js';
import { renderingOf } from './rows.js';
import { termId } from './selection.js';

// Reading the bodies and renderings that `encodeOutput` has packed.

/** Of the record `r`: its body, and the rendering that the body was packed with. */
export const BODY_COLUMNS = `(SELECT json FROM bodies WHERE seq = r.seq),
  (SELECT containers FROM renderings WHERE typeof(containers) = 'blob'
    AND key = (SELECT id << 40 FROM terms WHERE name = '${TERM.format(BODY_FOLLOWS)}') | r.seq)`;

export type BodyCells = [body: Stored | null, rendering: Stored | null];

export function bodyJsonOf(...[body, rendering]: BodyCells): string | undefined {
  return body === null ? undefined : unpack(body, rendering);
}

export function readBodyJson(db: Connection, recordId: string): string | undefined {
  const [row] = db.rows<BodyCells>(`SELECT ${BODY_COLUMNS} FROM records r WHERE id = ?`, recordId);
  return row && bodyJsonOf(...row);
}

export function readRendering(
  db: Connection,
  recordId: string,
  prefix: string,
): Rendering | undefined {
  const sql = `SELECT CAST(containers AS BLOB), ids FROM renderings
    WHERE key = (? << 40) | (SELECT seq FROM records WHERE id = ?)`;
  const [row] = db.rows<[Buffer, string | null]>(sql, termId(db, TERM.format(prefix)), recordId);
  const [containers] = row ? splitRenderings(row[0], [row[0].length]) : [];
  return containers && renderingOf(bufferOf(containers), row?.[1]);
}
