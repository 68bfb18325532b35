import { SheafError } from '../model/errors.js';
import { isReturned } from '../model/holding.js';
import { distinct } from '../model/lists.js';
import type { Signed } from '../model/log.js';
import type { QuarantineEntry } from '../model/quarantine.js';
import { isInForce, type Ruling, type RulingKind } from '../model/ruling.js';
import { policyOf } from '../model/source.js';
import { currentTime, formatTime, parseTime, type Seconds } from '../model/time.js';
import { statementsIn } from '../publishing/rulings/make.js';
import type { WriteStore } from '../publishing/write-store.js';
import type { Tables } from '../store/backend.js';
import { findSubject, versionOf, type Reference, type Subject } from './find.js';
import { reoffer } from './quarantine/reoffer.js';
import { resolve } from './quarantine/resolve.js';
import { viewsOf, type RulingView } from './ruling-log.js';
import { Sources } from './sources.js';
import { canonicalStatement } from './statement.js';
import { interpretHolding, winningHolding } from './stored.js';

export type Decision =
  | { kind: 'takedown' | 'media-takedown' }
  | { kind: 'embargo'; until: string }
  | { kind: 'rights'; statement: string; ifVersion?: string };

export type Order = Reference & Signed;

export interface Ruled {
  /** The ruling that was made, or those that were lifted. */
  rulings: RulingView[];
  /** Whether the public sees the record now. */
  public: boolean;
  warnings: string[];
}

function endOfEmbargo(text: string): Seconds {
  const until = parseTime(text);
  if (until === undefined) {
    throw new SheafError(
      'USAGE',
      `"${text}" is not a date such as 2031-05-31, with the year first`,
    );
  }
  if (until > currentTime()) return until;
  throw new SheafError('USAGE', `an embargo must end in the future, not at ${formatTime(until)}`);
}

async function recordIdOf(store: WriteStore, { recordId, entries }: Subject): Promise<string> {
  if (recordId !== undefined) return recordId;
  const [entry] = entries;
  if (entry?.identifier === undefined) {
    throw new SheafError(
      'BAD_INPUT',
      'this entry has no identifier that a ruling could hold on to: correct it, or discard it',
    );
  }
  const { sourceId, identifier, provenance } = entry;
  return store.reserve({ sourceId, identifier, provenance });
}

/** What the partner asserts in its latest version, which may be the one in the quarantine. */
async function partnerSays(
  tables: Tables,
  sources: Sources,
  { holdings }: Subject,
  waiting: QuarantineEntry | undefined,
): Promise<string[] | undefined> {
  if (waiting) {
    const policy = policyOf(sources.numbered(waiting.sourceId).settings);
    for await (const entry of reoffer(tables, waiting, policy)) {
      if (entry.type === 'record') return statementsIn(entry.reading);
      const reading = entry.type === 'stored' && entry.interpretation.reading;
      if (reading) return statementsIn(reading);
    }
  }
  const stored = await interpretHolding(tables, sources, winningHolding(holdings, sources));
  return stored?.reading && statementsIn(stored.reading);
}

/** The ruling stands also when a run has the source, which keeps its entries from being released. */
async function release(store: WriteStore, entries: QuarantineEntry[]): Promise<string[]> {
  if (entries.length === 0) return [];
  const ids = entries.map(({ id }) => id);
  // The next harvest would publish a discarded entry under the statement, so it is released now.
  await store.setQuarantineStatus({ ids, status: 'discarded' }, 'open');
  try {
    const { warnings, error } = await resolve(store, { filter: { ids } });
    return error === undefined ? warnings : [...warnings, error];
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    return [
      `it stays in the quarantine until the next reprocess or harvest publishes it: ${error.message}`,
    ];
  }
}

/** What comes of a version that a statement alone cannot release. */
function outlookFor({ id, status, faults }: QuarantineEntry): string {
  const why = faults.filter(({ cause }) => cause !== 'rights').map(({ message }) => message);
  return `the ${status === 'open' ? 'refused' : 'discarded'} version (entry ${id}) is not released: ${why.join('; ')}. Once the partner or a curator corrects that, it is published under this statement`;
}

async function report(
  tables: Tables,
  sources: Sources,
  rulings: Ruling[],
  warnings: string[] = [],
): Promise<Ruled> {
  const [head] = await tables.heads(rulings.map(({ recordId }) => recordId));
  const views = await viewsOf(tables, sources, rulings);
  return { rulings: views, public: head?.deleted === false, warnings };
}

