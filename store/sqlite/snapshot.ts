import type { StoredPart } from '../../model/record.js';
import { PARTS_AT_ONCE, type Snapshot } from '../read-store.js';
import { connect, type Connection } from './connection.js';
import { itemPage } from './items.js';
import { LIMIT } from './rows.js';

type PartRow = [
  seq: number,
  id: string,
  parentId: string,
  slot: number,
  position: number,
  xml: string,
];

async function* partsOf(db: Connection, rootId: string): AsyncGenerator<StoredPart[]> {
  const sql = `SELECT f.seq, r.id, r.parent_id, f.slot, r.position, f.xml
    FROM fragments f JOIN records r USING (seq) WHERE f.root_id = ? AND f.seq > ?
    ORDER BY f.seq ${LIMIT}`;
  for (let after: number | undefined = 0; after !== undefined;) {
    const rows: PartRow[] = db.rows(sql, rootId, after, PARTS_AT_ONCE);
    yield rows.map(([, id, parentId, slot, position, xml]) => ({
      id,
      parentId,
      slot,
      position,
      xml,
    }));
    after = rows[PARTS_AT_ONCE - 1]?.[0];
  }
}

export async function* earlierPartsOf(
  db: Connection,
  rootId: string,
): AsyncGenerator<StoredPart[]> {
  const sql = `SELECT data FROM earlier_parts WHERE root_id = ? AND id > ? ORDER BY id ${LIMIT}`;
  for (let after: string | undefined = ''; after !== undefined;) {
    const rows: string[] = db.column(sql, rootId, after, PARTS_AT_ONCE);
    const parts = rows.map((data) => JSON.parse(data) as StoredPart);
    yield parts;
    after = parts[PARTS_AT_ONCE - 1]?.id;
  }
}

/** On a connection of its own: other requests go on meanwhile, and must see what is newer. */
export async function withSnapshot<Result>(
  path: string,
  read: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  const db = connect(path, { readonly: true });
  try {
    db.run('BEGIN');
    return await read({
      items: async (query) => itemPage(db, query),
      parts: (rootId) => partsOf(db, rootId),
      earlierParts: (rootId) => earlierPartsOf(db, rootId),
    });
  } finally {
    db.close();
  }
}
