import { interpret, type Interpretation } from '../../formats/interpret.js';
import { storedOriginal } from '../../formats/original.js';
import {
  hasParts,
  isReturned,
  partIdentifier,
  type Holding,
  type HoldingKey,
  type Undone,
} from '../../model/holding.js';
import type {
  EarlierHolding,
  KeptRun,
  Named,
  RunStep,
  UndoProgress,
} from '../../model/kept-run.js';
import { distinct, isDefined } from '../../model/lists.js';
import { holdingPages } from '../../store/holding-pages.js';
import { Publisher, STEP } from '../records/publisher.js';
import { Succession } from '../rulings/successors.js';
import type { UnitOfWork } from '../unit-of-work.js';
import { lastChangeOf } from './recorder.js';
import { marksForStaff, newMarks, restrictionBy } from './restrictions.js';
import { digestsOfStored, latestVersions } from './undone-versions.js';

const MOST_NAMED = 20;

function name(named: Named, { identifier }: HoldingKey): void {
  if (named.count++ < MOST_NAMED) named.identifiers.push(identifier);
}

/** It is as it was before this run, or has been restored to that. */
export const predates = ({ changedIn = 0, runId = 0 }: Holding, run: number): boolean =>
  Math.max(changedIn, runId) < run;

const hasSameComponents = (a: Holding, b: Holding): boolean =>
  a.componentsDigest === b.componentsDigest;

/** Puts back the holdings of one step of a run, in one transaction. */
export class Restoration {
  private readonly touched = new Set<string>();
  private readonly succession: Succession;

  constructor(
    private readonly work: UnitOfWork,
    private readonly run: KeptRun,
    private readonly progress: UndoProgress,
  ) {
    this.succession = new Succession(work, run.sourceId);
  }

  private keyOf(identifier: string): HoldingKey {
    return { sourceId: this.run.sourceId, identifier };
  }

  private async load(keys: HoldingKey[]): Promise<Holding[]> {
    const { work } = this;
    await work.loadHoldings(keys);
    const holdings = keys.map((key) => work.holding(key)).filter(isDefined);
    await work.loadHoldings(holdings.flatMap(({ part }) => (part ? this.keyOf(part.root) : [])));
    await work.loadOriginals(holdings);
    return holdings;
  }

  /** The first pass. Components that the run created stay for now: see `removeComponents`. */
  async restoreVersions({ created, replaced }: RunStep): Promise<void> {
    const wholes = replaced.filter(({ holding }) => !holding.part);
    await this.load(wholes.map(({ holding }) => holding));
    for (const earlier of wholes) await this.restore(earlier);

    // Only now, since restoring a finding aid changes its stored components.
    const added = await this.load(created.map((identifier) => this.keyOf(identifier)));
    await this.remove(added.filter(({ part }) => !part));
    const components = replaced.filter(({ holding }) => holding.part);
    await this.load(components.map(({ holding }) => holding));
    for (const earlier of components) await this.restore(earlier);
    await this.publish();
  }

  /** The second pass. By now each restored component has the rulings of the one that replaced it. */
  async removeComponents({ created }: RunStep): Promise<void> {
    const added = await this.load(created.map((identifier) => this.keyOf(identifier)));
    await this.remove(added.filter(({ part }) => part));
    await this.publish();
  }

  /** The third pass. From now on the restored XML of each finding aid is served. */
  async completeFindingAids({ replaced }: RunStep): Promise<void> {
    const { work, run } = this;
    const earlier = replaced.map(({ holding }) => holding).filter((each) => each.componentsDigest);
    const roots = distinct(earlier.map(({ part, identifier }) => part?.root ?? identifier));
    for (const root of roots) await this.succession.settle(root, new Set());
    await work.loadHoldings(roots.map((root) => this.keyOf(root)));
    for (const before of earlier.filter((each) => !each.part && !each.isIncomplete)) {
      const restored = work.holding(before);
      if (!restored?.isIncomplete || restored.undone?.runId !== run.id) continue;
      this.put({ ...restored, isIncomplete: undefined });
    }
    await this.publish();
  }

  private put(holding: Holding, interpretation?: Interpretation): void {
    this.work.put(holding, interpretation, interpretation !== undefined);
    this.touched.add(holding.recordId);
  }

