import { SheafError } from '../../model/errors.js';
import { compareText, distinct, isDefined } from '../../model/lists.js';
import type { Call, DocStoreClient, Received } from './client.js';
import type { JsonObject } from './document.js';

/** Unique, indexed and plain text. Dates are no key: they tie, and hide their milliseconds. */
export const KEY = '_aggregator_identifier';

/** About 3 MB of request, well inside MongoDB's 16. */
export const MOST_IDENTIFIERS = 40_000;

/** Malformed documents make a scan ask for more each time, up to this. */
const MOST_DOCUMENTS = 2000;

export interface Scan {
  /** A document that meets any of these is wanted. Each costs one request a round. */
  branches: { filter: JsonObject; fields?: readonly string[] }[];
  /** Sorted. Only the next slice of them is sent. */
  ids?: readonly string[];
  /** Few of `ids` are likely to match, so a short slice would only cost another round. */
  isSparse?: boolean;
  after?: string;
  /** How many documents the caller expects to take. */
  wanted: number;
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

/** Documents in key order, one round of requests at a time, for as long as the caller reads on. */
export async function* scan(
  client: DocStoreClient,
  call: Call,
  { branches, ids, isSparse, after, wanted, confirmEnd }: Scan,
): AsyncGenerator<Received> {
  let position = after;
  let limit = wanted;
  let isWary = confirmEnd !== undefined;
  let sliceSize = isSparse ? MOST_IDENTIFIERS : Math.min(2 * wanted, MOST_IDENTIFIERS);
  while (branches.length > 0) {
    const from = position;
    const remaining = from === undefined ? ids : ids?.filter((id) => id > from);
    const slice = remaining?.slice(0, sliceSize);
    if (slice?.length === 0) return;
    const range = slice ? { $in: slice } : from !== undefined && { $gt: from };
    const replies = await Promise.all(
      branches.map(({ filter, fields }) => {
        const _filter = range ? { ...filter, [KEY]: range } : filter;
        return client.select({ _filter, fields, limit, sort_by: KEY, sort_order: 1 }, call);
      }),
    );

    // Beyond the end of a reply that may go on, the merged order is not yet known.
    const horizons = replies.flatMap((reply) => {
      const last = lastKey(reply, from);
      const isWhole = reply.length === 0 || (slice && last === slice.at(-1));
      return !isWhole && (reply.length === limit || isWary) ? [last] : [];
    });
    position = horizons.sort(compareText)[0] ?? slice?.at(-1);
    for (const received of distinct(replies.flat(), (each) => each.key ?? each).sort(byKey)) {
      if (position === undefined || (received.key ?? '') <= position) yield received;
    }
    if (position === undefined) return;
    limit = Math.max(wanted, Math.min(2 * limit, MOST_DOCUMENTS));
    sliceSize = MOST_IDENTIFIERS;
    isWary = confirmEnd === 'always';
  }
}
