import { SheafError } from '../model/errors.js';
import { isAnythingDue } from '../publishing/records/due.js';
import { openWriteStore } from '../publishing/open.js';
import type { WriteStore } from '../publishing/write-store.js';
import type { Logger } from '../telemetry/logger.js';
import { redactValue } from '../telemetry/secrets.js';

/** Works with a store that is being opened, and closes it whatever happens. */
export async function withOpened<Store extends WriteStore | undefined, Result>(
  opening: Promise<Store>,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const store = await opening;
  try {
    return await work(store);
  } finally {
    await store?.close();
  }
}

/** Opens a store for reading. Gives undefined where there is none. */
export function openIfPresent(location: string): Promise<WriteStore | undefined> {
  return openWriteStore(location, { readonly: true }).catch((error: unknown) => {
    if (error instanceof SheafError && error.code === 'NOT_FOUND') return undefined;
    throw error;
  });
}

/** For a run, which makes the store if there is none. A dry run makes none, and works without one. */
export function withRunStore<Result>(
  { store, dryRun }: { store: string; dryRun: boolean },
  work: (store: WriteStore | undefined) => Promise<Result>,
): Promise<Result> {
  return withOpened(dryRun ? openIfPresent(store) : openWriteStore(store, { create: true }), work);
}

/** For curation. Only `create` makes a store where there is none. */
export async function withStore<Result>(
  location: string,
  access: 'read' | 'write' | 'create',
  work: (store: WriteStore) => Promise<Result>,
): Promise<Result> {
  if (/^https?:/i.test(location)) {
    throw new SheafError(
      'UNSUPPORTED',
      `a DocStore cannot be curated: move to a store of your own with "sheaf copy ${redactValue(location)} --store FILE"`,
    );
  }
  const options = { readonly: access === 'read', create: access === 'create' };
  return withOpened(openWriteStore(location, options), work);
}

/** For a command that reads what is public with no server running to keep that up to date. */
export async function publishWhatIsDue(location: string, logger: Logger): Promise<void> {
  if (!(await withStore(location, 'read', ({ tables }) => isAnythingDue(tables)))) return;
  try {
    await withStore(location, 'write', (store) => store.republishDue());
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    logger.warn(`Records that are due stay as they were: ${error.message}`);
  }
}
