// The program of a worker thread. It has no store and writes nothing, so its end costs no record.
import { parentPort, workerData } from 'node:worker_threads';
import { interpret } from '../../formats/interpret.js';
import { isDefined } from '../../model/lists.js';
import { policyOf } from '../../model/source.js';
import type { Entry, RecordEntry } from '../../publishing/batch.js';
import { asBuffer } from '../../store/encode-record.js';
import { textsOfValidUtf8 } from '../../text/decode.js';
import { XmlError } from '../../xml/limits.js';
import { entriesFor } from '../run/entries.js';
import { bareEntry, isOrdinary, prepareAll, type Preparing } from './prepare.js';
import type { Received } from '../run/received.js';
import { remarksOn } from '../run/remarks.js';
import { Document } from '../xml/document.js';
import type { PieceItem, PieceJob, PieceResult, PublishJob, PublishResult } from './jobs.js';
import type { WorkerData } from './jobs.js';

const { sourceName, settings, isDryRun, results } = workerData as WorkerData;
const policy = policyOf(settings);

const terms = (publishesAhead: boolean): Preparing => ({
  sourceName,
  policy,
  isDryRun,
  publishesAhead,
});

function withoutTree(entry: Entry): Entry {
  if ('original' in entry) entry.original.tree = undefined;
  return entry;
}

/** A finished item, or an ordinary record that is still to be prepared. */
type Unprepared = PieceItem | RecordEntry;

function interpreted(received: Received): Unprepared {
  if (received.type !== 'original') return received;
  const { original } = received;
  const entries = [...entriesFor(received, policy)];
  const [only] = entries;
  if (only && isOrdinary(only)) return only;
  original.tree = undefined;
  return { type: 'interpreted', original, entries: entries.map(withoutTree) };
}

function withRecordsPrepared(items: Unprepared[], publishesAhead: boolean): PieceItem[] {
  const records = items.filter((item) => item.type === 'record');
  const prepared = prepareAll(records, terms(publishesAhead));
  let next = 0;
  return items.map((item) => {
    if (item.type !== 'record') return item;
    const remarks = remarksOn(item, policy, true);
    return { type: 'accepted', entry: bareEntry(item, prepared[next++]), remarks };
  });
}

/** Undefined leaves the piece to the run. */
function readPiece({
  file,
  startingPoint,
  chunks,
  publishesAhead,
}: PieceJob): PieceResult | undefined {
  const items: Unprepared[] = [];
  const warn = (message: string, place?: string): void => {
    items.push({ type: 'warning', message, place });
  };
  const document = new Document({ ...file, settings }, { warn });
  try {
    const steps = document.readFrom(startingPoint, textsOfValidUtf8(chunks.map(asBuffer)));
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) {
        return (
          step.value && { items: withRecordsPrepared(items, publishesAhead), advance: step.value }
        );
      }
      for (const received of step.value) items.push(interpreted(received));
    }
  } catch (error) {
    if (error instanceof XmlError) return undefined;
    throw error;
  } finally {
    document.close();
  }
}

function publishAll(job: PublishJob): PublishResult {
  const read = job.map((record) => {
    const { reading, decision } = interpret(record.original, policy);
    return reading && Object.assign(record, { reading, decision });
  });
  const prepared = prepareAll(read.filter(isDefined), terms(true));
  let next = 0;
  return read.map((record) => record && prepared[next++]);
}

parentPort?.on('message', (job: PieceJob | PublishJob) => {
  results.postMessage(Array.isArray(job) ? publishAll(job) : readPiece(job));
  parentPort?.postMessage('done');
});
parentPort?.postMessage('started');
