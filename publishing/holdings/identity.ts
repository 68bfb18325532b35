import { sha256 } from '../../model/hash.js';
import { mintIdentifier, originKeys, type Holding } from '../../model/holding.js';
import { compareText, distinct } from '../../model/lists.js';
import type { Sent } from '../batch.js';
import type { UnitOfWork } from '../unit-of-work.js';

// Which record a holding belongs to.

export type Arrival = Sent & Pick<Holding, 'part' | 'sourceId'>;

export function mintedId(work: UnitOfWork, { provenance, sourceId, identifier }: Arrival): string {
  return mintIdentifier(provenance[0]?.baseUrl, work.source(sourceId).name, identifier);
}

function statedOrigins({ statedUrl, provenance: [direct], part }: Arrival): string[] {
  return statedUrl && direct
    ? originKeys({ provenance: [{ ...direct, baseUrl: statedUrl }], part })
    : [];
}

/** Loads all that `relativesOf` and `recordFor` will look at. */
export async function loadRelatives(work: UnitOfWork, arrivals: Arrival[]): Promise<void> {
  const origins: string[] = [];
  for (const each of arrivals) origins.push(...work.originsOf(each), ...statedOrigins(each));
  await work.loadOrigins(origins);
  const recordIds: string[] = [];
  for (const arrival of arrivals) {
    recordIds.push(work.holding(arrival)?.recordId ?? mintedId(work, arrival));
    for (const { recordId } of relativesOf(work, arrival)) recordIds.push(recordId);
  }
  await work.loadRecords(recordIds);
}

/** Holdings that share an origin with this one, its own stored version included. */
export function relativesOf(work: UnitOfWork, arrival: Arrival): Holding[] {
  if (!work.mayHoldFrom(arrival)) return [];
  // Many servers call themselves `localhost`, so what they state is trusted only to find a copy.
  const copies = work
    .holdingsFrom(statedOrigins(arrival), arrival.sourceId)
    .filter(({ isCopy }) => isCopy);
  return distinct([...work.holdingsFrom(work.originsOf(arrival), arrival.sourceId), ...copies]);
}

/** The record that a holding is in, or would join. */
export function knownRecord(work: UnitOfWork, arrival: Arrival): string | undefined {
  return work.holding(arrival)?.recordId ?? relativesOf(work, arrival)[0]?.recordId;
}

/** The record that a holding goes into, and the others that must be published again for that. */
interface Assignment {
  id: string;
  emptied: string[];
}

const nextId = (taken: string, sourceId: number): string => sha256(`${taken}\0${sourceId}`);

/** No more sources than this are expected to want one identifier. */
const MOST_COLLISIONS = 8;

/** The identifier that a holding would have if no other had taken it. After a rekey or a renaming, its own. */
export function wantedId(work: UnitOfWork, holding: Holding): string {
  const { recordId, sourceId } = holding;
  const minted = mintedId(work, holding);
  for (
    let id = minted, collisions = 0;
    collisions < MOST_COLLISIONS;
    collisions++, id = nextId(id, sourceId)
  ) {
    if (id === recordId) return minted;
  }
  return recordId;
}

/**
 * Distinct holdings stay distinct, also where the rule gives them one hash (`a-b`+`c`, `a`+`b-c`).
 * A draft gives up its identifier to a public source, which must get the one it would have had.
 */
async function freeId(work: UnitOfWork, wanted: string, sourceId: number): Promise<Assignment> {
  for (let id = wanted; ; id = nextId(id, sourceId)) {
    await work.loadRecords([id]);
    const holders = work.holdingsOf(id);
    const [holder] = holders;
    if (!holder) return { id, emptied: [] };
    if (work.isDraft(sourceId) || !work.isDraft(holder.sourceId)) continue;
    const { id: recordId } = await freeId(work, id, holder.sourceId);
    for (const holding of holders) work.put({ ...holding, recordId });
    // Rulings from before the draft stay with the identifier, which it returns to when it is published.
    for (const ruling of work.rulingsOf(id)) {
      if (ruling.draftId === holder.sourceId) await work.moveRuling(ruling, recordId);
    }
    return { id, emptied: [recordId] };
  }
}

/** Of records that turn out to be one, the identifier that the public knows best stays. */
export async function survivorOf(work: UnitOfWork, ids: string[]): Promise<string> {
  const heads = await work.tx.heads(ids);
  const standing = (id: string): number => {
    const head = heads.find((each) => each.id === id);
    return Number(head?.published ?? false) + Number(head?.deleted === false);
  };
  return ids.reduce((a, b) => ((standing(b) - standing(a) || compareText(a, b)) > 0 ? b : a));
}

/**
 * The record for an arriving holding. One that links records which were apart makes them one, with
 * the rulings of all; `emptied` are then left with a deleted header.
 */
export async function recordFor(work: UnitOfWork, arrival: Arrival): Promise<Assignment> {
  const stored = work.holding(arrival);
  const known = new Set(stored && work.originsOf(stored));
  // Only a new link joins records: a copy may hold two that share an origin, and keeps both.
  const links = stored
    ? work.holdingsFrom(
        work.originsOf(arrival).filter((origin) => !known.has(origin)),
        arrival.sourceId,
      )
    : relativesOf(work, arrival);
  const ids = distinct([...(stored ? [stored] : []), ...links].map(({ recordId }) => recordId));
  const [only] = ids;
  if (only === undefined) return freeId(work, mintedId(work, arrival), arrival.sourceId);
  if (ids.length === 1) return { id: only, emptied: [] };
  const into = await survivorOf(work, ids);
  await work.loadRecords(ids);
  for (const from of ids.filter((id) => id !== into)) {
    const holdings = work
      .holdingsOf(from)
      .map(({ sourceId, identifier }) => ({ sourceId, identifier }));
    const rulings = work.rulingsOf(from).map(({ id }) => id);
    await work.recorder?.merged({ by: arrival.identifier, from, into, holdings, rulings });
  }
  return mergeRecords(work, into, ids);
}

/** Gives one record the holdings and the rulings of all these. */
export async function mergeRecords(
  work: UnitOfWork,
  id: string,
  ids: string[],
): Promise<Assignment> {
  await work.loadRecords([id, ...ids]);
  const emptied = ids.filter((other) => other !== id);
  for (const other of emptied) {
    for (const holding of work.holdingsOf(other)) work.put({ ...holding, recordId: id });
    for (const ruling of work.rulingsOf(other)) await work.moveRuling(ruling, id);
  }
  return { id, emptied };
}
