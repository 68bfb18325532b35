import { isHeld, partIdentifier, type Holding } from '../../model/holding.js';
import { distinct, isDefined } from '../../model/lists.js';
import type { Transaction } from '../../store/backend.js';
import { holdingPages } from '../../store/holding-pages.js';
import { republishInSteps, STEP } from '../records/publisher.js';
import { UnitOfWork } from '../unit-of-work.js';
import { mergeRecords } from './identity.js';

/** The partner's old and new identifier of one record. */
export interface IdentifierPair {
  from: string;
  to: string;
}

/** An undo of the run that brought the new identifier would leave the record with no holding. */
const OUT_OF_UNDO = { changedIn: 0 };

/**
 * Gives each old holding's record to the holding under its new identifier. Where that has not come
 * yet, the old holding moves there. Gives the records to publish again.
 */
async function follow(
  work: UnitOfWork,
  moves: [old: Holding, moved: Holding][],
): Promise<string[]> {
  work.adopt(moves.map(([old]) => old));
  await work.loadHoldings(moves.map(([, moved]) => moved));
  const successors = moves.map(([, moved]) => work.holding(moved)).filter(isDefined);
  const ids = [...moves.map(([old]) => old), ...successors].map(({ recordId }) => recordId);
  await work.loadRecords(ids);
  await work.loadOriginals(moves.map(([old]) => old));
  for (const [old, moved] of moves) {
    const { recordId } = work.holding(old) ?? old;
    const successor = work.holding(moved);
    if (successor) await mergeRecords(work, recordId, [successor.recordId]);
    if (successor && (isHeld(successor) || !isHeld(old))) {
      work.put({ ...successor, recordId, ...OUT_OF_UNDO });
    } else {
      const interpretation = old.reader === undefined ? undefined : work.interpretation(old);
      work.put({ ...moved, recordId, ...OUT_OF_UNDO }, interpretation, true);
    }
    work.remove(old);
  }
  await work.flush();
  return ids;
}

/** The new platform's datestamps have nothing to do with the old one's. */
function movedTo(old: Holding, to: string): Holding {
  const { part } = old;
  const provenance = old.provenance.map((hop, at) => (at === 0 ? { ...hop, identifier: to } : hop));
  return {
    ...old,
    identifier: partIdentifier(to, part?.key),
    part: part && { ...part, root: to },
    provenance,
    datestamp: undefined,
  };
}

/** Components follow by their keys. Those that the new finding aid lacks stay behind as deleted. */
async function followComponents(work: UnitOfWork, old: Holding, to: string): Promise<string[]> {
  const { sourceId, identifier: root } = old;
  const [successor] = await work.tx.holdings({ sourceId, identifiers: [to] });
  const hasCome = successor !== undefined && isHeld(successor);
  const ids: string[][] = [];
  for (;;) {
    const page = await work.tx.holdings({ sourceId, root, limit: STEP });
    if (page.length === 0) break;
    const left = page.map((each) => ({ ...each, deleted: each.deleted || hasCome }));
    ids.push(
      await follow(
        work.emptied(),
        left.map((each) => [each, movedTo(each, to)]),
      ),
    );
  }
  if (!hasCome) return ids.flat();
  // New components have another record for their parent now.
  for await (const page of holdingPages(work.tx, { sourceId, root: to }, STEP)) {
    ids.push(page.map(({ recordId }) => recordId));
  }
  return ids.flat();
}

/** Public identifiers and rulings follow these pairs. A pair that has been followed is passed over. */
export async function rekeyHoldings(
  tx: Transaction,
  sourceId: number,
  pairs: readonly IdentifierPair[],
): Promise<void> {
  const work = await UnitOfWork.open(tx);
  await work.loadHoldings(pairs.map(({ from }) => ({ sourceId, identifier: from })));
  const moves = pairs.flatMap(({ from, to }): [Holding, Holding][] => {
    const old = work.holding({ sourceId, identifier: from });
    return old ? [[old, movedTo(old, to)]] : [];
  });
  const components: string[][] = [];
  for (const [old, { identifier }] of moves) {
    // A deleted holding does not say whether it was a finding aid.
    if (old.componentsDigest === undefined && !old.deleted) continue;
    components.push(await followComponents(work, old, identifier));
  }
  const ids = distinct([...(await follow(work.emptied(), moves)), ...components.flat()]);
  await republishInSteps(work, ids);
}