  private async publish(): Promise<void> {
    // Written first, so that an original which a writer now fails on stops nothing.
    await this.work.flush();
    await new Publisher(this.work).republish([...this.touched], { delivered: this.touched });
  }

  /** A finding aid is restored as a whole, so its components follow what became of it. */
  private followsItsFindingAid({ part }: Holding): boolean {
    const root = part && this.work.holding(this.keyOf(part.root));
    return !root || predates(root, this.run.id);
  }

  private async restore({ holding: before, original }: EarlierHolding): Promise<void> {
    const { work, run, progress } = this;
    const current = work.holding(before);
    const read = (): Interpretation | undefined =>
      before.reader === undefined
        ? undefined
        : interpret(storedOriginal(before, original), work.policy(before.sourceId));
    if (!current && before.isCopy) return this.restoreCopy(before, read());
    if (!this.followsItsFindingAid(before)) return;
    if (current?.changedIn !== run.id || (isReturned(current) && !before.deleted)) {
      name(progress.changedSince, before);
      return;
    }
    const earlier = read();
    if (!before.deleted && (await this.isInternal(before, earlier, current))) {
      this.leaveInternal(before, current);
      return;
    }

    const undone = this.undoneFor(before, earlier, current);
    const isReplaced =
      hasParts(before) && !(hasParts(current) && hasSameComponents(before, current));
    const restored: Holding = {
      ...before,
      recordId: current.recordId,
      seen: current.seen,
      isSkipped:
        before.isSkipped ??
        (earlier?.reading?.skippedBy === undefined ? undefined : current.isSkipped),
      isIncomplete: before.isIncomplete ?? (isReplaced || undefined),
      // These two are for the undo of an earlier run.
      internalMarks: current.internalMarks ?? before.internalMarks,
      refusedFor: current.refusedFor ?? before.refusedFor,
      undone,
    };
    if (isReplaced) await this.adoptComponents(before, current);
    this.put(restored, earlier);
    if (restored.part && current.deleted && !restored.deleted && earlier?.reading) {
      await this.succession.admit({ ...restored, reading: earlier.reading }, restored.recordId);
    }
    if (restored.deleted) progress.removed += Number(!current.deleted);
    else {
      progress.restored++;
      if (undone.restriction && !before.undone?.restriction) name(progress.restricted, before);
    }
  }

  /** A DocStore's copy, which gave way to a holding that the run brought. */
  private async restoreCopy(copy: Holding, earlier: Interpretation | undefined): Promise<void> {
    const { work, run } = this;
    if (work.source(copy.sourceId).removed) return;
    await work.loadRecords([copy.recordId]);
    const isOfRun = (each: Holding): boolean =>
      lastChangeOf(each) === run.id || each.undone?.runId === run.id;
    if (work.holdingsOf(copy.recordId).every(isOfRun)) this.put(copy, earlier);
  }

  /** Whether restoring it could publish something that the partner has since marked internal. */
  private async isInternal(
    before: Holding,
    earlier: Interpretation | undefined,
    current: Holding,
  ): Promise<boolean> {
    const { work } = this;
    if (current.refusedFor === 'internal') return true;
    if (before.part) {
      const { root, key, parentKey } = before.part;
      const marked = work.holding(this.keyOf(root))?.undone?.internal?.keys ?? [];
      return marked.includes(key) || (parentKey !== undefined && marked.includes(parentKey));
    }
    if (before.componentsDigest === undefined) {
      const later = current.reader === undefined ? undefined : work.interpretation(current);
      return earlier?.reading !== undefined && !!later?.reading && marksForStaff(earlier, later);
    }
    // The rest of a finding aid can be restored only if it is certain which components are meant.
    for (const { key, digest } of newMarks(before, current)) {
      if (key === undefined) return true;
      const identifiers = [partIdentifier(before.identifier, key)];
      const [marked] = await work.tx.holdings({ sourceId: before.sourceId, identifiers });
      const isNew = marked?.changedIn === undefined && marked?.runId === this.run.id;
      if (!marked || isNew || marked.deleted !== (digest === undefined)) return true;
    }
    return false;
  }

