import type { Timestamp } from 'mongodb';
import type { Item } from '../../model/record.js';
import { readKey, writeKey, type Key } from '../keys.js';
import type { ItemPage, ItemQuery } from '../read-store.js';
import { contentsOf } from './contents.js';
import { headerReader, type ListedHead } from './header.js';
import { packedRenderingsIn } from './outputs.js';
import { find } from './records.js';
import { keyAt, type ContentRow } from './schema.js';
import { select, sourceNames } from './selection.js';
import type { Session } from './session.js';

/** One more than the limit. For most lists the index alone has them. */
async function keysOf(session: Session, { filter, limit, after }: ItemQuery): Promise<Key[]> {
  const key = after === undefined ? undefined : readKey(after);
  const { match, hint } = await select(session, filter, key);
  const projection = { _id: 0, place: 1 };
  // The largest page's places take less than half of one reply.
  const query = { filter: match, hint, projection, sort: { place: 1 }, limit: limit + 1 };
  const rows = await session.firstBatch<{ place: string }>('records', query, ['place']);
  return rows.map(({ place }) => keyAt(place));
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
  const unpackHeader = headerReader();
  return seqs.map((seq, at) => {
    const header = rows[at]?.header;
    if (header !== undefined) return unpackHeader(header);
    const head = stored.get(seq);
    if (!head) throw new Error(`the store has lost its record number ${seq}`);
    return head.formerFormats.includes(format) ? { ...head, deleted: true } : head;
  });
}

/** Reads the pages of OAI-PMH's lists. */
export class ItemReader {
  private names: { time: Timestamp; byNumber: Map<number, string> } | undefined;

  /** Snapshots of the same time are the same, so a harvest seldom has to ask for the names. */
  private async sourceNames(session: Session): Promise<Map<number, string>> {
    const { time } = session;
    if (time && this.names?.time.equals(time)) return this.names.byNumber;
    const byNumber = await sourceNames(session);
    this.names = time && { time, byNumber };
    return byNumber;
  }

  async page(session: Session, query: ItemQuery): Promise<ItemPage> {
    const { filter, limit, renderings } = query;
    const keys = await keysOf(session, query);
    const seqs = keys.slice(0, limit).map((key) => key[1]);
    if (seqs.length === 0) return { items: [] };
    const projection = renderings ? undefined : { header: 1 };
    const rows = await contentsOf(session, filter.format, seqs, projection);
    const heads = await headsOf(session, filter.format, seqs, rows);
    const names = await this.sourceNames(session);
    const rendered = renderings ? packedRenderingsIn(rows) : [];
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
}
