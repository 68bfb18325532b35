import { heldDeletions } from '../../ingest/run/deletions/held.js';
import { isUndoneCreation, type Holding } from '../../model/holding.js';
import { isDefined } from '../../model/lists.js';
import type { QuarantineEntry } from '../../model/quarantine.js';
import type { Header } from '../../model/record.js';
import type { Source } from '../../model/source.js';
import { currentTime, formatTime } from '../../model/time.js';
import { isOutdated } from '../../publishing/records/output-version.js';
import type { RecordHead, Tables } from '../../store/backend.js';
import type { ReadStore } from '../../store/read-store.js';
import { versionOf, type Reference, type Subject } from '../find.js';
import { viewOfSignature } from '../log.js';
import { viewOfEntry } from '../quarantine/entries.js';
import { viewsOf } from '../ruling-log.js';
import { Sources } from '../sources.js';
import { interpretHolding, winningHolding } from '../stored.js';
import { viewOfRun, type Delivery, type Facts } from './facts.js';
import { findAnywhere } from './find-anywhere.js';
import { findingAidOf, standingOf } from './state.js';
import { storyOf } from './story.js';

export interface Explanation extends Facts {
  /** The same in plain words. The first sentence is the answer. */
  story: string[];
}

/** What the public is given. */
export interface PublicView {
  store: ReadStore;
  sets: { specsOf(header: Header): string[] };
}

async function isDeletionHeld(tables: Tables, source: Source, holding: Holding): Promise<boolean> {
  const identifiers = [holding.identifier, holding.part?.root].filter(isDefined);
  for await (const page of heldDeletions(tables, source, identifiers)) if (page[0]) return true;
  return false;
}

async function deliveryOf(
  tables: Tables,
  sources: Sources,
  { entries }: Subject,
  holding: Holding,
): Promise<Omit<Delivery, 'wins'>> {
  const { sourceId, identifier, runId, deleted, undone } = holding;
  const source = sources.numbered(sourceId);
  const [run] = runId === undefined ? [] : await tables.runs({ id: runId, limit: 1 });
  const stored = await interpretHolding(tables, sources, holding);
  const { correctedBy } = (await findingAidOf(tables, holding)) ?? holding;
  const wasCorrected = (entry: QuarantineEntry): boolean =>
    entry.sourceId === sourceId &&
    entry.identifier === identifier &&
    entry.correctedAs === identifier;
  const wouldSkip = stored?.reading?.skippedBy === undefined ? undefined : 'held';
  return {
    source: source.name,
    sourceIdentifier: identifier,
    run: run && viewOfRun(run),
    copied: holding.isCopy === true,
    deleted,
    corrected: correctedBy !== undefined || entries.some(wasCorrected),
    correctedBy: viewOfSignature(correctedBy),
    refused: !holding.part && (stored?.faults.length ?? 0) > 0,
    skipped: holding.isSkipped ? 'yes' : wouldSkip,
    deletionHeld: !deleted && (await isDeletionHeld(tables, source, holding)),
    undoneRun: undone?.runId,
    restrictedByUndone: undone?.restriction && true,
    hops: holding.provenance.length,
  };
}

async function deliveriesOf(
  tables: Tables,
  sources: Sources,
  subject: Subject,
  winner: Holding | undefined,
): Promise<Delivery[]> {
  const deliveries: Delivery[] = [];
  for (const holding of subject.holdings.filter((each) => !each.reserved)) {
    const wins = holding.sourceId === winner?.sourceId && holding.identifier === winner.identifier;
    deliveries.push({ ...(await deliveryOf(tables, sources, subject, holding)), wins });
  }
  return deliveries.sort((a, b) => Number(b.wins) - Number(a.wins));
}

async function ancestorsOf(tables: Tables, head: RecordHead | undefined): Promise<string[]> {
  if (head?.parentId === undefined) return [];
  const [parent] = await tables.heads([head.parentId]);
  return [head.parentId, ...(await ancestorsOf(tables, parent))];
}

/** One record's whole story. What is said to be public is read from where the public reads it. */
export async function explain(
  tables: Tables,
  publicView: PublicView,
  reference: Reference,
): Promise<Explanation> {
  const sources = await Sources.of(tables);
  const { subject, ...found } = await findAnywhere(tables, publicView.store, sources, reference);
  const { recordId, holdings, entries } = subject;
  const ids = [recordId].filter(isDefined);
  const [head] = await tables.heads(ids);
  const [record] = await publicView.store.records(ids);
  const body = record?.body;
  const winner = winningHolding(holdings, sources);
  const stored = await interpretHolding(tables, sources, winner);
  const above = await tables.rulings(await ancestorsOf(tables, head));
  const facts: Facts = {
    identifier: recordId,
    title: stored?.title ?? entries[0]?.title,
    ...found,
    ...(await standingOf(tables, sources, subject)),
    undoneCreation: holdings.find(isUndoneCreation)?.undone?.runId,
    version: versionOf(subject),
    datestamp: record && formatTime(record.datestamp),
    overdue: isOutdated(head) || (head?.nextChange ?? Infinity) <= currentTime(),
    deliveries: await deliveriesOf(tables, sources, subject, winner),
    quarantine: entries.map((entry) => viewOfEntry(entry, sources)),
    rulings: await viewsOf(tables, sources, await tables.rulings(ids)),
    inheritedRulings: (await viewsOf(tables, sources, above)).filter(({ inForce }) => inForce),
    findingAid: head?.rootId,
    ...body?.tier,
    tierChanged: body?.tier.tierChanged ?? false,
    withheldMedia: body?.withheldMedia ?? 0,
    embargoEnd: body?.embargoEnd === undefined ? undefined : formatTime(body.embargoEnd),
    sets: record && body ? publicView.sets.specsOf(record) : [],
    formats: record && body ? record.formats : [],
  };
  return { ...facts, story: storyOf(facts) };
}
