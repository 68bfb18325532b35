import { messageOf, SheafError } from '../../model/errors.js';
import { publicUrl } from '../../model/source.js';
import { XmlError } from '../../xml/limits.js';
import type { Adapter } from '../run/adapter.js';
import type { BatchWriter } from '../run/batch-writer.js';
import { Ingestion, type IngestionOptions } from '../run/ingestion.js';
import type { Received } from '../run/received.js';
import { reconcile } from '../run/reconcile.js';
import type { Summary } from '../run/summary.js';
import { Document } from '../xml/document.js';
import { inputsOf, listFiles, OtherKindOfFile, type Input, type InputFile } from './inputs.js';

const cannotBeRead = (error: unknown): string => `it cannot be read: ${messageOf(error)}`;

/**
 * Ends where the bytes do, so that a cut archive gives its complete records as a cut file does.
 * Only the disk and the decompressor can fail here; what the caller throws does not come this way.
 */
async function* asFarAsReadable<Item>(
  items: AsyncIterable<Item>,
  onError: (error: unknown) => void,
): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch (error) {
    onError(error);
  }
}

/** The records of one input. It returns whether the input was a whole document. */
async function* recordsOf(
  { name, incidental, chunks }: Input,
  { tally, writer }: Ingestion,
): AsyncGenerator<Iterable<Received>, boolean> {
  const { url, encoding } = writer.settings;
  const document = new Document({ name, baseUrl: publicUrl(url), encoding }, tally.notes);
  let failure: unknown;
  try {
    yield* document.read(asFarAsReadable(chunks, (error) => (failure = error)));
  } catch (error) {
    // Anything else is a fault of the machine or of Sheaf, and ends the run.
    if (!(error instanceof XmlError)) throw error;
    failure ??= error;
  }
  const { records, truncated, refusal } = document;
  let problem = failure === undefined ? undefined : cannotBeRead(failure);
  if (records === 0) problem ??= document.whyEmpty();
  else if (truncated)
    problem = problem ? `${problem} (${truncated})` : `it is not whole: ${truncated}`;
  else if (refusal) problem ??= `it is not whole: one of its responses is ${refusal}`;
  if (problem === undefined) return true;

  // A file that could not be read may hold records, whatever its name.
  const isKnownToHoldNone =
    failure instanceof OtherKindOfFile || document.isWebPage || (!failure && !document.isDamaged);
  if (incidental && records === 0 && isKnownToHoldNone) {
    tally.notes.warn('passed over, as it holds no records', name);
  } else tally.miss(problem, name);
  return false;
}

async function readFiles(
  ingestion: Ingestion,
  list: readonly InputFile[],
  full = false,
): Promise<void> {
  const { tally } = ingestion;
  ingestion.terms.acceptOlder = full;
  const total = list.reduce((sum, file) => sum + file.size, 0);
  let [read, documents] = [0, 0];
  const onRead = (bytes: number): void => {
    if (total > 0) tally.fraction = Math.min((read += bytes) / total, 1);
  };
  async function* allRecords(): AsyncGenerator<Iterable<Received>> {
    for (const file of list) {
      const onError = (error: unknown): void => tally.miss(cannotBeRead(error), file.path);
      for await (const input of asFarAsReadable(inputsOf(file, onRead), onError)) {
        if (yield* recordsOf(input, ingestion)) documents++;
      }
    }
  }
  for await (const received of allRecords()) {
    await ingestion.receive(received);
    ingestion.checkSignal();
  }
  await ingestion.settle();
  if (tally.counts.received === 0 && (tally.hasGaps || documents === 0)) {
    const why = tally.notes.firstMiss ?? 'no records were found: there are no XML files there';
    throw new SheafError('BAD_INPUT', why);
  }
  if (full) await reconcile(ingestion);
}

/** Reads the files and folders that a source's settings name. */
export const files: Adapter = {
  handles: ({ paths }) => paths !== undefined,
  async read(ingestion, { full }) {
    await readFiles(ingestion, await listFiles(ingestion.writer.settings.paths ?? []), full);
  },
};

/** One run over files that a command names. */
export function importFiles(
  writer: BatchWriter,
  list: readonly InputFile[],
  options: IngestionOptions = {},
): Promise<Summary> {
  const ingestion = new Ingestion(writer, options);
  return ingestion.run(() => readFiles(ingestion, list, options.full));
}
