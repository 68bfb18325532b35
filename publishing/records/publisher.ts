import { winnerOf, type Candidate } from '../../model/candidate.js';
import type { Holding, HoldingKey } from '../../model/holding.js';
import { distinct, gather, groupBy, isDefined, slicesOf } from '../../model/lists.js';
import { publish } from '../../model/publish.js';
import { faultFor, type Rejection } from '../../model/quarantine.js';
import type { Body } from '../../model/record.js';
import type { RecordChange, RecordHead } from '../../store/backend.js';
import { raiseDraftRevisions } from '../drafts/revisions.js';
import { fileStored, storedRejection } from '../quarantine/stored.js';
import { UnwritableRecords } from '../quarantine/unwritable.js';
import type { UnitOfWork } from '../unit-of-work.js';
import { publishedAhead } from './ahead.js';
import { contendersAmong, keyAbove, type Contender } from './contenders.js';
import { keepsDatestamp } from './datestamps.js';
import { keepEarlierXml, type Revision } from './earlier-xml.js';
import {
  draftVersion,
  hiddenVersion,
  publicVersion,
  type NewVersion,
  type Placement,
} from './new-version.js';
import { isOutdated, outputVersion } from './output-version.js';
import { renderPublic, type Rendered } from './rendered.js';

/** How many records are in memory at once when a change runs down a finding aid. */
export const STEP = 500;

/** Stands in for an original that Sheaf fails on: what was public, with its media in doubt. */
function fromLastBody(json: string | undefined): Partial<Candidate> {
  if (json === undefined) return { deleted: true };
  const { content, tier } = JSON.parse(json) as Body;
  const rights = { resource: [tier.statement].filter(isDefined), other: [], required: false };
  return { inDoubt: true, read: () => ({ content, rights }) };
}

/** Why some of the records are published again. */
interface Causes {
  /** A source has taken them over from a DocStore's copy unchanged, so they keep their datestamps. */
  takenOver?: ReadonlySet<string>;
  /** A new version of their finding aid has reached them. */
  delivered?: ReadonlySet<string>;
}

/** Works out records' new heads and output from their holdings, and writes them. */
export class Publisher {
  /** By record: why its stored original could not be read or written. */
  readonly failures = new Map<string, Rejection>();
  private readonly heads = new Map<string, RecordHead | undefined>();
  private readonly storedBodies = new Map<string, string | undefined>();
  private readonly changes = new Map<string, RecordChange>();
  /** Records that now hand down something else, so that their components are published again. */
  private readonly parents = new Set<string>();
  /** Likewise, where only the reason for withholding media has changed. */
  private readonly gatedParents = new Set<string>();
  /** Finding aids whose XML has changed in one of its parts. */
  private readonly roots = new Set<string>();
  /** The sources of the drafts' records that have changed. */
  private readonly drafts = new Set<number>();

  constructor(
    private readonly work: UnitOfWork,
    /** Receives the id of each record whose datestamp moves. */
    private readonly restamped = new Set<string>(),
  ) {}

  /** Gives the records whose datestamp has moved. Throws `UnwritableRecords` for new originals. */
  async republish(
    ids: readonly string[],
    { takenOver, delivered }: Causes = {},
  ): Promise<Set<string>> {
    await this.load(ids, takenOver);
    const unwritable = new Map<string, unknown>();
    const revisions: Revision[] = [];
    for (const id of ids) {
      const holdings = this.work.holdingsOf(id);
      let version: NewVersion | undefined;
      try {
        version = this.newVersion(id, holdings);
      } catch (error) {
        const winner = winnerOf(this.contenders(holdings))?.holding;
        if (!winner) throw error;
        if (this.work.hasNewOriginal(winner)) unwritable.set(winner.identifier, error);
        else version = await this.afterFailure(winner, error);
      }
      if (!version) continue;
      if (version.head.rootId ?? version.head.incomplete) {
        const isDelivered = delivered?.has(id) ?? false;
        revisions.push({ previous: this.head(id), isDelivered, ...version });
      }
      this.revise(version, takenOver?.has(id) ?? false);
    }
    if (unwritable.size > 0) throw new UnwritableRecords(unwritable);
    await this.keepEarlierXml(revisions);
    await this.flush();
    return this.restamped;
  }

  private async keepEarlierXml(revisions: Revision[]): Promise<void> {
    for (const [rootId, own] of groupBy(revisions, ({ head }) => head.rootId ?? head.id)) {
      const root = this.head(rootId);
      if (!root?.incomplete?.keepsEarlierXml) continue;
      if (await keepEarlierXml(this.work.tx, root, own)) continue;
      this.put({ ...root, incomplete: { ...root.incomplete, keepsEarlierXml: false } }, undefined);
    }
  }

