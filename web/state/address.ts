import { cell } from './cell.js';
import { notice } from './notice.js';

/** The query of the page's address: all that a shared link needs to show the same screen. */
export type Address = URLSearchParams;

export type Changes = Record<string, string | string[] | null | undefined>;

/** The console's own path. A record's page is below it, and names it as its base. */
export const CONSOLE_PATH = new URL(document.baseURI).pathname;

const pageRecord = document.getElementById('console')?.dataset.record;

function current(): Address {
  const query = new URLSearchParams(location.search);
  if (pageRecord === undefined || location.pathname === CONSOLE_PATH) return query;
  query.set('view', 'record');
  query.set('id', pageRecord);
  return query;
}

export const address = cell<Address>(current());

function follow(): void {
  notice.set(undefined);
  address.set(current());
}

addEventListener('popstate', follow);

/** The screens that can show a draft source. A link from one of them to another keeps to it. */
const DRAFT_VIEWS = ['search', 'record'];

export const draftIn = (here: Address): string | undefined =>
  (DRAFT_VIEWS.includes(here.get('view') ?? '') && here.get('draft')) || undefined;

/** A link to `from` with these parameters replaced. Null or undefined removes one. */
export function hrefOf(changes: Changes, from?: Address): string {
  const next = new URLSearchParams(from);
  for (const [name, values] of Object.entries(changes)) {
    next.delete(name);
    for (const value of [values ?? []].flat()) next.append(name, value);
  }
  const draft = draftIn(address.get());
  const keepsDraft = DRAFT_VIEWS.includes(next.get('view') ?? '') && !('draft' in changes);
  if (draft && keepsDraft) next.set('draft', draft);
  return `?${next.toString()}`;
}

/** `row` is the component to show in its contents. */
export const recordHref = (id: string, row?: number): string =>
  hrefOf({ view: 'record', id, row: row?.toString() });

export const storyHref = (id: string, source?: string): string =>
  hrefOf({ view: 'story', id, source });

export function go(href: string, { keepScroll = false } = {}): void {
  history.pushState(null, '', href === '?' ? location.origin + CONSOLE_PATH : href);
  follow();
  if (!keepScroll) scrollTo(0, 0);
}

/** Notes a choice within the screen, for Back, a reload or a shared link. It adds no step to the history. */
export function replaceInAddress(changes: Changes): void {
  history.replaceState(null, '', hrefOf(changes, address.get()));
  address.set(current());
}

/** One of the server's routes. A proxy may serve the console at `/prefix` or at `/prefix/`. */
export const routeUrl = (path: string): string =>
  `${location.origin}${CONSOLE_PATH.replace(/\/$/, '')}/${path}`;
