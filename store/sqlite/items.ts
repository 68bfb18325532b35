import { assembleRendering, type StoredPart } from '../../formats/parts.js';
import type { Item } from '../../model/record.js';
import { writeKey } from '../keys.js';
import { ASSEMBLED_BYTES } from '../offered.js';
import type { ItemPage, ItemQuery } from '../read-store.js';
import { TERM } from '../terms.js';
import type { Connection } from './connection.js';
import { pageRows, profileReader } from './pages.js';
import { renderingOf } from './rows.js';
import { termId } from './selection.js';

type ItemRow = [
  datestamp: number,
  seq: number,
  deleted: number,
  id: string,
  profile: number,
  size?: number | null,
  aboutAt?: number,
  ids?: string | null,
  hasSlots?: number,
];

/**
 * A page's rows, and their renderings end to end. It leaves SQLite as two values, which costs
 * less than a buffer and eight more values for each row.
 */
function itemRows(db: Connection, query: ItemQuery): { rows: ItemRow[]; bytes?: Buffer | null } {
  const header = 'p.datestamp, p.seq, p.deleted, r.id, r.profile';
  const [[json, bytes] = ['[]']] = query.renderings
    ? pageRows<[string, Buffer | null]>(
        db,
        query,
        `json_group_array(json_array(${header}, length(x.bytes), x.about_at, x.ids, x.has_slots)),
          CAST(group_concat(x.bytes, '') AS BLOB)`,
        'LEFT JOIN renderings x ON x.key = (? << 40) | p.seq',
        termId(db, TERM.format(query.filter.format)),
      )
    : pageRows<[string, null]>(db, query, `json_group_array(json_array(${header})), NULL`);
  return { rows: JSON.parse(json) as ItemRow[], bytes };
}

function partsOf(db: Connection, rootId: string): StoredPart[] {
  const sql = `SELECT r.id, r.parent_id, f.slot, f.xml, r.position
    FROM fragments f JOIN records r USING (seq) WHERE f.root_id = ?`;
  return db
    .rows<[string, string, number, string, number]>(sql, rootId)
    .sort((a, b) => a[4] - b[4])
    .map(([id, parentId, slot, xml]) => ({ id, parentId, slot, xml }));
}

/** A page of an OAI-PMH list. Call it within a snapshot. */
export function itemPage(db: Connection, query: ItemQuery): ItemPage {
  const { rows, bytes } = itemRows(db, query);
  const profileOf = profileReader(db);
  const items: Item[] = [];
  let assembled = 0;
  let at = 0;
  for (const [datestamp, , deleted, id, profile, size, aboutAt, ids, hasSlots] of rows) {
    if (items.length === query.limit || assembled > ASSEMBLED_BYTES) break;
    const { languages, openaire, source, baseUrl } = profileOf(profile);
    let rendering = bytes && size ? renderingOf(bytes, aboutAt, ids, at, (at += size)) : undefined;
    if (rendering && hasSlots) {
      rendering = assembleRendering(id, rendering, partsOf(db, id));
      assembled += rendering.metadata.length;
    }
    items.push({
      id,
      datestamp,
      deleted: deleted === 1,
      languages,
      openaire,
      source,
      baseUrl,
      rendering,
    });
  }
  const last = rows.length > items.length ? rows[items.length - 1] : undefined;
  return { items, next: last && writeKey(last[0], last[1]) };
}