  /** Loads all that `newVersion` will look at. */
  async load(ids: readonly string[], takenOver?: ReadonlySet<string>): Promise<void> {
    const { work } = this;
    await work.loadRecords(ids);
    const holdings = gather(ids, (id) => work.holdingsOf(id));
    const ancestors = gather(holdings, (each) => [
      keyAbove(each, 'parent'),
      keyAbove(each, 'root'),
    ]);
    await work.loadHoldings(ancestors.filter(isDefined));
    await this.loadHeads([...ids, ...ancestors.map((key) => this.idOf(key)).filter(isDefined)]);
    await work.loadOriginals(holdings.filter((holding) => !holding.deleted));
    await this.loadBodies(ids.filter((id) => isOutdated(this.head(id)) || takenOver?.has(id)));
  }

  private async loadBodies(ids: readonly string[]): Promise<void> {
    const bodies = ids.length > 0 ? await this.work.tx.bodies(ids) : [];
    ids.forEach((id, index) => this.storedBodies.set(id, bodies[index]));
  }

  async loadHeads(ids: readonly string[]): Promise<void> {
    const missing = distinct(ids).filter((id) => !this.heads.has(id));
    if (missing.length === 0) return;
    for (const id of missing) this.heads.set(id, undefined);
    for (const head of await this.work.tx.heads(missing)) this.heads.set(head.id, head);
  }

  head(id: string | undefined): RecordHead | undefined {
    return id === undefined ? undefined : this.heads.get(id);
  }

  private idOf(key: HoldingKey | undefined): string | undefined {
    return key && this.work.holding(key)?.recordId;
  }

  private parentOf(holding: Holding): RecordHead | undefined {
    return this.head(this.idOf(keyAbove(holding, 'parent')));
  }

  private contenders(holdings: Holding[]): Contender[] {
    return contendersAmong(this.work, holdings, (holding) => this.parentOf(holding));
  }

  /** What these holdings give now. `standIn` takes the place of the winner's original. */
  newVersion(
    id: string,
    holdings: Holding[],
    standIn?: Partial<Candidate>,
  ): NewVersion | undefined {
    const { work } = this;
    const previous = this.head(id);
    const winner = winnerOf(this.contenders(holdings));
    const holding = winner?.holding ?? holdings[0];
    const sourceId = holding?.sourceId ?? previous?.sourceId;
    if (sourceId === undefined) return undefined;
    const { rendered, inheritance, nextChange } =
      (winner && !standIn ? publishedAhead(work, winner) : undefined) ??
      this.publishNow(id, sourceId, winner, standIn);
    const placement: Placement = {
      id,
      datestamp: work.tx.now,
      parentId: holding ? this.idOf(keyAbove(holding, 'parent')) : previous?.parentId,
      rootId: holding ? this.idOf(keyAbove(holding, 'root')) : previous?.rootId,
      position: holding?.part?.position,
      renderer: outputVersion(winner?.deleted === false ? winner.holding.reader : undefined),
      nextChange,
      inheritance,
    };
    if (!rendered || !winner) return hiddenVersion(work, placement, sourceId, previous);
    const version = publicVersion(rendered, winner, placement, previous);
    if (!work.isDraft(sourceId)) return version;
    return draftVersion(version, hiddenVersion(work, placement, sourceId, previous));
  }

  private publishNow(
    id: string,
    sourceId: number,
    winner: Contender | undefined,
    standIn: Partial<Candidate> | undefined,
  ): Pick<Placement, 'inheritance' | 'nextChange'> & { rendered?: Rendered } {
    const { work } = this;
    const { body, withheld, inheritance, nextChange } = publish(
      winner ? [standIn ? { ...winner, ...standIn } : winner] : [],
      work.rulingsOf(id),
      () => work.policy(sourceId),
      work.tx.now,
      winner && this.parentOf(winner.holding)?.inheritance,
    );
    if (!body || !winner) return { inheritance, nextChange };
    const { holding } = winner;
    const interpretation = work.interpretation(holding);
    const interpreted = !standIn && interpretation.reading ? interpretation : undefined;
    const parentId = this.idOf(keyAbove(holding, 'parent'));
    const rendered = renderPublic(body, withheld, interpreted, holding, parentId);
    return { rendered, inheritance, nextChange };
  }

  /** A stored original that Sheaf fails on waits in the quarantine, and stops no other work. */
  private async afterFailure(holding: Holding, error: unknown): Promise<NewVersion | undefined> {
    const { work } = this;
    const id = holding.recordId;
    const rejection = storedRejection(holding, work.interpretation(holding), [faultFor(error)]);
    this.failures.set(id, rejection);
    await fileStored(work.tx, holding.sourceId, rejection);
    await this.loadBodies([id]);
    try {
      return this.newVersion(id, work.holdingsOf(id), fromLastBody(this.storedBodies.get(id)));
    } catch {
      // A writer fails on that too, so there is nothing to serve.
      return this.newVersion(id, work.holdingsOf(id), { deleted: true });
    }
  }

