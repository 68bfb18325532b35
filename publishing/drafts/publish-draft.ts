import { isOfFindingAid, type Holding } from '../../model/holding.js';
import { distinct } from '../../model/lists.js';
import type { Source } from '../../model/source.js';
import type { Backend, Transaction } from '../../store/backend.js';
import { holdingPages } from '../../store/holding-pages.js';
import {
  loadRelatives,
  mergeRecords,
  relativesOf,
  survivorOf,
  wantedId,
} from '../holdings/identity.js';
import { republishInSteps, STEP } from '../records/publisher.js';
import { sourceIn } from '../sources.js';
import { UnitOfWork } from '../unit-of-work.js';

// A draft's holdings have records of their own. When it is published, each goes into the record
// that it would have gone into if it had arrived at that moment. One that was rekeyed, or whose
// source was renamed or moved, keeps its identifier as it would in a public source.

/** Gives the records that a holding has left and joined, if it has moved. */
async function joinPublicRecord(work: UnitOfWork, stored: Holding): Promise<string[]> {
  const holding = work.holding(stored) ?? stored;
  const own = holding.recordId;
  for (const { draftId, ...ruling } of work.rulingsOf(own)) {
    if (draftId !== undefined) await work.putRuling(ruling);
  }
  const others = distinct(relativesOf(work, holding).map(({ recordId }) => recordId)).filter(
    (id) => id !== own,
  );
  let id = wantedId(work, holding);
  if (others.length > 0) id = await survivorOf(work, others);
  else if (id === own || work.holdingsOf(id).length > 0) return [];
  const { emptied } = await mergeRecords(work, id, [own, ...others]);
  for (const copy of work.copiesOf(id)) work.remove(copy);
  return [id, ...emptied];
}

async function joinPublicRecords(work: UnitOfWork, holdings: Holding[]): Promise<string[]> {
  work.adopt(holdings);
  await loadRelatives(work, holdings);
  await work.loadRecords(holdings.map((holding) => wantedId(work, holding)));
  const moved: string[][] = [];
  for (const holding of holdings) moved.push(await joinPublicRecord(work, holding));
  await work.flush();
  return moved.flat();
}

async function joinComponents(
  work: UnitOfWork,
  { sourceId, identifier: root }: Holding,
): Promise<string[]> {
  const moved: string[][] = [];
  for await (const page of holdingPages(work.tx, { sourceId, root }, STEP)) {
    moved.push(await joinPublicRecords(work.emptied(), page));
  }
  return moved.flat();
}

/** A finding aid is published whole in one transaction, so it is the last holding of its step. */
async function nextHoldings(tx: Transaction, { id, publication }: Source): Promise<Holding[]> {
  const query = { sourceId: id, root: null, after: publication?.after };
  // A page of finding aids would be looked for among all their components.
  const first = await tx.holdings({ ...query, limit: 1 });
  if (first.some(isOfFindingAid)) return first;
  const page = await tx.holdings({ ...query, limit: STEP });
  const at = page.findIndex(isOfFindingAid);
  return at < 0 ? page : page.slice(0, at + 1);
}

/** Publishes the next holdings of a draft, and remembers how far it has come. False at the end. */
export async function publishSome(tx: Transaction, source: Source): Promise<boolean> {
  const holdings = await nextHoldings(tx, source);
  const last = holdings.at(-1);
  const publication = last && { after: last.identifier };
  await tx.putSource({ ...source, isDraft: undefined, wasDraft: true, publication });
  if (!last) return false;

  const work = await UnitOfWork.open(tx);
  const moved = await joinPublicRecords(work.emptied(), holdings);
  const movedComponents: string[][] = [];
  for (const holding of holdings) {
    // A deleted holding does not say whether it was a finding aid.
    const mayHaveParts =
      isOfFindingAid(holding) || (holding.deleted && holding.reader !== undefined);
    if (mayHaveParts) movedComponents.push(await joinComponents(work, holding));
  }
  // Components follow their finding aid from the top down.
  const own = holdings.map(({ recordId }) => recordId);
  await republishInSteps(work, distinct([...moved, ...own]));
  await republishInSteps(work, distinct(movedComponents.flat()));
  return true;
}

/** Makes a draft public, a few records to a transaction. It goes on where it was stopped. */
export async function publishDraft(backend: Backend, sourceId: number): Promise<void> {
  const step = async (tx: Transaction): Promise<boolean> =>
    publishSome(tx, await sourceIn(tx, sourceId));
  while (await backend.transact(step, { stamps: true, sourceId }));
}
