import type { Content } from '../../model/content.js';
import { DERIVED, type Holding, type Part } from '../../model/holding.js';
import { distinct } from '../../model/lists.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import { isInForce, type Ruling } from '../../model/ruling.js';
import type { RecordEntry } from '../batch.js';
import { Publisher } from '../records/publisher.js';
import type { UnitOfWork } from '../unit-of-work.js';

// When a partner edits a component that has no `id`, or a unit above it, Sheaf sees one component
// deleted and another created. So that a takedown is not lost, a new component that resembles a
// ruled one gets a copy of its rulings as it arrives. The end of the finding aid shows whether the
// old one is gone. If it came too, they are two components, and the copy is lifted.

interface Unit {
  part: Part;
  content: Content;
}

function mayBeTheSame(old: Unit, sent: Unit, isGone: boolean): boolean {
  if (old.content.kind === 'study' || sent.content.kind === 'study') return false;
  const [a, b] = [old.content.description, sent.content.description];
  if (a.media.some(({ url }) => b.media.some((other) => other.url === url))) return true;
  const agree = (list: 'identifiers' | 'titles' | 'dates'): boolean =>
    a[list][0]?.value === b[list][0]?.value;
  const hasUnitId = a.identifiers.length > 0 && agree('identifiers');
  const hasPlace = old.part.position === sent.part.position;
  // The same position suggests an edit only if the old one was still there, and one of the two has no `id`.
  const mayBeEdited = !isGone && [old, sent].some(({ part }) => part.key.startsWith(DERIVED));
  return old.part.parentKey === sent.part.parentKey
    ? hasUnitId || agree('titles') || (hasPlace && mayBeEdited)
    : (hasUnitId || hasPlace) && agree('identifiers') && agree('titles') && agree('dates');
}

/** Only such a ruling passes to a likely successor: a guess must not open anything. */
export const restricts = ({ statement }: Pick<Ruling, 'statement'>): boolean =>
  statement === undefined || recogniseStatement(statement)?.access !== 'OPEN';

/** Hands the rulings on one source's components to their successors, within one batch. */
export class Succession {
  private log?: Promise<Ruling[]>;
  private readonly ruledByRoot = new Map<string, [Ruling, Holding][]>();

  constructor(
    private readonly work: UnitOfWork,
    private readonly sourceId: number,
  ) {}

  private async ruledIn(root: string): Promise<[Ruling, Holding][]> {
    const { work } = this;
    let ruled = this.ruledByRoot.get(root);
    if (ruled) return ruled;
    const log = await (this.log ??= this.restrictions());
    await work.loadRecords(log.map(({ recordId }) => recordId));
    ruled = log.flatMap((ruling) =>
      work
        .holdingsOf(ruling.recordId)
        .filter((each) => each.sourceId === this.sourceId && each.part?.root === root)
        .map((holding): [Ruling, Holding] => [ruling, holding]),
    );
    this.ruledByRoot.set(root, ruled);
    return ruled;
  }

  private async restrictions(): Promise<Ruling[]> {
    const { tx } = this.work;
    return (await tx.rulings()).filter((each) => isInForce(each, tx.now) && restricts(each));
  }

  /** For a component whose key is new, or has come back. */
  async admit(
    { part, reading, componentsDigest }: Pick<RecordEntry, 'part' | 'reading' | 'componentsDigest'>,
    recordId: string,
  ): Promise<void> {
    if (!part) return;
    const { work } = this;
    const { now } = work.tx;
    for (const [{ id, ...ruling }, ruled] of await this.ruledIn(part.root)) {
      const old = work.holding(ruled) ?? ruled;
      if (!old.part || (!old.deleted && old.componentsDigest === componentsDigest)) continue;
      await work.loadOriginals([old]);
      const content = work.interpretation(old).reading?.content;
      const sent = { part, content: reading.content };
      // One that cannot be read may be any of its new siblings.
      const isLikely = content
        ? mayBeTheSame({ part: old.part, content }, sent, old.deleted)
        : old.part.parentKey === part.parentKey;
      if (!isLikely) continue;
      await work.loadRecords([recordId]);
      const own = work.rulingsOf(recordId).filter((each) => isInForce(each, now));
      if (own.some(({ kind }) => kind === ruling.kind)) continue;
      await work.putRuling({ ...ruling, recordId, madeAt: now, follows: id });
      this.log = undefined;
    }
  }

  /** Once the components that a finding aid no longer has are withdrawn. */
  async settle(root: string, restamped: Set<string>): Promise<void> {
    const log = await (this.log ??= this.restrictions());
    const { tx } = this.work;
    const released: string[] = [];
    for (const ruling of log.filter(({ follows }) => follows !== undefined)) {
      const earlier = log.find(({ id }) => id === ruling.follows);
      if (!earlier) continue;
      const holdings = await tx.holdingsOf([earlier.recordId]);
      const old = holdings.find((each) => each.sourceId === this.sourceId);
      if (old?.part?.root !== root) continue;
      const ended = { liftedAt: tx.now, follows: undefined };
      if (!old.deleted) {
        await tx.putRuling({ ...ruling, ...ended, liftReason: 'it is another component' });
        released.push(ruling.recordId);
        continue;
      }
      await tx.putRuling({ ...ruling, follows: undefined });
      if (holdings.some(({ deleted }) => !deleted)) continue;
      await tx.putRuling({ ...earlier, ...ended, liftReason: 'passed to the edited component' });
    }
    if (released.length === 0) return;
    await new Publisher(this.work.emptied(), restamped).republish(distinct(released));
  }
}
