import type { Holding } from '../model/holding.js';
import { isDefined } from '../model/lists.js';
import type { Header } from '../model/record.js';
import { currentTime, formatTime } from '../model/time.js';
import { isOutdated } from '../publishing/output-version.js';
import type { RecordHead, Tables } from '../store/backend.js';
import type { ReadStore } from '../store/read-store.js';
import { viewOfRun, type Delivery, type Facts, type State } from './facts.js';
import { findSubject, Sources, versionOf, type Reference, type Subject } from './find.js';
import { viewOfEntry } from './quarantine.js';
import { viewsOf } from './ruling-log.js';
import { interpretHolding, winningHolding } from './stored.js';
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

async function deliveriesOf(
  tables: Tables,
  sources: Sources,
  holdings: Holding[],
  winner: Holding | undefined,
): Promise<Delivery[]> {
  const deliveries: Delivery[] = [];
  for (const holding of holdings.filter((each) => !each.reserved)) {
    const { sourceId, identifier, runId, deleted } = holding;
    const [run] = runId === undefined ? [] : await tables.runs({ id: runId, limit: 1 });
    deliveries.push({
      source: sources.numbered(sourceId).name,
      sourceIdentifier: identifier,
      run: run && viewOfRun(run),
      copied: holding.isCopy === true,
      deleted,
      hops: holding.provenance.length,
      wins: sourceId === winner?.sourceId && identifier === winner.identifier,
    });
  }
  return deliveries.sort((a, b) => Number(b.wins) - Number(a.wins));
}

async function ancestorsOf(tables: Tables, head: RecordHead | undefined): Promise<string[]> {
  if (head?.parentId === undefined) return [];
  const [parent] = await tables.heads([head.parentId]);
  return [head.parentId, ...(await ancestorsOf(tables, parent))];
}

function stateOf({ entries }: Subject, head: RecordHead | undefined, winner?: Holding): State {
  if (head && !head.deleted) return 'public';
  if (head?.draftDigest !== undefined) return 'draft';
  if (winner && !winner.deleted) return head?.inheritance.hidden ?? 'deleted';
  if (entries.some(({ status }) => status === 'open')) return 'quarantined';
  return entries.some(({ status }) => status === 'discarded') ? 'discarded' : 'deleted';
}

/** One record's whole story. What is said to be public is read from where the public reads it. */
export async function explain(
  tables: Tables,
  publicView: PublicView,
  reference: Reference,
): Promise<Explanation> {
  const sources = await Sources.of(tables);
  const subject = await findSubject(tables, sources, reference);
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
    state: stateOf(subject, head, winner),
    version: versionOf(subject),
    datestamp: record && formatTime(record.datestamp),
    overdue: isOutdated(head) || (head?.nextChange ?? Infinity) <= currentTime(),
    deliveries: await deliveriesOf(tables, sources, holdings, winner),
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