/** Makes a lasting ruling. A statement also releases a record that waits for one. */
export async function rule(store: WriteStore, order: Order & Decision): Promise<Ruled> {
  const { tables } = store;
  const { kind, reason = '', author } = order;
  const until = order.kind === 'embargo' ? endOfEmbargo(order.until) : undefined;
  const statement = order.kind === 'rights' ? canonicalStatement(order.statement) : undefined;
  const sources = await Sources.of(tables);
  const subject = await findSubject(tables, sources, order);
  if (order.kind === 'rights' && (order.ifVersion ?? versionOf(subject)) !== versionOf(subject)) {
    throw new SheafError(
      'CONFLICT',
      'nothing was done: the record has changed since you saw it. Look at it again',
    );
  }
  const refused = subject.entries.filter(
    ({ status }) => kind === 'rights' && (status === 'open' || status === 'discarded'),
  );
  const waiting = refused.filter(({ faults }) => faults[0].cause === 'rights');
  const partnerSaid =
    kind === 'rights' ? await partnerSays(tables, sources, subject, waiting[0]) : undefined;
  const recordId = await recordIdOf(store, subject);
  const ruling = await store.rule({
    recordId,
    kind,
    reason,
    author,
    until,
    statement,
    partnerSaid,
  });
  const outlooks = refused.filter((entry) => !waiting.includes(entry)).map(outlookFor);
  return report(tables, sources, [ruling], [...(await release(store, waiting)), ...outlooks]);
}

interface Lifting extends Order {
  /** The id of the ruling, so that one which has taken its place is not lifted instead. */
  ruling?: number;
  /** In order of preference: only the first that is in force is lifted. */
  kinds?: RulingKind[];
}

function rulingNumbered(log: Ruling[], id: number, kinds: RulingKind[] | undefined): Ruling {
  const ruling = log.find((each) => each.id === id && (kinds?.includes(each.kind) ?? true));
  if (ruling) return ruling;
  throw new SheafError(
    'NOT_FOUND',
    `the record has no ${kinds?.[0] ? `${kinds[0]} ` : ''}ruling ${id}`,
  );
}

function rulingsOfKind(log: Ruling[], { holdings }: Subject, order: Lifting): Ruling[] {
  const inForce = log.filter((ruling) => isInForce(ruling, currentTime()));
  const present = distinct(inForce.map(({ kind }) => kind));
  if (!order.kinds && present.length > 1) {
    throw new SheafError(
      'USAGE',
      `several rulings are in force; name one of: ${present.join(', ')}`,
    );
  }
  const kind = (order.kinds ?? present).find((each) => present.includes(each));
  if (kind === undefined) {
    const others = present.length > 0 ? `; it has: ${present.join(', ')}` : '';
    const above = holdings.some(({ part }) => part)
      ? '. One on a unit above it must be lifted there'
      : '';
    const wanted = order.kinds?.[0] ? `${order.kinds[0]} ruling` : 'ruling';
    throw new SheafError('NOT_FOUND', `the record has no ${wanted} in force${others}${above}`);
  }
  // Records that turned out to be one may each have brought a ruling of this kind.
  return inForce.filter((each) => each.kind === kind);
}

/** Ends a ruling. A record that only a lifted statement kept public returns to the quarantine. */
export async function lift(store: WriteStore, order: Lifting): Promise<Ruled> {
  const { tables } = store;
  const sources = await Sources.of(tables);
  const subject = await findSubject(tables, sources, order);
  const log = await tables.rulings(subject.recordId === undefined ? [] : [subject.recordId]);
  const chosen =
    order.ruling === undefined
      ? rulingsOfKind(log, subject, order)
      : [rulingNumbered(log, order.ruling, order.kinds)];
  const lifted: Ruling[] = [];
  for (const ruling of chosen)
    lifted.push(await store.lift(ruling, order.reason ?? '', order.author));
  const { holdings } = await findSubject(tables, sources, order);
  const hasReturned =
    holdings.filter(isReturned).length > subject.holdings.filter(isReturned).length;
  const warning =
    'what the partner sent has no recognised rights statement, so it is back in the quarantine';
  return report(tables, sources, lifted, hasReturned ? [warning] : []);
}