  /** Takes a new version in place of the stored one, and notes what else must change with it. */
  private revise(version: NewVersion, isTakenOver: boolean): void {
    const { head, output } = version;
    const { id } = head;
    const previous = this.head(id);
    const isUpgraded = isOutdated(previous);
    const differs = head.digest !== previous?.digest;
    const storedJson = this.storedBodies.get(id);
    if (previous && keepsDatestamp(this.work, version, previous, { storedJson, isTakenOver })) {
      head.datestamp = previous.datestamp;
    } else if (head.published) this.restamped.add(id);
    if (head.draftDigest !== previous?.draftDigest) {
      // A run counts it as it would if the source were public.
      this.restamped.add(id);
      this.drafts.add(this.work.holdingsOf(id)[0]?.sourceId ?? head.sourceId);
    }

    const partDiffers = head.partDigest !== previous?.partDigest;
    if (partDiffers && head.rootId) this.roots.add(head.rootId);
    if (previous) this.noteInheritance(head, previous);
    const completenessDiffers = !head.incomplete !== !previous?.incomplete;
    // After an upgrade the same output may have other index terms.
    this.put(
      head,
      differs || partDiffers || completenessDiffers || isUpgraded ? output : undefined,
    );
  }

  private noteInheritance(head: RecordHead, previous: RecordHead): void {
    const beyondGate = ({ inheritance, sourceId, deleted }: RecordHead): string =>
      JSON.stringify([
        { ...inheritance, mediaGate: undefined, hasNothingToWithhold: undefined },
        sourceId,
        deleted,
      ]);
    if (beyondGate(head) !== beyondGate(previous)) this.parents.add(head.id);
    else if (head.inheritance.mediaGate !== previous.inheritance.mediaGate) {
      this.gatedParents.add(head.id);
    }
  }

  /** Passes each parent's reason for withholding media on. A component without media is not read. */
  private async followMediaGates(ids: readonly string[]): Promise<void> {
    await this.loadHeads(ids);
    const heads = ids.map((id) => this.head(id)).filter(isDefined);
    await this.loadHeads(heads.map(({ parentId }) => parentId).filter(isDefined));
    const affected: string[] = [];
    for (const head of heads) {
      const { id, inheritance, parentId } = head;
      if (inheritance.hasNothingToWithhold) {
        const mediaGate = this.head(parentId)?.inheritance.mediaGate;
        this.put({ ...head, inheritance: { ...inheritance, mediaGate } }, undefined);
        this.gatedParents.add(id);
      } else affected.push(id);
    }
    await this.republish(affected);
  }

  put(head: RecordHead, output: NewVersion['output'] | undefined): void {
    const earlier = this.changes.get(head.id);
    this.changes.set(head.id, {
      head,
      previous: earlier ? earlier.previous : this.head(head.id),
      output: output === undefined ? earlier?.output : output,
      encoded: output === undefined ? earlier?.encoded : output?.encoded,
    });
    this.heads.set(head.id, head);
  }

  /** Writes the holdings and the records, and then publishes the components that they bear on. */
  async flush(): Promise<void> {
    const { tx } = this.work;
    await this.loadHeads([...this.roots]);
    for (const root of [...this.roots].map((id) => this.head(id))) {
      if (!root || root.deleted) continue;
      this.put({ ...root, datestamp: tx.now }, undefined);
      this.restamped.add(root.id);
    }
    for (const { head, previous } of this.changes.values()) {
      const isOver = previous?.incomplete?.keepsEarlierXml && !head.incomplete?.keepsEarlierXml;
      if (isOver) await tx.removeEarlierParts(head.id);
    }
    await raiseDraftRevisions(tx, this.drafts);
    await this.work.flush();
    await tx.putRecords([...this.changes.values()]);
    await this.forChildren(this.parents, (publisher, ids) => publisher.republish(ids));
    await this.forChildren(this.gatedParents, (publisher, ids) => publisher.followMediaGates(ids));
  }

  private async forChildren(
    parents: ReadonlySet<string>,
    step: (publisher: Publisher, ids: string[]) => Promise<unknown>,
  ): Promise<void> {
    const children = parents.size > 0 ? await this.work.tx.childIds([...parents]) : [];
    for (const some of slicesOf(children, STEP)) {
      await step(new Publisher(this.work.emptied(), this.restamped), some);
    }
  }
}

/** Publishes any number of records again, a few at a time. */
export async function republishInSteps(work: UnitOfWork, ids: readonly string[]): Promise<void> {
  for (const some of slicesOf(ids, STEP)) await new Publisher(work.emptied()).republish(some);
}
