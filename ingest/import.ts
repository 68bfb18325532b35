import { messageOf, SheafError } from '../model/errors.js';
import { publicUrl } from '../model/source.js';
import type { Entry } from '../store/entries.js';
import type { Destination } from './destination.js';
import { Document } from './document.js';
import { inputsOf, type InputFile } from './files.js';
import { Intake, type IntakeOptions } from './intake.js';
import { reconcile } from './reconcile.js';
import type { Summary } from './summary.js';
import { XmlError } from '../xml/limits.js';

export interface ImportOptions extends IntakeOptions {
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
  intake: Intake,
  onRead: (bytes: number) => void,
  onDocument: () => void,
): AsyncGenerator<Iterable<Entry>> {
  const baseUrl = publicUrl(intake.destination.settings.url);
  try {
    for await (const { name, incidental, chunks } of inputsOf(file, onRead)) {
      const document = new Document({ name, baseUrl }, intake.gate);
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
        intake.notes.warn('passed over, as it holds no records', name);
      else intake.miss(problem, name);
    }
  } catch (error) {
    intake.miss(problemWith(error), file.path);
  }
}

/** The front door for files. */
export function importFiles(
  destination: Destination,
  files: readonly InputFile[],
  options: ImportOptions = {},
): Promise<Summary> {
  const intake = new Intake(destination, options);
  intake.terms.acceptOlder = options.full;
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let read = 0;
  const onRead = (bytes: number): void => {
    if (total > 0) intake.fraction = Math.min((read += bytes) / total, 1);
  };
  return intake.conduct(async () => {
    let documents = 0;
    for (const file of files) {
      for await (const entries of entriesOf(file, intake, onRead, () => documents++)) {
        await intake.add(entries);
        intake.checkSignal();
      }
    }
    await intake.settle();
    if (intake.counts.received === 0 && (intake.hasGaps || documents === 0)) {
      const why = intake.notes.firstMiss;
      throw new SheafError(
        'BAD_INPUT',
        why ?? 'no records were found: there are no XML files there',
      );
    }
    if (options.full) await reconcile(intake, options.acceptDeletions ?? false);
  });
}
