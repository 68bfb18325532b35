import { messageOf, SheafError } from '../../model/errors.js';
import type { SourceSettings } from '../../model/source.js';
import { iso2709 } from '../iso2709/index.js';
import type { Adapter } from '../run/adapter.js';
import type { BatchWriter } from '../run/batch-writer.js';
import { reconcile } from '../run/deletions/reconcile.js';
import { Ingestion, type IngestionOptions } from '../run/ingestion.js';
import type { FromFile } from '../run/received.js';
import { SelectorMistake } from '../run/selector-mistake.js';
import type { Summary } from '../run/summary.js';
import { inputsOf, likelySize, listFiles, type InputFile, type UnopenedInput } from './inputs.js';
import type { FileKind, InputStart, Outcome } from './kind.js';
import { FILE_KINDS } from './kinds.js';
import { Strays } from './strays.js';
import { extensionOf } from './table-or-json.js';
import { unlessUnchanged } from './unchanged.js';
import { readXmlFile } from './xml-file.js';

const STRAY =
  'passed over, as the files beside it are of another format; name it in the command or in path to import it';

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

const kindOf = (input: InputStart, settings: SourceSettings): FileKind | undefined =>
  FILE_KINDS.find((kind) => kind.matches(input, settings));

/** Ends the reading of a file that may be a stray one, before it has given a record. */
class MayBeStray extends Error {}

/** Hands one input to its kind of file. */
async function* readInput(
  unopened: UnopenedInput,
  ingestion: Ingestion,
  mayWait: boolean,
): AsyncGenerator<Iterable<FromFile>, Outcome> {
  let failure: unknown;
  const onError = (error: unknown): undefined => void (failure = error);
  const opened = await unopened.open().catch(onError);
  if (!opened) return { records: 0, failure };
  const [head, whole, close] = opened;
  const { name, incidental, isBesideXml } = unopened;
  const input = { name, incidental, isBesideXml, head, chunks: asFarAsReadable(whole, onError) };
  const kind = kindOf(input, ingestion.writer.settings);
  try {
    if (mayWait && kind === iso2709) throw new MayBeStray();
    const outcome = yield* kind ? kind.read(input, ingestion) : readXmlFile(input, ingestion);
    // What could not be read may have held records.
    return failure === undefined ? outcome : { ...outcome, failure, holdsNone: false };
  } catch (error) {
    // Anything else is a fault of the machine or of Sheaf, and ends the run.
    if (!(error instanceof SheafError) || error.code !== 'BAD_INPUT') throw error;
    return { records: 0, failure: failure ?? error };
  } finally {
    await close();
  }
}

function problemOf({ failure, truncated, problem }: Outcome): string | undefined {
  if (failure !== undefined) return cannotBeRead(failure) + (truncated ? ` (${truncated})` : '');
  return truncated ? `it is not whole: ${truncated}` : problem;
}

/** The records of one input. */
async function* recordsOf(
  input: UnopenedInput,
  ingestion: Ingestion,
  mayWait: boolean,
  onWhole: () => void,
): AsyncGenerator<Iterable<FromFile>> {
  const outcome = yield* readInput(input, ingestion, mayWait);
  const problem = problemOf(outcome);
  if (problem === undefined) onWhole();
  else if (input.incidental && outcome.records === 0 && outcome.holdsNone) {
    ingestion.tally.notes.warn('passed over, as it holds no records', input.name);
  } else ingestion.tally.miss(problem, input.name);
}

async function readFiles(
  ingestion: Ingestion,
  list: readonly InputFile[],
  full: boolean,
): Promise<void> {
  const { tally } = ingestion;
  ingestion.terms.acceptOlder = full;
  const total = list.reduce((sum, file) => sum + file.size, 0);
  await ingestion.startWorkers(list.reduce((sum, file) => sum + likelySize(file), 0));
  let [read, documents] = [0, 0];
  const onRead = (bytes: number): void => {
    if (total > 0) tally.fraction = Math.min((read += bytes) / total, 1);
  };
  const isBesideXml = list.some(({ path }) => extensionOf(path) === 'xml');
  const isClaimed = (input: InputStart): boolean =>
    kindOf(input, ingestion.writer.settings) !== undefined;
  const strays = new Strays();
  async function take(input: UnopenedInput, mayWait: boolean): Promise<void> {
    let isFirst = mayWait;
    function* noted(step: Iterable<FromFile>): Generator<FromFile> {
      for (const each of step) {
        if (isFirst && Strays.mayStartWith(each)) throw new MayBeStray();
        isFirst = false;
        strays.note(each);
        yield each;
      }
    }
    const steps = recordsOf({ ...input, isBesideXml }, ingestion, mayWait, () => documents++);
    for await (const step of steps) {
      await ingestion.receive(noted(step));
      ingestion.checkSignal();
    }
  }
  const inputsIn = (file: InputFile): AsyncGenerator<UnopenedInput> =>
    asFarAsReadable(inputsOf(file, onRead, isClaimed), (error) =>
      tally.miss(cannotBeRead(error), file.path),
    );
  /** The names of the inputs that may be strays, by the file that holds them. */
  const waiting = new Map<InputFile, Set<string>>();
  for (const file of list) {
    for await (const input of inputsIn(file)) {
      await take(input, input.incidental).catch((error: unknown) => {
        if (!(error instanceof MayBeStray)) throw error;
        waiting.set(file, (waiting.get(file) ?? new Set<string>()).add(input.name));
      });
    }
  }
  const { arePassedOver } = strays;
  for (const [file, names] of waiting) {
    if (arePassedOver) for (const name of names) tally.notes.warn(STRAY, name);
    else for await (const each of inputsIn(file)) if (names.has(each.name)) await take(each, false);
  }
  await ingestion.settle();
  if (tally.counts.received === 0 && (tally.hasGaps || documents === 0)) {
    const hasTables = list.some(({ path }) => /\.(?:[ct]sv|xlsx|jsonl?|zip)$/i.test(path));
    const advice = hasTables
      ? '. Tables and JSON in a folder or a zip are read if the source has "id" in sheaf.yaml'
      : '';
    const why =
      tally.notes.firstMiss ?? `no records were found: there are no XML files there${advice}`;
    // A column that is not there, or a JSONPath that is none, is told with its line in sheaf.yaml.
    const { selectorLines = [] } = ingestion.writer.settings;
    const isMistake = selectorLines.some(([, line]) => why.includes(`${line}: `));
    throw isMistake ? new SelectorMistake(why) : new SheafError('BAD_INPUT', why);
  }
  if (full) await reconcile(ingestion);
}

/** `full` reads every record, whatever was read before. */
function readChanged(
  ingestion: Ingestion,
  list: readonly InputFile[],
  full = false,
): Promise<void> {
  const read = (): Promise<void> => readFiles(ingestion, list, full);
  return full ? read() : unlessUnchanged(ingestion, list, read);
}

/** Reads the files and folders that a source's settings name. */
export const files: Adapter = {
  handles: ({ paths }) => paths !== undefined,
  async read(ingestion, { full }) {
    await readChanged(ingestion, await listFiles(ingestion.writer.settings.paths ?? []), full);
  },
};

/** One run over files that a command names. */
export function importFiles(
  writer: BatchWriter,
  list: readonly InputFile[],
  options: IngestionOptions = {},
): Promise<Summary> {
  const ingestion = new Ingestion(writer, options);
  return ingestion.run(() => readChanged(ingestion, list, options.full));
}
