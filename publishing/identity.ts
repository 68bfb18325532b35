import { sha256 } from '../model/hash.js';
import { mintIdentifier, originKeys, type Holding } from '../model/holding.js';
import { compareText, distinct, gather } from '../model/lists.js';
import type { Sent } from './batch.js';
import type { UnitOfWork } from './unit-of-work.js';

// Which record a holding belongs to.

export type Arrival = Sent & Pick<Holding, 'part' | 'sourceId'>;

function mintedId(work: UnitOfWork, { provenance, sourceId, identifier }: Arrival): string {
  return mintIdentifier(provenance[0]?.baseUrl, work.source(sourceId).name, identifier);
}

function statedOrigins({ statedUrl, provenance: [direct], part }: Arrival): string[] {
  return statedUrl && direct
    ? originKeys({ provenance: [{ ...direct, baseUrl: statedUrl }], part })
    : [];
}

/** Loads all that `relativesOf` and `recordFor` will look at. */
export async function loadRelatives(work: UnitOfWork, arrivals: Arrival[]): Promise<void> {
  await work.loadOrigins(
    gather(arrivals, (arrival) => [...work.originsOf(arrival), ...statedOrigins(arrival)]),
  );
  await work.loadRecords(
    gather(arrivals, (arrival) => [
      work.holding(arrival)?.recordId ?? mintedId(work, arrival),
      ...relativesOf(work, arrival).map((holding) => holding.recordId),
    ]),
  );
}

/** Holdings that share an origin with this one, its own stored version included. */
export function relativesOf(work: UnitOfWork, arrival: Arrival): Holding[] {
  // Many servers call themselves `localhost`, so what they state is trusted only to find a copy.
  const copies = work.holdingsFrom(statedOrigins(arrival)).filter(({ isCopy }) => isCopy);
  return distinct([...work.holdingsFrom(work.originsOf(arrival)), ...copies]);
}

/** The record that a holding is in, or would join. */
export function knownRecord(work: UnitOfWork, arrival: Arrival): string | undefined {
  return work.holding(arrival)?.recordId ?? relativesOf(work, arrival)[0]?.recordId;
}

/** Distinct holdings stay distinct, also where the rule gives them one hash (`a-b`+`c`, `a`+`b-c`). */
async function freeId(work: UnitOfWork, arrival: Arrival): Promise<string> {
  let id = mintedId(work, arrival);
  await work.loadRecords([id]);
  while (work.holdingsOf(id).length > 0) {
    id = sha256(`${id}\0${arrival.sourceId}`);
    await work.loadRecords([id]);
  }
  return id;
}

/** Of records that turn out to be one, the identifier that the public knows best stays. */
async function survivorOf(work: UnitOfWork, ids: string[]): Promise<string> {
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
export async function recordFor(
  work: UnitOfWork,
  arrival: Arrival,
): Promise<{ id: string; emptied: string[] }> {
  const stored = work.holding(arrival);
  const known = new Set(stored && work.originsOf(stored));
  // Only a new link joins records: a copy may hold two that share an origin, and keeps both.
  const links = stored
    ? work.holdingsFrom(work.originsOf(arrival).filter((origin) => !known.has(origin)))
    : relativesOf(work, arrival);
  const ids = distinct([...(stored ? [stored] : []), ...links].map(({ recordId }) => recordId));
  if (ids.length < 2) return { id: ids[0] ?? (await freeId(work, arrival)), emptied: [] };

  await work.loadRecords(ids);
  const id = await survivorOf(work, ids);
  const emptied = ids.filter((other) => other !== id);
  for (const other of emptied) {
    for (const holding of work.holdingsOf(other)) work.put({ ...holding, recordId: id });
    for (const ruling of work.rulingsOf(other)) await work.putRuling({ ...ruling, recordId: id });
  }
  return { id, emptied };
}
