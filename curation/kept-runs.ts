import { SheafError } from '../model/errors.js';
import { FIELDS, type Field } from '../model/fields.js';
import type { FieldChanges, RecordExample } from '../model/kept-run.js';
import type { Run } from '../model/run.js';
import type { Source } from '../model/source.js';
import { formatTime } from '../model/time.js';
import { isBeingUndone, KEPT_RUNS, keptUntil, warningsOf } from '../publishing/undo/retention.js';
import { wholeRuns, type WholeRun } from '../publishing/undo/whole-runs.js';
import type { Tables } from '../store/backend.js';
import { Sources } from './sources.js';

export interface RunChoice {
  source: string;
  /** Default: the last run with changes. */
  run?: number;
}

/** What a run with changes did. */
export interface RunDiff {
  source: string;
  run: number;
  kind: Run['kind'];
  startedAt: string;
  created: number;
  updated: number;
  deleted: number;
  quarantined: number;
  /** Of the updated: those that changed with the source's settings, and not at the partner. */
  reinterpreted: number;
  /** Only those that changed, in the usual order of fields. */
  fields: ({ field: Field } & FieldChanges)[];
  createdExamples: RecordExample[];
  deletedExamples: RecordExample[];
  /** Why it looks like an accident. */
  warnings: string[];
  /** It warned, so it is kept at least until then. */
  keptUntil?: string;
  undo: 'possible' | 'interrupted' | 'done';
  undoneAt?: string;
}

/** Newest first. */
export async function keptRunsOf(tables: Tables, { id }: Source): Promise<WholeRun[]> {
  return wholeRuns(await tables.keptRuns(id)).filter(({ isExpired }) => !isExpired);
}

/** Without a number, it is the last run with changes, unless the undo of another is unfinished. */
export async function chooseRun(
  tables: Tables,
  source: Source,
  id: number | undefined,
): Promise<WholeRun> {
  const kept = await keptRunsOf(tables, source);
  const chosen =
    id === undefined
      ? (kept.find(isBeingUndone) ?? kept[0])
      : kept.find(({ parts }) => parts.some((part) => part.id === id));
  if (chosen) return chosen;
  if (id === undefined || kept.length === 0) {
    throw new SheafError('NOT_FOUND', `no run with changes is kept of the source "${source.name}"`);
  }
  const [run] = await tables.runs({ id, sourceId: source.id, limit: 1 });
  const why = run
    ? `run ${id} changed nothing, or is no longer among the last ${KEPT_RUNS} that did`
    : `the source "${source.name}" has no run ${id}`;
  const others = kept.map((each) => each.id).join(', ');
  throw new SheafError('NOT_FOUND', `${why}. These runs are kept: ${others}`);
}

async function diffOf(tables: Tables, source: string, kept: WholeRun): Promise<RunDiff> {
  const [run] = await tables.runs({ id: (kept.parts.at(-1) ?? kept).id, limit: 1 });
  const { created, updated, deleted, quarantined, reinterpreted, fields, examples } = kept.changes;
  const warnings = await warningsOf(tables, kept);
  const until = keptUntil({ ...kept, warnings });
  const endedAt = kept.undo?.endedAt;
  return {
    source,
    run: kept.id,
    kind: run?.kind ?? 'import',
    startedAt: formatTime(run?.startedAt ?? kept.changedAt),
    created,
    updated,
    deleted,
    quarantined,
    reinterpreted,
    fields: FIELDS.flatMap((field) => (fields[field] ? { field, ...fields[field] } : [])),
    createdExamples: examples.created,
    deletedExamples: examples.deleted,
    warnings,
    keptUntil: until === undefined ? undefined : formatTime(until),
    undo: isBeingUndone(kept) ? 'interrupted' : kept.undo ? 'done' : 'possible',
    undoneAt: endedAt === undefined ? undefined : formatTime(endedAt),
  };
}

/** One run, and the numbers of all that are kept. */
export async function diff(
  tables: Tables,
  { source: name, run }: RunChoice,
): Promise<RunDiff & { kept: number[] }> {
  const source = (await Sources.of(tables)).named(name);
  const chosen = await diffOf(tables, name, await chooseRun(tables, source, run));
  return { ...chosen, kept: (await keptRunsOf(tables, source)).map(({ id }) => id) };
}

/** Every run of a source that is kept, newest first. One that has not run yet has none. */
export async function listDiffs(tables: Tables, name: string): Promise<RunDiff[]> {
  const source = (await Sources.of(tables)).current.find((each) => each.name === name);
  const diffs: RunDiff[] = [];
  for (const kept of source ? await keptRunsOf(tables, source) : []) {
    diffs.push(await diffOf(tables, name, kept));
  }
  return diffs;
}
