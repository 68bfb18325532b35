import type { Item } from '../../model/record.js';
import { splitRenderings } from '../compression/packed.js';
import { writeKey } from '../keys.js';
import type { ItemPage, ItemQuery } from '../read-store.js';
import { TERM } from '../terms.js';
import type { Connection } from './connection.js';
import { pageRows, classificationReader } from './pages.js';
import { renderingOf } from './rows.js';
import { termId } from './selection.js';

type Column<Value> = (Value | null)[];

/** Each has one value for each row. Those of a rendering are null where a record has none. */
type Columns = [
  ids: string[],
  datestamps: number[],
  seqs: number[],
  deleted: number[],
  classifications: number[],
  sizes?: Column<number>,
  xmlIds?: Column<string>,
];

const arrays = (...columns: string[]): string =>
  columns.map((column) => `json_group_array(${column})`).join(', ');

const HEADERS = arrays('r.id', 'p.datestamp', 'p.seq', 'p.deleted', 'r.classification');
const HEADERS_ONLY = `NULL, ${HEADERS}`;
const WITH_RENDERINGS = `CAST(group_concat(x.containers, '') AS BLOB), ${HEADERS},
  ${arrays('octet_length(x.containers)', 'x.ids')}`;

/**
 * A page's renderings end to end, and its columns. It leaves SQLite as a single row, which costs
 * less than a buffer and eight more values for each record.
 */
function readPage(db: Connection, query: ItemQuery): { bytes: Buffer | null; columns: Columns } {
  type Row = [Buffer | null, ...string[]];
  const [row] = query.renderings
    ? pageRows<Row>(
        db,
        query,
        WITH_RENDERINGS,
        'LEFT JOIN renderings x ON x.key = (? << 40) | p.seq',
        termId(db, TERM.format(query.filter.format)),
      )
    : pageRows<Row>(db, query, HEADERS_ONLY);
  if (!row) return { bytes: null, columns: [[], [], [], [], []] };
  const [bytes, ...json] = row;
  return { bytes, columns: json.map((column): unknown => JSON.parse(column)) as Columns };
}

/** A page of an OAI-PMH list. Call it within a snapshot. */
export function itemPage(db: Connection, query: ItemQuery): ItemPage {
  const { bytes, columns } = readPage(db, query);
  const [ids, datestamps, seqs, deleted, classifications, sizes, xmlIds] = columns;
  const classificationOf = classificationReader(db);
  const items: Item[] = [];
  const containers = bytes && sizes ? splitRenderings(bytes, sizes) : [];
  for (const id of ids) {
    const row = items.length;
    if (row === query.limit) break;
    const { languages, openaire, source, baseUrl, partnerSets } = classificationOf(
      classifications[row] ?? 0,
    );
    const xml = containers[row];
    const rendering = xml && renderingOf(xml, xmlIds?.[row]);
    items.push({
      id,
      datestamp: datestamps[row] ?? 0,
      deleted: deleted[row] === 1,
      languages,
      openaire,
      source,
      baseUrl,
      partnerSets,
      rendering,
    });
  }
  const [datestamp, seq] = [datestamps[items.length - 1], seqs[items.length - 1]];
  const hasMore = ids.length > items.length && datestamp !== undefined && seq !== undefined;
  return { items, next: hasMore ? writeKey(datestamp, seq) : undefined };
}
