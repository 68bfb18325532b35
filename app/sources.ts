import { mergeSettings } from '../model/merge-settings.js';
import { suggestion } from '../model/nearest.js';
import { sourceName } from '../config/values.js';
import { publishSource, type PublishedSource } from '../curation/publish-source.js';
import { findSource, leaseSource } from '../ingest/run/batch-writer.js';
import { gatherStatus, type SourceStatus } from '../ingest/run/status.js';
import { SheafError } from '../model/errors.js';
import { signedBy } from '../model/log.js';
import type { Source } from '../model/source.js';
import { openWriteStore } from '../publishing/open.js';
import type { WriteStore } from '../publishing/write-store.js';
import { checkUrl } from './check-url.js';
import type { Context } from './context.js';
import { openIfPresent, withOpened, withStore } from './stores.js';

/** Reads without writing. Sources that are only declared so far need no store. */
export function listSources({
  options,
  configuration: { sources },
}: Context<'store'>): Promise<SourceStatus[]> {
  const opening =
    sources.size > 0
      ? openIfPresent(options.store)
      : openWriteStore(options.store, { readonly: true });
  return withOpened(opening, (store) => gatherStatus(store, sources));
}

async function requireSource(store: WriteStore, name: string): Promise<Source> {
  const found = await findSource(store, name);
  if (found) return found;
  const names = (await store.tables.sources()).flatMap((each) => (each.removed ? [] : each.name));
  throw new SheafError(
    'NOT_FOUND',
    `the store has no source named "${name}".${suggestion(name, names)}`,
  );
}

/** Changes a source while no run of it can start. */
function changeSource<Result>(
  location: string,
  name: string,
  change: (store: WriteStore, source: Source) => Promise<Result>,
): Promise<Result> {
  return withOpened(openWriteStore(location), async (store) => {
    await leaseSource(store, await requireSource(store, name));
    // Found again, since a run may have ended just before the lease was taken.
    return change(store, await requireSource(store, name));
  });
}

export async function renameSource(location: string, name: string, wanted: string): Promise<void> {
  if (sourceName.parse(wanted, '') === undefined)
    throw new SheafError('USAGE', `expected ${sourceName.expected}`);
  await changeSource(location, name, (store, { id }) => store.renameSource(id, wanted));
}

/** Gives the base URL that the source now has. */
export async function setSourceUrl(location: string, name: string, given: string): Promise<string> {
  const url = checkUrl(given);
  await changeSource(location, name, (store, { settings }) =>
    store.putSource(name, mergeSettings(settings, { flags: { url } })),
  );
  return url;
}

export function publishDraft(
  source: string,
  { options, configuration }: Context<'store' | 'author' | 'reason'>,
): Promise<PublishedSource> {
  return withStore(options.store, 'write', (store) =>
    publishSource(store, { source, ...signedBy(options) }, configuration.sources.get(source)),
  );
}

/** Gives the number of records that the source had. */
export function removeSource(location: string, name: string): Promise<number> {
  return changeSource(location, name, async (store, { id }) => {
    const count = await store.tables.countHoldings({ sourceId: id, live: true });
    await store.removeSource(id);
    return count;
  });
}
