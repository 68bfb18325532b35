import { interpret, type Interpretation } from '../../formats/interpret.js';
import { storedOriginal } from '../../formats/original.js';
import { isHeld, type Holding } from '../../model/holding.js';
import { noChanges, type KeptRun, type Merge, type RunStep } from '../../model/kept-run.js';
import type { QuarantineEntry } from '../../model/quarantine.js';
import type { Body } from '../../model/record.js';
import type { Run } from '../../model/run.js';
import type { Transaction } from '../../store/backend.js';
import { hasSameUpstream } from '../holdings/versions.js';
import type { Recorder, Replacement, UnitOfWork } from '../unit-of-work.js';
import { ChangeCounter, type Compared } from './field-changes.js';

/** A step is closed when it has this many holdings, or originals of this many characters. */
const STEP_HOLDINGS = 500;
const STEP_CHARACTERS = 4_000_000;

type StepContent = Omit<RunStep, 'runId' | 'number'>;

const emptyStep = (): StepContent => ({ created: [], replaced: [], entries: [], merges: [] });

/** Equal for entries that hold the same version in the same state, whenever it was last seen. */
export function stateOf(entry: QuarantineEntry | undefined): string | undefined {
  return entry && `${entry.rawHash} ${entry.status} ${entry.faults[0].cause}`;
}

export const lastChangeOf = ({ changedIn, runId }: Holding): number | undefined =>
  changedIn ?? runId;

/** `accept` keeps the run of a version that comes again with the same content. */
const hasOtherContent = (before: Holding, after: Holding): boolean =>
  before.runId !== after.runId || !hasSameUpstream(before.provenance, after.provenance);

/** A new datestamp, another way of saving the same content or a change to a sibling is no change. */
function differs(before: Holding, after: Holding): boolean {
  if (before.refusedFor !== after.refusedFor) return true;
  if (!isHeld(before) && !isHeld(after)) return false;
  const state = (each: Holding): string =>
    JSON.stringify([
      [each.deleted, each.reserved, each.inDoubt, each.isCopy, each.setSpecs],
      each.undone?.restriction !== undefined,
      each.part ? each.originalHash : [each.componentsDigest, each.internalDigest],
      each.internalMarks,
    ]);
  return hasOtherContent(before, after) || state(before) !== state(after);
}

/** The partner now sends a deletion of what an earlier list only lacked, so no undo brings it back. */
const confirmsAbsence = (before: Holding, after: Holding): boolean =>
  before.deleted &&
  after.deleted &&
  lastChangeOf(before) !== before.runId &&
  before.datestamp !== after.datestamp;

const parsed = (json: string | undefined): Compared | undefined =>
  json === undefined ? undefined : (JSON.parse(json) as Body);

/**
 * Notes what one transaction of a run replaces, so that the run can be shown and undone. Only the
 * first change to a holding is noted, and a transaction that changes nothing writes nothing.
 */
class ChangeRecorder implements Recorder {
  private step = emptyStep();
  private characters = 0;
  private opened: { kept: KeptRun; counter: ChangeCounter } | undefined;
  private refusedUpdates = 0;

  constructor(
    private readonly tx: Transaction,
    private readonly sourceId: number,
    private readonly runId: number,
    private readonly continues: number | undefined,
  ) {}

  private async open(): Promise<{ kept: KeptRun; counter: ChangeCounter }> {
    if (this.opened) return this.opened;
    const { tx, sourceId, runId: id, continues } = this;
    const [stored] = await tx.keptRuns(sourceId, id);
    const begun = { id, sourceId, continues, changes: noChanges(), steps: 0 };
    const kept = { ...begun, ...stored, changedAt: tx.now };
    return (this.opened = { kept, counter: new ChangeCounter(kept.changes) });
  }

  /** Whether an undo must know of this replacement. It also marks the new holding with the run. */
  private mustBeKept(work: UnitOfWork, { before, after }: Replacement): boolean {
    const { runId } = this;
    if (!after) return true;
    if (after.sourceId !== this.sourceId) return false;
    // A deletion of what was never sent matters only where it silences a duplicate.
    const isShared = (): boolean => work.holdingsOf(after.recordId).length > 1;
    if (!before) {
      if (after.runId !== runId) after.changedIn = runId;
      return isHeld(after) || isShared();
    }
    if (lastChangeOf(before) !== runId) {
      if (differs(before, after) || (before.reserved !== after.reserved && isShared())) {
        after.changedIn = runId;
        return true;
      }
    }
    after.changedIn = confirmsAbsence(before, after) ? 0 : before.changedIn;
    return false;
  }

