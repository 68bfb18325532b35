import type { Item } from '../../model/record.js';
import { splitRenderings } from '../compression/packed.js';
import { writeKey } from '../keys.js';
import type { ItemPage, ItemQuery } from '../read-store.js';
import { TERM } from '../terms.js';
import type { Connection } from './connection.js';
import { pageRows, classificationReader } from './pages.js';
import { renderingOf } from './rows.js';
import { termId } from './selection.js';

/** A list has one value for each row. What few records have is given by seq, which costs less. */
type Columns = [
  ids: string[],
  datestamps: number[],
  seqs: number[],
  classifications: number[],
  deletedSeqs: number[],
  sizes?: (number | null)[],
  xmlIds?: [seq: number, json: string][],
];

const HEADERS = `json_group_array(r.id), json_group_array(p.datestamp), json_group_array(p.seq),
  json_group_array(r.classification), json_group_array(p.seq) FILTER (WHERE p.deleted)`;
const HEADERS_ONLY = `NULL, ${HEADERS}`;
/** Without the inner cast, SQLite would allocate memory twice for each packed rendering. */
const WITH_RENDERINGS = `CAST(group_concat(CAST(x.containers AS TEXT), '') AS BLOB), ${HEADERS},
  json_group_array(octet_length(x.containers)),
  json_group_array(json_array(p.seq, x.ids)) FILTER (WHERE x.ids NOT NULL)`;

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
  const [ids, datestamps, seqs, classifications, deletedSeqs, sizes, xmlIdsBySeq] = columns;
  const [deleted, xmlIds] = [new Set(deletedSeqs), new Map(xmlIdsBySeq)];
  const classificationOf = classificationReader(db);
  const containers = bytes && sizes ? splitRenderings(bytes, sizes) : [];
  const items = ids.slice(0, query.limit).map((id, row): Item => {
    const { languages, openaire, source, baseUrl, partnerSets } = classificationOf(
      classifications[row] ?? 0,
    );
    const seq = seqs[row] ?? 0;
    const xml = containers[row];
    return {
      id,
      datestamp: datestamps[row] ?? 0,
      deleted: deleted.has(seq),
      languages,
      openaire,
      source,
      baseUrl,
      partnerSets,
      rendering: xml && renderingOf(xml, xmlIds.get(seq)),
    };
  });
  const [datestamp, seq] = [datestamps[items.length - 1], seqs[items.length - 1]];
  const hasMore = ids.length > items.length && datestamp !== undefined && seq !== undefined;
  return { items, next: hasMore ? writeKey(datestamp, seq) : undefined };
}
