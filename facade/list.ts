import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { node, type Content, type Markup } from '../xml/document.js';
import { earlier, firstSecond, lastSecond } from './dates.js';
import { ProtocolError } from './errors.js';
import type { ListRecordsQueryVariables } from './operations.generated.js';
import { badToken, writeToken, type ListState } from './token.js';
import type { Verb, VerbRequest } from './verb.js';

interface Page<Item> {
  items: Item[];
  next?: string | null;
  total?: number | null;
}

type PageOperation<Item> = TypedDocumentNode<
  { harvestPage?: Page<Item> | null },
  ListRecordsQueryVariables
>;

function start({ verb, given, responseDate, now }: VerbRequest): ListState {
  return {
    verb,
    prefix: given.metadataPrefix ?? '',
    set: given.set ?? null,
    from: given.from === undefined ? null : firstSecond(given.from),
    // Not `responseDate`: that waits for a commit in flight, and later records may be visible.
    until: given.until === undefined ? now : earlier(lastSecond(given.until), now),
    responseDate,
    after: null,
    cursor: 0,
    total: 0,
  };
}

async function fetchPage<Item>(
  operation: PageOperation<Item>,
  { prefix, set, from, until, after }: ListState,
  { execute, listSizes, resumed }: VerbRequest,
): Promise<Page<Item>> {
  const own = Object.entries(listSizes.byPrefix ?? {}).find(([name]) => name === prefix);
  const limit = own?.[1] ?? listSizes.default;
  const { harvestPage } = await execute(operation, {
    prefix,
    set,
    from,
    until,
    after,
    limit,
  }).catch((error: unknown) => {
    const isBadCursor = error instanceof Error && 'code' in error && error.code === 'BAD_CURSOR';
    throw isBadCursor ? badToken() : error;
  });
  if (harvestPage) return harvestPage;
  if (resumed) throw badToken();
  throw new ProtocolError('cannotDisseminateFormat', `This repository has no format ${prefix}`);
}

/** §3.5: the last page of a split list has an empty token, and an unsplit list has none. */
function resumptionToken(state: ListState, page: Page<unknown>): Content {
  const { next } = page;
  if (!next && state.cursor === 0) return undefined;
  const cursor = state.cursor + page.items.length;
  // Some harvesters stop at the announced size, so it never falls behind what we know of.
  const total = Math.max(page.total ?? state.total, next ? cursor + 1 : cursor);
  const token = next ? writeToken({ ...state, after: next, cursor, total }) : undefined;
  return node('resumptionToken', [token], {
    completeListSize: String(total),
    cursor: String(state.cursor),
  });
}

/** ListIdentifiers and ListRecords differ only in what they ask for and write. */
export function listVerb<Item>(
  name: string,
  operation: PageOperation<Item>,
  write: (items: Item[]) => Markup,
): Verb {
  return {
    name,
    required: ['metadataPrefix'],
    optional: ['from', 'until', 'set', 'resumptionToken'],
    async answer(request) {
      const state = request.resumed ?? start(request);
      const page = await fetchPage(operation, state, request);
      if (page.items.length === 0) {
        const message = request.resumed
          ? 'The rest of this list has changed since it began. Harvest again from its responseDate'
          : 'No record matches these arguments';
        throw new ProtocolError('noRecordsMatch', message);
      }
      return [write(page.items), resumptionToken(state, page)];
    },
  };
}