  /** Called before these are written, while their earlier originals are still stored. */
  async holdingsReplaced(work: UnitOfWork, replacements: Replacement[]): Promise<void> {
    const news = replacements.filter((each) => this.mustBeKept(work, each));
    if (news.length === 0) return;
    const { kept, counter } = await this.open();
    const unread = news.filter(({ before, original }) => before?.reader && original === undefined);
    const keys = unread.flatMap(({ before }) => before ?? []);
    const texts = keys.length > 0 ? await this.tx.originals(keys) : [];
    unread.forEach((each, at) => (each.original = texts[at]));

    for (const replacement of news) {
      const { before, after, original } = replacement;
      if (before) this.step.replaced.push({ holding: before, original });
      else if (after) this.step.created.push(after.identifier);
      this.characters += original?.length ?? 0;
      if (before?.componentsDigest ?? after?.componentsDigest) kept.hasFindingAids = true;
      this.count(work, counter, replacement);
    }
    const size = this.step.created.length + this.step.replaced.length;
    if (size >= STEP_HOLDINGS || this.characters >= STEP_CHARACTERS) await this.closeStep();
  }

  private count(work: UnitOfWork, counter: ChangeCounter, replacement: Replacement): void {
    const { before, after, original, interpretation } = replacement;
    if (!after) return;
    const { identifier, sourceId } = after;
    const earlier = (holding: Holding): Interpretation =>
      interpretation ?? interpret(storedOriginal(holding, original), work.policy(sourceId));
    const later = (): Compared | undefined => work.interpretation(after).reading;
    // To the public, a record that a rule skips is one that is not there.
    if (after.deleted || after.isSkipped) {
      if (before?.deleted === false && !before.isSkipped)
        counter.count('deleted', identifier, () => earlier(before).reading);
    } else if (!before?.reader) counter.count('created', identifier, later);
    else if (before.deleted || hasOtherContent(before, after)) {
      counter.updated(identifier, earlier(before).reading, later());
    }
  }

  updateRefused(): void {
    this.refusedUpdates++;
  }

  async outputChanged(
    identifier: string,
    [before, after]: (string | undefined)[],
    isReinterpreted: boolean,
  ): Promise<void> {
    const { kept, counter } = await this.open();
    counter.updated(identifier, parsed(before), parsed(after));
    if (isReinterpreted) kept.changes.reinterpreted++;
  }

  async entryReplaced(
    id: string,
    before: QuarantineEntry | undefined,
    after: QuarantineEntry | undefined,
  ): Promise<void> {
    if (stateOf(before) === stateOf(after)) return;
    const { kept } = await this.open();
    kept.hasEntriesOrMerges = true;
    if (after?.status === 'open') kept.changes.quarantined++;
    this.step.entries.push({ id, before, after: stateOf(after) });
  }

  async merged(merge: Omit<Merge, 'at'>): Promise<void> {
    (await this.open()).kept.hasEntriesOrMerges = true;
    this.step.merges.push({ ...merge, at: this.tx.now });
  }

  private async closeStep(): Promise<void> {
    const { kept } = await this.open();
    const { step, runId } = this;
    if (Object.values(step).every((list: unknown[]) => list.length === 0)) return;
    await this.tx.putRunStep({ runId, number: kept.steps++, ...step });
    this.step = emptyStep();
    this.characters = 0;
  }

  /** At the end of the transaction. */
  async save(): Promise<void> {
    if (!this.opened) return;
    const { kept, counter } = this.opened;
    await this.closeStep();
    counter.finish();
    kept.changes.refusedUpdates += this.refusedUpdates;
    await this.tx.putKeptRun(kept);
  }
}

/** Does the work of one transaction, and keeps what it replaces if it belongs to a run. */
export async function recording<Result>(
  tx: Transaction,
  run: Run | undefined,
  work: (recorder: Recorder | undefined) => Promise<Result>,
): Promise<Result> {
  const recorder = run && new ChangeRecorder(tx, run.sourceId, run.id, run.continues);
  const result = await work(recorder);
  await recorder?.save();
  return result;
}
