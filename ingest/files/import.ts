import { messageOf, SheafError } from '../../model/errors.js';
import { publicUrl } from '../../model/source.js';
import type { Entry } from '../../publishing/batch.js';
import type { BatchWriter } from '../run/batch-writer.js';
import { Document } from '../xml/document.js';
import { inputsOf, type InputFile } from './inputs.js';
import { Ingestion, type IngestionOptions } from '../run/ingestion.js';
import { reconcile } from '../run/reconcile.js';
import type { Summary } from '../run/summary.js';
import { XmlError } from '../../xml/limits.js';

export interface ImportOptions extends IngestionOptions {
  /** The files together are the partner's whole collection. */
  full?: boolean;
  acceptDeletions?: boolean;
}

/** The input's own fault, the disk's or the decompressor's; not ours. */
function isUnreadable(error: unknown): boolean {
  if (error instanceof XmlError || error instanceof SheafError) return true;
  return error instanceof Error && ('errno' in error || error.constructor === Error);
}

function problemWith(error: unknown): string {
  if (isUnreadable(error)) return `it cannot be read: ${messageOf(error)}`;
  throw error;
}

/** Ends where the bytes do, so that a cut archive gives its complete records as a cut file does. */
async function* asFarAsReadable(
  chunks: AsyncIterable<Buffer>,
  onProblem: (problem: string) => void,
): AsyncGenerator<Buffer> {
  try {
    yield* chunks;
  } catch (error) {
    onProblem(problemWith(error));
  }
}

/** The entries of one file. What cannot be read is reported, and costs nothing else. */
async function* entriesOf(
  file: InputFile,
  ingestion: Ingestion,
  onRead: (bytes: number) => void,
  onDocument: () => void,
): AsyncGenerator<Iterable<Entry>> {
  const baseUrl = publicUrl(ingestion.writer.settings.url);
  try {
    for await (const { name, incidental, chunks } of inputsOf(file, onRead)) {
      const document = new Document({ name, baseUrl }, ingestion.gate);
      let problem = undefined as string | undefined;
      try {
        yield* document.entries(asFarAsReadable(chunks, (found) => (problem = found)));
        const { records, truncated, refusal } = document;
        if (records === 0) problem ??= document.whyEmpty();
        else if (truncated)
          problem = problem ? `${problem} (${truncated})` : `it is not whole: ${truncated}`;
        else if (refusal) problem ??= `it is not whole: one of its responses is ${refusal}`;
      } catch (error) {
        const found = problemWith(error);
        problem ??= found;
      }
      if (problem === undefined) onDocument();
      else if (incidental && document.records === 0)
        ingestion.notes.warn('passed over, as it holds no records', name);
      else ingestion.miss(problem, name);
    }
  } catch (error) {
    ingestion.miss(problemWith(error), file.path);
  }
}

/** The front door for files. */
export function importFiles(
  writer: BatchWriter,
  files: readonly InputFile[],
  options: ImportOptions = {},
): Promise<Summary> {
  const ingestion = new Ingestion(writer, options);
  ingestion.terms.acceptOlder = options.full;
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let read = 0;
  const onRead = (bytes: number): void => {
    if (total > 0) ingestion.fraction = Math.min((read += bytes) / total, 1);
  };
  return ingestion.run(async () => {
    let documents = 0;
    for (const file of files) {
      for await (const entries of entriesOf(file, ingestion, onRead, () => documents++)) {
        await ingestion.add(entries);
        ingestion.checkSignal();
      }
    }
    await ingestion.settle();
    if (ingestion.counts.received === 0 && (ingestion.hasGaps || documents === 0)) {
      const why = ingestion.notes.firstMiss;
      throw new SheafError(
        'BAD_INPUT',
        why ?? 'no records were found: there are no XML files there',
      );
    }
    if (options.full) await reconcile(ingestion, options.acceptDeletions ?? false);
  });
}
