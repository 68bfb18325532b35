import { hasParts } from '../../../model/holding.js';
import { slicesOf } from '../../../model/lists.js';
import type { BatchWriter } from '../batch-writer.js';
import type { Tally } from '../tally.js';
import { isLargeDrop, isOverAFifth } from './large-drop.js';

const STEP = 500;

/** The published records that a rule now skips. A slip in a pattern could make them all of a source. */
export class NewSkips {
  private identifiers: string[] = [];

  constructor(
    private readonly writer: BatchWriter,
    private readonly tally: Tally,
  ) {}

  add(identifier: string): void {
    // Cloned, because a slice of the input would keep its whole chunk in memory.
    this.identifiers.push(structuredClone(identifier));
  }

  /** Whether those that have been added may be deleted. If not, the tally says so. */
  async decide(): Promise<'accepted' | 'held'> {
    const { identifiers, tally } = this;
    const { store, source, dryRun } = this.writer;
    this.identifiers = [];
    if (identifiers.length === 0 || !store || !source) return 'accepted';
    const { tables } = store;
    const published = { sourceId: source.id, live: true, unskipped: true } as const;
    let [records, all] = [0, 0];
    const roots = new Set<string>();
    const parts: string[] = [];
    for (const some of slicesOf(identifiers, STEP)) {
      for (const holding of await tables.holdings({ ...published, identifiers: some })) {
        if (holding.part) parts.push(holding.part.root);
        else records++;
        if (hasParts(holding)) roots.add(holding.identifier);
      }
    }
    for (const root of roots) all += await tables.countHoldings({ ...published, root });
    all += records + parts.filter((root) => !roots.has(root)).length;

    const created = dryRun ? { newRecords: 0, newComponents: 0 } : tally;
    const before = (await tables.countHoldings({ ...published, root: null })) - created.newRecords;
    const allBefore =
      (await tables.countHoldings(published)) - created.newRecords - created.newComponents;
    if (!isLargeDrop(records, before) && !isOverAFifth(all, allBefore)) return 'accepted';
    tally.held += all;
    tally.heldSkips += all;
    tally.notes.warn(
      `the rules now skip ${all} of ${allBefore} published records; that is a large drop, so they are held. To delete them, run "sheaf reprocess" with --accept-deletions`,
    );
    return 'held';
  }
}
