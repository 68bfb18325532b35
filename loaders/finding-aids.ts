import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { hasSlots, PartsBySlot } from '../formats/parts.js';
import { PREFIXES_WITH_PARTS } from '../formats/registry.js';
import { SheafError } from '../model/errors.js';
import type { Item, StoredPart } from '../model/record.js';
import type { ItemPage, ItemQuery, ReadStore, Snapshot } from '../store/read-store.js';
import { dropBrokenReferences, dropUsedIds } from '../xml/ids.js';

// A finding aid is stored in parts, and put together here when it is asked for. One may have
// 100,000 components, so the work is done in short steps, and other requests run between them.

/** A page ends early once its finding aids reach this size. */
const PAGE_BYTES = 16 * 1024 * 1024;
/** The characters of XML that one step works on. */
const STEP = 128 * 1024;
/** Each page holds a snapshot of the store, and its XML several times over in memory. */
const fewAtOnce = pLimit(4);

/** Joins small pieces, so that each string is one step's work. */
function* inSteps(pieces: Iterable<string>): Generator<string> {
  let step = '';
  for (const piece of pieces) {
    step += piece;
    if (step.length < STEP) continue;
    yield step;
    step = '';
  }
  yield step;
}

/** A finding aid's own XML, and the parts that fill its slots. */
interface Pieces {
  xml: string;
  parts: PartsBySlot;
}

/**
 * A live finding aid with no rendering is being imported. It is then served as it was before, from
 * the parts that were set aside and those that have not changed. Undefined when there is no XML.
 */
async function piecesOf(snapshot: Snapshot, item: Item): Promise<Pieces | undefined> {
  const { id, deleted, rendering } = item;
  if (deleted) return undefined;
  const parts = new PartsBySlot();
  const earlier = new Map<string, StoredPart>();
  for await (const some of rendering ? [] : snapshot.earlierParts(id)) {
    for (const part of some) earlier.set(part.id, part);
    parts.add(some);
    await nextTurn();
  }
  const xml = rendering?.containers.toString() ?? earlier.get(id)?.xml;
  if (!xml) return undefined;
  for await (const some of hasSlots(xml) ? snapshot.parts(id) : []) {
    parts.add(some.filter((part) => !earlier.has(part.id)));
    await nextTurn();
  }
  return { xml, parts };
}

/** One finding aid's XML. An `xs:ID` must be unique in a response, so those in `usedIds` are dropped. */
async function putTogether(
  id: string,
  { xml, parts }: Pieces,
  usedIds: Set<string>,
): Promise<Buffer> {
  const keptIds = new Set<string>();
  const steps: string[] = [];
  for (const step of inSteps(parts.fill(id, xml))) {
    steps.push(dropUsedIds(step, usedIds, keptIds));
    await nextTurn();
  }
  // A reference may point forwards, so references wait until every ID is known.
  const bytes: Buffer[] = [];
  for (const step of steps) {
    bytes.push(Buffer.from(dropBrokenReferences(step, keptIds)));
    await nextTurn();
  }
  return Buffer.concat(bytes);
}

async function readPage(snapshot: Snapshot, query: ItemQuery, idScope: IdScope): Promise<ItemPage> {
  const page = await snapshot.items(query);
  const idsOfPage = new Set<string>();
  const items: Item[] = [];
  let bytes = 0;
  for (const item of page.items) {
    if (bytes > PAGE_BYTES) {
      const shorter = await snapshot.items({ ...query, limit: items.length, renderings: false });
      return { items, next: shorter.next };
    }
    const pieces = await piecesOf(snapshot, item);
    const usedIds = idScope === 'page' ? idsOfPage : new Set<string>();
    const containers = pieces && (await putTogether(item.id, pieces, usedIds));
    // No IDs are listed, as nothing is left for the facade to make unique.
    items.push(containers ? { ...item, rendering: { containers, ids: [] } } : item);
    bytes += containers?.length ?? 0;
  }
  return { items, next: page.next };
}

/** Whether `readItems` found a finding aid that is live, but has no whole XML at the moment. */
export function isIncomplete({ deleted, rendering }: Item, prefix: string): boolean {
  return !deleted && !rendering && PREFIXES_WITH_PARTS.includes(prefix);
}

export function incompleteError(id: string): SheafError {
  const message = `The finding aid ${id} is being imported, and its XML is not whole yet. Try again later.`;
  return new SheafError('BUSY', message);
}

/** Where IDs must be unique: OAI-PMH sends a page as one document, and GraphQL each record as its own. */
export type IdScope = 'page' | 'record';

/**
 * `store.items`, with each finding aid put together. The page and all its parts come from one
 * snapshot, so a writer that commits meanwhile changes nothing in it.
 */
export function readItems(store: ReadStore, query: ItemQuery, idScope: IdScope): Promise<ItemPage> {
  const hasParts = query.renderings && PREFIXES_WITH_PARTS.includes(query.filter.format);
  if (!hasParts) return store.items(query);
  return fewAtOnce(() => store.snapshot((snapshot) => readPage(snapshot, query, idScope)));
}
