import type { Holding } from '../../model/holding.js';
import type { Bytes, Rendering } from '../../model/record.js';
import type { RecordHead } from '../backend.js';
import { pack, unpack, type Stored } from '../compression/packed.js';
import { upgradeHolding } from '../version-1.js';
import type { Parameter } from './connection.js';

// What is searched by is a column; the rest of each row is JSON in `data`.

export const HOLDING_COLUMNS =
  'source, identifier, record_id, deleted, seen, root, components_digest, data';

export type HoldingRow = [number, string, string, number, number, unknown, string | null, Stored];

/** The values of `HOLDING_COLUMNS`, and then of `skipped`. */
export function holdingRow(holding: Holding): Parameter[] {
  const { sourceId, identifier, recordId, deleted, seen, componentsDigest, ...rest } = holding;
  return [
    sourceId,
    identifier,
    recordId,
    Number(deleted),
    seen,
    rest.part?.root,
    componentsDigest,
    pack(JSON.stringify(rest)),
    Number(rest.isSkipped ?? false),
  ];
}

export function holdingOf(row: HoldingRow): Holding {
  const [sourceId, identifier, recordId, deleted, seen, , digest, data] = row;
  const columns = { sourceId, identifier, recordId, seen, componentsDigest: digest ?? undefined };
  const rest = JSON.parse(unpack(data)) as Holding;
  return upgradeHolding(Object.assign(rest, columns, { deleted: deleted === 1 }));
}

/** What decides a record's sets and formats. Many records have the same, so it is stored once. */
export type Classification = Pick<
  RecordHead,
  | 'languages'
  | 'openaire'
  | 'sourceId'
  | 'baseUrl'
  | 'publisher'
  | 'formats'
  | 'formerFormats'
  | 'partnerSets'
>;

export function classificationOf(head: RecordHead): Classification {
  const { languages, openaire, sourceId, baseUrl, publisher, formats, formerFormats } = head;
  const { partnerSets } = head;
  return { languages, openaire, sourceId, baseUrl, publisher, formats, formerFormats, partnerSets };
}

export const HEAD_COLUMNS =
  'id, published, datestamp, deleted, source_identifier, parent_id, position, renderer, next_change, data';

type Maybe<Value> = Value | null;

export type HeadRow = [
  classification: string,
  id: string,
  published: number,
  datestamp: number,
  deleted: number,
  sourceIdentifier: Maybe<string>,
  parentId: Maybe<string>,
  position: Maybe<number>,
  renderer: number,
  nextChange: Maybe<number>,
  data: string,
];

export function headRow(head: RecordHead): Parameter[] {
  const { rootId, digest, partDigest, draftDigest, inheritance, incomplete } = head;
  return [
    head.id,
    Number(head.published),
    head.datestamp,
    Number(head.deleted),
    head.sourceIdentifier,
    head.parentId,
    head.position,
    head.renderer,
    head.nextChange,
    JSON.stringify({ rootId, digest, partDigest, draftDigest, inheritance, incomplete }),
  ];
}

export function headOf(row: HeadRow): RecordHead {
  const [classification, id, published, datestamp, deleted, sourceIdentifier, parentId] = row;
  const [, , , , , , , position, renderer, nextChange, data] = row;
  return {
    ...(JSON.parse(classification) as Classification),
    ...(JSON.parse(data) as Pick<
      RecordHead,
      'rootId' | 'digest' | 'partDigest' | 'draftDigest' | 'inheritance' | 'incomplete'
    >),
    id,
    published: published === 1,
    datestamp,
    deleted: deleted === 1,
    sourceIdentifier: sourceIdentifier ?? undefined,
    parentId: parentId ?? undefined,
    position: position ?? undefined,
    renderer,
    nextChange: nextChange ?? undefined,
  };
}

const NO_IDS: string[] = [];

export function renderingOf<Containers extends Bytes>(
  containers: Containers,
  ids?: string | null,
): Rendering<Containers> {
  return { containers, ids: ids ? (JSON.parse(ids) as string[]) : NO_IDS };
}

export const identifierIn = (originKey: string): string =>
  originKey.slice(originKey.indexOf('\n') + 1);

/** FNV-1a. A collision only loads a holding that is then passed over. */
export function originHash(key: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return hash;
}

/** The values of a JSON array parameter, for `IN`. */
export const LIST = '(SELECT value FROM json_each(?))';

/** With a bare parameter here, SQLite plans the statement again each time that it is run. */
export const LIMIT = 'LIMIT +?';

/** A `WHERE` clause of those conditions whose parameter is given. */
export function where(...conditions: [sql: string, value: Parameter | false][]): {
  sql: string;
  parameters: Parameter[];
} {
  const given = conditions.filter(([, value]) => value !== undefined && value !== false);
  return {
    sql: `WHERE ${given.map(([sql]) => sql).join(' AND ') || 'TRUE'}`,
    parameters: given.flatMap(([sql, value]) => (sql.includes('?') ? [value as Parameter] : [])),
  };
}
