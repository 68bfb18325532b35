import { SheafError } from '../../model/errors.js';
import { compareText, distinct, isDefined } from '../../model/lists.js';
import type { Call, DocStoreClient, Received } from './client.js';
import type { JsonObject } from '../../formats/docstore/document.js';

/** Unique, indexed and plain text. Dates are no key: they tie, and hide their milliseconds. */
export const KEY = '_aggregator_identifier';

/** About 3 MB of request, well inside MongoDB's 16. */
export const MOST_IDENTIFIERS = 40_000;

/** A round that follows one with too few usable documents asks for a surplus, which doubles. */
const SURPLUS = { least: 16, most: 1000 };

export interface Branch {
  filter: JsonObject;
  fields?: readonly string[];
}

interface Scan {
  /** For each round, from 0. A document that meets any is wanted, and each costs a request. */
  branches: (round: number) => Branch[];
  /** Sorted. Only the next slice of them is sent. */
  ids?: readonly string[];
  after?: string;
  /** How many more documents the caller expects to take. */
  wanted: () => number;
  /**
   * Ask once more after a short reply. A server that fails while it streams can still end its
   * reply neatly, between two documents, and that looks like the end of the list.
   * `first` does so only in the first round, which keeps a page to two rounds.
   */
  confirmEnd?: 'first' | 'always';
}

const byKey = (a: Received, b: Received): number => compareText(a.key ?? '', b.key ?? '');

function lastKey(reply: Received[], after: string | undefined): string {
  let last = after;
  for (const key of reply.map((each) => each.key).filter(isDefined)) {
    if (last !== undefined && key <= last) {
      throw new SheafError('STORE_UNAVAILABLE', `the DocStore did not sort its reply by ${KEY}`);
    }
    last = key;
  }
  // Only text is greater than the empty string, so this passes all documents without a key.
  return last ?? '';
}

/** Keys above `from` and up to `to`; of `slice` only, if there is one. */
function keyRange(from?: string, to?: string, slice?: string[]): JsonObject {
  if (slice) return { [KEY]: { $in: to === undefined ? slice : slice.filter((id) => id <= to) } };
  return from === undefined && !to ? {} : { [KEY]: { $gt: from, $lte: to || undefined } };
}

/** Documents in key order, one round of requests at a time, for as long as the caller reads on. */
export async function* scan(
  client: DocStoreClient,
  call: Call,
  { branches, ids, after, wanted, confirmEnd }: Scan,
): AsyncGenerator<Received> {
  let from = after;
  for (let round = 0; ; round++) {
    const queries = branches(round);
    const surplus = round === 0 ? 0 : Math.min(SURPLUS.least * 2 ** (round - 1), SURPLUS.most);
    const limit = wanted() + surplus;
    const confirmsEnd = confirmEnd === 'always' || (confirmEnd === 'first' && round === 0);
    // A short slice may match too little, which is a risk only while a second round can be afforded.
    const sliceSize = round === 0 && queries.length === 1 ? 2 * limit : Infinity;
    const slice = above(ids, from)?.slice(0, Math.min(sliceSize, MOST_IDENTIFIERS));
    if (slice?.length === 0) return;

    // Beyond the end of a reply that may go on, the merged order is not yet known.
    let horizon: string | undefined;
    const found: Received[] = [];
    for (const { filter, fields } of queries) {
      const _filter = { ...filter, ...keyRange(from, horizon, slice) };
      const reply = await client.select(
        { _filter, fields, limit, sort_by: KEY, sort_order: 1 },
        call,
      );
      const last = lastKey(reply, from);
      const mayGoOn = reply.length === limit || (confirmsEnd && reply.length > 0 && last !== from);
      if (mayGoOn && last === from && surplus === SURPLUS.most) {
        throw new SheafError(
          'STORE_UNAVAILABLE',
          `the DocStore gives only documents with no ${KEY}`,
        );
      }
      if (mayGoOn && (horizon === undefined || last < horizon)) horizon = last;
      for (const received of reply) found.push(received);
    }
    from = horizon ?? slice?.at(-1);
    for (const received of distinct(found, (each) => each.key ?? each).sort(byKey)) {
      if (from === undefined || (received.key ?? '') <= from) yield received;
    }
    if (from === undefined) return;
  }
}

function above(ids: Scan['ids'], key: string | undefined): Scan['ids'] {
  return key === undefined ? ids : ids?.filter((id) => id > key);
}
