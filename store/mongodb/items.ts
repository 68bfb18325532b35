import type { Item } from '../../model/record.js';
import { readKey, writeKey } from '../keys.js';
import type { ItemPage, ItemQuery } from '../read-store.js';
import { contentsOf } from './contents.js';
import { unpackHeader, type ListedHead } from './header.js';
import { renderingsIn } from './outputs.js';
import { find } from './records.js';
import { keyAt, type ContentRow } from './schema.js';
import { namesByNumber, select, type SourceName } from './selection.js';
import type { Session } from './session.js';

interface Listed {
  places: string[];
  sources: SourceName[];
}

/**
 * One key more than the limit, which for most lists the index alone has, and the sources' names.
 * They come in one document, because the driver spends more on a request or a document than on its
 * content.
 */
async function listed(session: Session, { filter, limit, after }: ItemQuery): Promise<Listed> {
  const key = after === undefined ? undefined : readKey(after);
  const { match, hint } = await select(session, filter, key);
  const stages = [
    { $match: match },
    { $sort: { place: 1 } },
    { $limit: limit + 1 },
    { $group: { _id: null, places: { $push: '$place' } } },
    { $lookup: { from: 'sources', pipeline: [{ $project: { name: 1 } }], as: 'sources' } },
  ];
  const found = await session.aggregateOne<Listed>('records', stages, hint);
  return found ?? { places: [], sources: [] };
}

/** One for each number: from its rendering, or else from its record. */
async function headsOf(
  session: Session,
  format: string,
  seqs: number[],
  rows: (ContentRow | undefined)[],
): Promise<ListedHead[]> {
  const $in = seqs.filter((_, at) => rows[at]?.header === undefined);
  const found = $in.length > 0 ? await find(session, { _id: { $in } }, {}) : [];
  const stored = new Map(found.map(({ seq, head }) => [seq, head]));
  return seqs.map((seq, at) => {
    const header = rows[at]?.header;
    if (header !== undefined) return unpackHeader(header);
    const head = stored.get(seq);
    if (!head) throw new Error(`the store has lost its record number ${seq}`);
    return head.formerFormats.includes(format) ? { ...head, deleted: true } : head;
  });
}

/** A page of an OAI-PMH list. */
export async function itemPage(session: Session, query: ItemQuery): Promise<ItemPage> {
  const { filter, limit, renderings } = query;
  const { places, sources } = await listed(session, query);
  const keys = places.sort().map(keyAt);
  const seqs = keys.slice(0, limit).map(([, seq]) => seq);
  if (seqs.length === 0) return { items: [] };
  const projection = renderings ? undefined : { header: 1 };
  const rows = await contentsOf(session, filter.format, seqs, projection);
  const heads = await headsOf(session, filter.format, seqs, rows);
  const names = namesByNumber(sources);
  const rendered = renderings ? renderingsIn(rows) : [];
  const items = heads.map((head, at): Item => ({
      id: head.id,
      datestamp: keys[at]?.[0] ?? 0,
      deleted: head.deleted,
      languages: head.languages,
      openaire: head.openaire,
      source: names.get(head.sourceId),
      baseUrl: head.baseUrl,
      partnerSets: head.partnerSets,
      rendering: rendered[at],
  }));
  const last = keys.length > limit ? keys[limit - 1] : undefined;
  return { items, next: last && writeKey(...last) };
}
