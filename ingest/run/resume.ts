// What a harvest takes over from the runs before it, whatever its protocol.
import type { HttpClient } from '../http/client.js';
import { amendCheckpoint, type BatchWriter } from './batch-writer.js';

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
