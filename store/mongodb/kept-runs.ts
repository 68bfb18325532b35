import type { KeptRun, RunStep } from '../../model/kept-run.js';
import type { Slice } from '../backend.js';
import { contentId, parse } from './schema.js';
import type { Read } from './session.js';

// Kept runs and their steps are among the contents, where each kind is one range of `_id`.

const KEPT_RUN = 'kept-run';
const RUN_STEP = 'run-step';

export const keptRunId = (sourceId: number, id: number): string =>
  contentId(`${KEPT_RUN} ${sourceId}`, id);

export const runStepId = (runId: number, number: number): string =>
  contentId(`${RUN_STEP} ${runId}`, number);

/** The ids that begin with these words. `!` is the character after the space. */
const below = (words: string): { $gt: string; $lt: string } => ({
  $gt: `${words} `,
  $lt: `${words}!`,
});

export async function keptRunsOf(read: Read, sourceId: number, id?: number): Promise<KeptRun[]> {
  const _id = id === undefined ? below(`${KEPT_RUN} ${sourceId}`) : keptRunId(sourceId, id);
  const rows = await read((session) => session.rows('contents', { _id }, { sort: { _id: -1 } }));
  return rows.map((row) => parse<KeptRun>(row));
}

async function* oneByOne<Value>(read: Read, kind: string): AsyncGenerator<Value> {
  const options = { sort: { _id: 1 as const }, limit: 1 };
  for (const _id = below(kind); ;) {
    const [row] = await read((session) => session.rows('contents', { _id }, options));
    if (!row) return;
    yield parse<Value>(row);
    _id.$gt = row._id;
  }
}

export async function* dumpKeptRuns(read: Read): AsyncGenerator<Slice> {
  for await (const run of oneByOne<KeptRun>(read, KEPT_RUN)) yield { keptRuns: [run] };
  for await (const step of oneByOne<RunStep>(read, RUN_STEP)) yield { runSteps: [step] };
}