  private leaveInternal(before: Holding, current: Holding): void {
    name(this.progress.internal, before);
    if (!before.part) return;
    // It takes its place in the restored finding aid, and no older version brings it back.
    const { part, componentsDigest } = before;
    const datestamp = this.work.holding(this.keyOf(part.root))?.undone?.internal?.datestamp;
    const undone = { runId: this.run.id, versions: [], restriction: { datestamp } };
    this.put(current.deleted ? { ...current, undone } : { ...current, part, componentsDigest });
  }

  private undoneFor(
    before: Holding,
    earlier: Interpretation | undefined,
    current: Holding,
  ): Undone {
    const { work, run } = this;
    const later = (): Interpretation => work.interpretation(current);
    const isRefused = current.refusedFor !== undefined && (current.deleted || current.inDoubt);
    const restriction =
      (earlier && current.reader !== undefined
        ? restrictionBy(earlier, later(), current, work.tx.now)
        : undefined) ??
      current.undone?.restriction ??
      before.undone?.restriction ??
      (isRefused ? {} : undefined);
    const undone: Undone = { runId: run.id, versions: [], restriction };
    if (before.part) return undone;

    const isUnlisted = current.deleted && !before.deleted && current.runId !== run.id;
    const own = earlier ? digestsOfStored(before, () => earlier) : [];
    const bad = isUnlisted ? [] : digestsOfStored(current, later);
    const versions = latestVersions(bad, current.undone?.versions, before.undone?.versions);
    const keys = newMarks(before, current).flatMap(({ key }) => key ?? []);
    return {
      ...undone,
      versions: versions.filter((digest) => !own.includes(digest)),
      unlistedAfter: isUnlisted ? current.seen : before.undone?.unlistedAfter,
      internal: keys.length > 0 ? { keys, datestamp: current.datestamp } : undefined,
    };
  }

  /** Components that the run did not change were not kept, and only name their finding aid's version. */
  private async adoptComponents(before: Holding, current: Holding): Promise<void> {
    const { tx } = this.work;
    const { sourceId, identifier: root, componentsDigest, internalDigest } = before;
    for await (const page of holdingPages(tx, { sourceId, root, live: true }, STEP)) {
      const changes = page
        .filter((each) => hasSameComponents(each, current) && lastChangeOf(each) !== this.run.id)
        .map((each) => ({ holding: { ...each, componentsDigest, internalDigest } }));
      await tx.putHoldings(changes);
    }
  }

  /** Takes away holdings that the run created. */
  private async remove(holdings: Holding[]): Promise<void> {
    const { work, run, progress } = this;
    const ids = holdings.map(({ recordId }) => recordId);
    await work.loadRecords(ids);
    for (const current of holdings.filter((each) => this.followsItsFindingAid(each))) {
      if (lastChangeOf(current) !== run.id) {
        if (!current.deleted) name(progress.changedSince, current);
        continue;
      }
      if (!current.deleted) progress.removed++;
      const { sourceId, identifier, recordId, provenance, seen, part } = current;
      // Its original stays, by which a later component is told to be its successor.
      if (part) {
        this.put({ ...current, deleted: true, undone: { runId: run.id, versions: [] } });
        continue;
      }
      const bad = digestsOfStored(current, () => work.interpretation(current));
      const versions = latestVersions(bad, current.undone?.versions);
      const undone = { runId: run.id, versions, restriction: await this.overDuplicates(current) };
      const empty = { deleted: true, reserved: true } as const;
      this.put({ sourceId, identifier, recordId, provenance, seen, ...empty, undone });
    }
  }

  /** What a holding that is served restricts in the duplicates that would take over from it. */
  private async overDuplicates(current: Holding): Promise<Undone['restriction']> {
    const { work } = this;
    const others = work
      .holdingsOf(current.recordId)
      .filter((each) => !each.deleted && each.sourceId !== current.sourceId);
    if (others.length === 0 || current.reader === undefined) return undefined;
    const [head] = await work.tx.heads([current.recordId]);
    if (head?.sourceId !== current.sourceId) return undefined;
    if (current.refusedFor !== undefined) return {};
    await work.loadOriginals(others);
    const later = work.interpretation(current);
    return others
      .map((other) => restrictionBy(work.interpretation(other), later, current, work.tx.now))
      .reduce((found, each) => found ?? each, current.undone?.restriction);
  }
}
