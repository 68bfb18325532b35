import { createReadStream } from 'node:fs';
import {
  currentRevision,
  listEntries,
  listGroups,
  showEntry,
  type EntryFilter,
  type EntryView,
  type Group,
} from '../../curation/quarantine/entries.js';
import { discard, reopen, type EntryOrder } from '../../curation/quarantine/status.js';
import type { Resolution } from '../../curation/quarantine/resolve.js';
import type { Reviews } from '../../curation/review.js';
import { messageOf, SheafError } from '../../model/errors.js';
import type { RunControls } from '../runs/controls.js';
import { withStore } from '../stores.js';

export interface ListedGroup {
  group: Group;
  /** Without their raw records, which may be large. */
  entries: (Omit<EntryView, 'raw'> & { raw: undefined })[];
}

/** Each group of entries with one source and cause, and its first `most` entries. */
export function listQuarantine(
  location: string,
  wanted: EntryFilter,
  most: number,
): Promise<{ listed: ListedGroup[]; revision: number }> {
  return withStore(location, 'read', async ({ tables }) => {
    const revision = wanted.revision ?? (await currentRevision(tables));
    const filter = { ...wanted, revision };
    const listed: ListedGroup[] = [];
    for (const group of await listGroups(tables, filter)) {
      const { source, cause } = group;
      const entries: ListedGroup['entries'] = [];
      for await (const entry of listEntries(tables, { ...filter, source, cause })) {
        entries.push({ ...entry, raw: undefined });
        if (entries.length === most) break;
      }
      listed.push({ group, entries });
    }
    return { listed, revision };
  });
}

export function findEntry(location: string, id: string, source?: string): Promise<EntryView> {
  return withStore(location, 'read', ({ tables }) => showEntry(tables, id, source));
}

async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(file) as AsyncIterable<Buffer>;
  } catch (error) {
    throw new SheafError('BAD_INPUT', `cannot read ${file}: ${messageOf(error)}`);
  }
}

/** `file` is the path of the corrected records. */
export async function resolveEntries(
  location: string,
  { file, ...resolution }: Omit<Resolution, 'correction'> & { file?: string },
  controls: RunControls,
): Promise<Reviews> {
  const { resolve } = await import('../../curation/quarantine/resolve.js');
  const correction = file === undefined ? undefined : { name: file, chunks: chunksOf(file) };
  return withStore(location, 'write', (store) =>
    resolve(store, { ...resolution, correction, signal: controls.stopSignal() }),
  );
}

export function discardEntries(location: string, order: EntryOrder): Promise<number> {
  return withStore(location, 'write', (store) => discard(store, order));
}

export function reopenEntries(location: string, order: EntryOrder): Promise<number> {
  return withStore(location, 'write', (store) => reopen(store, order));
}
