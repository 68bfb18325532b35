import type { Cursor } from '../../model/run.js';
import type { HttpClient } from '../http/client.js';
import { amendCheckpoint, type BatchWriter } from './batch-writer.js';

// What all harvests of a paged list share, whatever their protocol: how one run hands over to the next.

/** Pages in a row with nothing new. Partners that filter after paging send long runs of empty ones. */
export const MOST_PAGES_WITHOUT_NEWS = { repeating: 10, empty: 100 } as const;

/** The source's live records, without components. */
export async function countLive({ store, source }: BatchWriter): Promise<number> {
  if (!store || !source) return 0;
  return store.tables.countHoldings({ sourceId: source.id, root: null, live: true });
}

/** Whether the list that the run `pass` began can still be finished. */
export async function mayResume(
  { store, source, dryRun }: BatchWriter,
  pass: number,
): Promise<boolean> {
  if (!store || !source || dryRun) return false;
  // An import since then has marked records as its own, and they would seem to have vanished.
  const runs = await store.tables.runs({ sourceId: source.id, limit: 1000 });
  const later = runs.filter(({ id }) => id > pass);
  return later.length < runs.length && later.every(({ kind }) => kind !== 'import');
}

/** Keeps a partner's `Retry-After` from one run to the next. */
export function rememberPauses(client: HttpClient, writer: BatchWriter): void {
  const url = client.baseUrl;
  const pause = writer.source?.checkpoint?.pause;
  if (pause?.url === url) client.pausedUntil = pause.until;
  client.onPause = (until) =>
    amendCheckpoint(writer, (latest) => ({ ...latest, pause: { url, until } }));
}

/** The list has been read to its end, and the next harvest starts from this cursor. */
export function saveEndOfList(writer: BatchWriter, cursor: Cursor): Promise<void> {
  return amendCheckpoint(writer, (stored) => ({ ...stored, cursor, pause: undefined }));
}
