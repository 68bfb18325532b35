import { once } from '../loaders/once.js';
import type { RecordPage } from '../loaders/records.js';
import { SheafError } from '../model/errors.js';
import type { Repository } from '../model/repository.js';
import { snippetsOf } from '../search/snippets.js';
import type { SearchFilter } from '../search/query.js';
import {
  DEFAULT_PAGE_SIZE,
  MAX_PAGE_SIZE,
  type PageArgs,
  type RecordConnection,
} from '../schema/connection.js';
import { checkRange } from './range.js';
import { RecordView } from './record-view.js';

/** One page's worth of a list, in the store's terms. */
export interface Window {
  limit: number;
  after?: string;
}

interface RecordList {
  filter: SearchFilter;
  page(window: Window): Promise<RecordPage>;
  count(window: Window): Promise<number>;
}

export const cursorFor = (key: string): string => Buffer.from(key).toString('base64url');

function keyFor(cursor: string): string {
  const key = Buffer.from(cursor, 'base64url').toString();
  if (cursorFor(key) === cursor) return key;
  throw new SheafError('BAD_CURSOR', '`after` must be a cursor from an earlier page of this list.');
}

export function connection(
  args: PageArgs,
  repository: Repository,
  list: RecordList,
): RecordConnection {
  const first = checkRange('first', args.first ?? DEFAULT_PAGE_SIZE, 0, MAX_PAGE_SIZE);
  const { filter } = list;
  // An empty page still has to say whether anything follows it.
  const window = { limit: Math.max(first, 1), after: args.after ? keyFor(args.after) : undefined };
  const page = once(async () => {
    const { entries, hasMore } = await list.page(window);
    const shown = entries
      .slice(0, first)
      .map(({ key, record }) => ({ key, node: new RecordView(record, repository) }));
    return { shown, hasNextPage: hasMore || entries.length > first };
  });
  return {
    filter,
    totalCount: once(() => list.count(window)),
    nodes: async () => (await page()).shown.map(({ node }) => node),
    edges: async () =>
      (await page()).shown.map(({ key, node }) => ({
        cursor: cursorFor(key),
        node,
        snippets: () => (filter.text ? snippetsOf(node.stored, filter.text) : []),
      })),
    async pageInfo() {
      const { shown, hasNextPage } = await page();
      const [startCursor, endCursor] = [shown[0], shown.at(-1)].map(
        (entry) => entry && cursorFor(entry.key),
      );
      return { hasNextPage, hasPreviousPage: window.after !== undefined, startCursor, endCursor };
    },
  };
}
