import type { Holding } from '../model/holding.js';
import { isDefined } from '../model/lists.js';
import type { Inheritance } from '../model/publish.js';
import type { Header } from '../model/record.js';
import type { Tier } from '../model/rights.js';
import { currentTime, formatTime } from '../model/time.js';
import { isOutdated } from '../publishing/output-version.js';
import type { RecordHead, Tables } from '../store/backend.js';
import type { ReadStore } from '../store/read-store.js';
import type { RunReport } from '../ingest/run/status.js';
import { findSubject, Sources, type Reference, type Subject } from './find.js';
import { viewOfEntry, type EntryView } from './quarantine.js';
import { viewsOf, type RulingView } from './ruling-log.js';
import { interpretHolding, winningHolding } from './stored.js';
import { storyOf } from './story.js';

export type State = 'public' | 'quarantined' | 'discarded' | NonNullable<Inheritance['hidden']>;

export type RunView = Omit<RunReport, 'startedAt' | 'updatedAt'> &
  Record<'startedAt' | 'updatedAt', string>;

export function viewOfRun(run: RunReport): RunView {
  const { id, kind, status, counts, expected, warnings, error } = run;
  const times = { startedAt: formatTime(run.startedAt), updatedAt: formatTime(run.updatedAt) };
  return { id, kind, status, ...times, counts, expected, warnings, error };
}

/** What one source sent. */
export interface Delivery {
  source: string;
  sourceIdentifier: string;
  /** The run that brought this version. */
  run?: RunView;
  /** It came from a DocStore, with `sheaf copy`. */
  copied: boolean;
  deleted: boolean;
  /** The length of its provenance chain. */
  hops: number;
  wins: boolean;
}

export interface Facts extends Partial<Omit<Tier, 'tierChanged'>> {
  /** Ours, without a namespace. Absent until it has one. */
  identifier?: string;
  title?: string;
  state: State;
  /** Absent if it has never been public. */
  datestamp?: string;
  /** Its time to change has come, and no writer has run since. */
  overdue: boolean;
  /** The winner first. */
  deliveries: Delivery[];
  quarantine: EntryView[];
  /** Its own, oldest first, lifted ones too. */
  rulings: RulingView[];
  /** Those in force on the units above a component. */
  inheritedRulings: RulingView[];
  /** For a component: our identifier of its finding aid. */
  findingAid?: string;
  tierChanged: boolean;
  withheldMedia: number;
  /** The end of the partner's embargo on the media. */
  embargoEnd?: string;
  sets: string[];
  formats: string[];
}

export interface Explanation extends Facts {
  /** The same in plain words. The first sentence is the answer. */
  story: string[];
}

/** What the public is given. */
export interface Showcase {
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
  if (winner && !winner.deleted) return head?.inheritance.hidden ?? 'deleted';
  if (entries.some(({ status }) => status === 'open')) return 'quarantined';
  return entries.some(({ status }) => status === 'discarded') ? 'discarded' : 'deleted';
}

/** One record's whole story. What is said to be public is read from where the public reads it. */
export async function explain(
  tables: Tables,
  showcase: Showcase,
  reference: Reference,
): Promise<Explanation> {
  const sources = await Sources.of(tables);
  const subject = await findSubject(tables, sources, reference);
  const { recordId, holdings, entries } = subject;
  const ids = [recordId].filter(isDefined);
  const [head] = await tables.heads(ids);
  const [record] = await showcase.store.records(ids);
  const body = record?.body;
  const winner = winningHolding(holdings, sources);
  const stored = await interpretHolding(tables, sources, winner);
  const above = await tables.rulings(await ancestorsOf(tables, head));
  const facts: Facts = {
    identifier: recordId,
    title: stored?.title ?? entries[0]?.title,
    state: stateOf(subject, head, winner),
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
    sets: record && body ? showcase.sets.specsOf(record) : [],
    formats: record && body ? record.formats : [],
  };
  return { ...facts, story: storyOf(facts) };
}
