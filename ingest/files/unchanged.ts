import { createHash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import { READERS } from '../../formats/registry.js';
import type { RepeatedImport } from '../../model/run.js';
import { currentTime } from '../../model/time.js';
import { version } from '../../telemetry/version.js';
import { amendCheckpoint, type BatchWriter } from '../run/batch-writer.js';
import type { Ingestion } from '../run/ingestion.js';
import type { InputFile } from './inputs.js';

// A schedule imports the same folder again and again, and mostly nothing in it has changed. To hash
// the files takes a hundredth of the time that reading their records does.

/** Less than this is read at once. */
const LEAST_BYTES = 1_000_000;

const BUFFER_SIZE = 1024 * 1024;

async function digestOf(files: readonly InputFile[], { settings }: BatchWriter): Promise<string> {
  const readers = READERS.map((reader) => reader.version);
  const hash = createHash('sha256').update(JSON.stringify([version, readers, settings, files]));
  const buffer = Buffer.allocUnsafe(BUFFER_SIZE);
  for (const { path } of files) {
    const file = await open(path);
    try {
      for (let size; (size = (await file.read(buffer)).bytesRead) > 0;) {
        hash.update(buffer.subarray(0, size));
      }
    } finally {
      await file.close();
    }
  }
  return hash.digest('base64url');
}

/** Differs if a file is written or replaced in between. */
async function changeTimesOf(files: readonly InputFile[]): Promise<string> {
  const times: number[] = [];
  for (const { path } of files) times.push((await stat(path)).ctimeMs);
  return String(times);
}

/** The import itself names a file that cannot be read. */
const unknown = (): undefined => undefined;

/** What the source's last run left, if that was an import of the same. */
async function repeatOf(writer: BatchWriter, digest: string): Promise<RepeatedImport | undefined> {
  const { store, source } = writer;
  const [, previous] = (await store?.tables.runs({ sourceId: source?.id, limit: 2 })) ?? [];
  const { runId, repeat } = source?.checkpoint?.lastImport ?? {};
  const isCurrent = runId === previous?.id && currentTime() < (repeat?.until ?? Infinity);
  return isCurrent && repeat?.digest === digest ? repeat : undefined;
}

/** Calls `read`, unless that is sure to find every record as it is stored. */
export async function unlessUnchanged(
  ingestion: Ingestion,
  files: readonly InputFile[],
  read: () => Promise<void>,
): Promise<void> {
  const { writer, tally } = ingestion;
  const runId = writer.run?.id;
  const size = files.reduce((sum, file) => sum + file.size, 0);
  // A pipe has no size, and cannot be read twice.
  if (runId === undefined || size < LEAST_BYTES || files.some((file) => file.size === 0)) {
    return read();
  }
  const times = await changeTimesOf(files).catch(unknown);
  const digest = await digestOf(files, writer).catch(unknown);
  if (times === undefined || digest === undefined) return read();

  let repeat = await repeatOf(writer, digest);
  await amendCheckpoint(writer, (stored) => {
    if (!stored.lastImport) repeat = undefined;
    return { ...stored, lastImport: { runId, repeat } };
  });
  if (repeat) {
    tally.repeat(repeat);
    return;
  }

  await read();
  const repeated = tally.whenRepeated();
  if (!repeated || times !== (await changeTimesOf(files).catch(unknown))) return;
  repeated.warnings = repeated.warnings.filter((line) => line !== writer.draft.warning);
  repeated.warnings.push(...ingestion.selectors.warnings);
  await amendCheckpoint(writer, (stored) => ({
    ...stored,
    lastImport: stored.lastImport && { runId, repeat: { ...repeated, digest } },
  }));
}
