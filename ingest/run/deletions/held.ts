// Deletions that wait for a curator. A source remembers only which list and which finding aids they
// are of. They are found anew each time, so one is settled as soon as its record comes again.
import type { Holding } from '../../../model/holding.js';
import { distinct } from '../../../model/lists.js';
import type { Source } from '../../../model/source.js';
import { entryIdFor } from '../../../publishing/quarantine/ids.js';
import { staysUnlisted } from '../../../publishing/undo/undone-versions.js';
import type { HoldingQuery, Tables } from '../../../store/backend.js';
import { holdingPages } from '../../../store/holding-pages.js';
import { amendCheckpoint, type BatchWriter } from '../batch-writer.js';

const STEP = 500;

/** A source's status is asked for every few seconds, so more than these are counted by the store. */
const MOST_COUNTED_ONE_BY_ONE = 5000;

export async function rememberHeldRoots(writer: BatchWriter, roots: string[]): Promise<void> {
  if (roots.length === 0) return;
  await amendCheckpoint(writer, (stored) => ({
    ...stored,
    heldRoots: distinct([...(stored.heldRoots ?? []), ...roots]),
  }));
}

/** What the held list lacked, and then the components that each held finding aid lacks. */
async function queriesFor(tables: Tables, { id, checkpoint }: Source): Promise<HoldingQuery[]> {
  const { heldPass, heldRoots: identifiers } = checkpoint ?? {};
  const live = { sourceId: id, live: true } as const;
  const roots = identifiers ? await tables.holdings({ ...live, identifiers }) : [];
  return [
    ...(heldPass === undefined ? [] : [{ ...live, root: null, seenBefore: heldPass }]),
    ...roots
      .filter(({ isIncomplete, componentsDigest }) => componentsDigest && !isIncomplete)
      .map((root) => ({ ...live, root: root.identifier, otherThanDigest: root.componentsDigest })),
  ];
}

async function* pagesOf(tables: Tables, query: HoldingQuery): AsyncGenerator<Holding[]> {
  const { seenBefore } = query;
  for await (const page of holdingPages(tables, query, STEP)) {
    if (seenBefore === undefined) {
      yield page;
      continue;
    }
    // A record whose latest version was refused was in the list all the same.
    const entries = await tables.quarantine({
      ids: page.map(({ sourceId, identifier }) => entryIdFor(sourceId, identifier)),
    });
    const refused = new Set(
      entries.filter(({ seen }) => seen >= seenBefore).map(({ identifier }) => identifier),
    );
    yield page.filter((each) => !refused.has(each.identifier) && !staysUnlisted(each));
  }
}

/** A page at a time, and only of these identifiers if any are given. A page may be empty. */
export async function* heldDeletions(
  tables: Tables,
  source: Source,
  identifiers?: string[],
): AsyncGenerator<Holding[]> {
  for (const query of await queriesFor(tables, source)) {
    yield* pagesOf(tables, { ...query, identifiers });
  }
}

export async function countHeldDeletions(tables: Tables, source: Source): Promise<number> {
  let total = 0;
  for (const query of await queriesFor(tables, source)) {
    const most = await tables.countHoldings(query);
    if (most > MOST_COUNTED_ONE_BY_ONE) total += most;
    else if (most > 0) for await (const page of pagesOf(tables, query)) total += page.length;
  }
  return total;
}
