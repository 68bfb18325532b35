import { sha256 } from '../../model/hash.js';
import { COPIED, mintIdentifier, originKeys, type Holding } from '../../model/holding.js';
import { compareText, distinct, gather } from '../../model/lists.js';
import type { Sent } from '../entries.js';
import type { Workspace } from './workspace.js';

// Which record a holding belongs to.

export type Arrival = Sent & Pick<Holding, 'part' | 'sourceId'>;

export function mintedId(space: Workspace, { provenance, sourceId, identifier }: Arrival): string {
  return mintIdentifier(provenance[0]?.baseUrl, space.source(sourceId).name, identifier);
}

function statedOrigins({ statedUrl, provenance: [direct], part }: Arrival): string[] {
  return statedUrl && direct
    ? originKeys({ provenance: [{ ...direct, baseUrl: statedUrl }], part })
    : [];
}

/** Loads all that `relativesOf` and `recordFor` will look at. */
export async function loadRelatives(space: Workspace, arrivals: Arrival[]): Promise<void> {
  await space.loadOrigins(
    gather(arrivals, (arrival) => [...space.originsOf(arrival), ...statedOrigins(arrival)]),
  );
  await space.loadRecords(
    gather(arrivals, (arrival) => [
      space.holding(arrival)?.recordId ?? mintedId(space, arrival),
      ...relativesOf(space, arrival).map((holding) => holding.recordId),
    ]),
  );
}

/** Holdings that share an origin with this one, its own stored version included. */
export function relativesOf(space: Workspace, arrival: Arrival): Holding[] {
  // Many servers call themselves `localhost`, so what they state is trusted only to find a copy.
  const copies = space
    .holdingsFrom(statedOrigins(arrival))
    .filter(({ reader }) => reader === COPIED);
  return distinct([...space.holdingsFrom(space.originsOf(arrival)), ...copies]);
}

/** The record that a holding is in, or would join. */
export function knownRecord(space: Workspace, arrival: Arrival): string | undefined {
  return space.holding(arrival)?.recordId ?? relativesOf(space, arrival)[0]?.recordId;
}

/** Distinct holdings stay distinct, also where the rule gives them one hash (`a-b`+`c`, `a`+`b-c`). */
async function freeId(space: Workspace, arrival: Arrival): Promise<string> {
  let id = mintedId(space, arrival);
  await space.loadRecords([id]);
  while (space.holdingsOf(id).length > 0) {
    id = sha256(`${id}\0${arrival.sourceId}`);
    await space.loadRecords([id]);
  }
  return id;
}

/** Of records that turn out to be one, the identifier that the public knows best stays. */
async function survivorOf(space: Workspace, ids: string[]): Promise<string> {
  const heads = await space.tx.heads(ids);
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
  space: Workspace,
  arrival: Arrival,
): Promise<{ id: string; emptied: string[] }> {
  const stored = space.holding(arrival);
  const known = new Set(stored && space.originsOf(stored));
  // Only a new link joins records: a copy may hold two that share an origin, and keeps both.
  const links = stored
    ? space.holdingsFrom(space.originsOf(arrival).filter((origin) => !known.has(origin)))
    : relativesOf(space, arrival);
  const ids = distinct([...(stored ? [stored] : []), ...links].map(({ recordId }) => recordId));
  if (ids.length < 2) return { id: ids[0] ?? (await freeId(space, arrival)), emptied: [] };

  await space.loadRecords(ids);
  const id = await survivorOf(space, ids);
  const emptied = ids.filter((other) => other !== id);
  for (const other of emptied) {
    for (const holding of space.holdingsOf(other)) space.put({ ...holding, recordId: id });
    for (const ruling of space.rulingsOf(other)) await space.putRuling({ ...ruling, recordId: id });
  }
  return { id, emptied };
}
