import type { Holding } from '../model/holding.js';
import { distinct, groupBy, slicesOf } from '../model/lists.js';
import { isInForce, type Ruling, type RulingKind } from '../model/ruling.js';
import { currentTime, formatTime, type Seconds } from '../model/time.js';
import { statementsIn } from '../publishing/rulings/make.js';
import type { Tables } from '../store/backend.js';
import { findSubject } from './find.js';
import { Sources } from './sources.js';
import { interpretHolding, winningHolding } from './stored.js';

/** The partner has changed what it asserts since we ruled, and does not agree with us. */
interface RightsConflict {
  partnerSaid: string[];
  partnerSays: string[];
}

export interface RulingView {
  id: number;
  /** Ours, without a namespace. */
  identifier: string;
  source?: string;
  sourceIdentifier?: string;
  kind: RulingKind;
  reason: string;
  author?: string;
  madeAt: string;
  until?: string;
  statement?: string;
  inForce: boolean;
  liftedAt?: string;
  liftReason?: string;
  liftedBy?: string;
  conflict?: RightsConflict;
}

export interface RulingFilter {
  identifier?: string;
  source?: string;
  inForce?: boolean;
  conflicts?: boolean;
}

const timeOf = (time: Seconds | undefined): string | undefined =>
  time === undefined ? undefined : formatTime(time);

async function conflictOf(
  tables: Tables,
  sources: Sources,
  { partnerSaid, statement }: Ruling,
  winner: Holding | undefined,
): Promise<RightsConflict | undefined> {
  const stored = partnerSaid && (await interpretHolding(tables, sources, winner));
  if (!partnerSaid || !stored?.reading) return undefined;
  const partnerSays = statementsIn(stored.reading);
  const isKnown = [String(partnerSaid), statement].includes(String(partnerSays));
  return isKnown ? undefined : { partnerSaid, partnerSays };
}

export async function viewsOf(
  tables: Tables,
  sources: Sources,
  rulings: readonly Ruling[],
): Promise<RulingView[]> {
  const now = currentTime();
  const ids = distinct(rulings.map(({ recordId }) => recordId));
  const byRecord = groupBy(await tables.holdingsOf(ids), ({ recordId }) => recordId);
  const views: RulingView[] = [];
  for (const ruling of rulings) {
    const { id, recordId, kind, reason, author, statement, liftReason, liftedBy } = ruling;
    const holdings = byRecord.get(recordId) ?? [];
    const holding = winningHolding(holdings, sources) ?? holdings[0];
    const inForce = isInForce(ruling, now);
    views.push({
      id,
      identifier: recordId,
      source: holding && sources.numbered(holding.sourceId).name,
      sourceIdentifier: holding?.identifier,
      kind,
      reason,
      author,
      madeAt: formatTime(ruling.madeAt),
      until: timeOf(ruling.until),
      statement,
      inForce,
      liftedAt: timeOf(ruling.liftedAt),
      liftReason,
      liftedBy,
      conflict: inForce ? await conflictOf(tables, sources, ruling, holding) : undefined,
    });
  }
  return views;
}

const STEP = 100;

/** Newest first, from the one before `before`. */
export async function* listRulings(
  tables: Tables,
  { identifier, source, inForce, conflicts }: RulingFilter,
  before = Infinity,
): AsyncGenerator<RulingView> {
  const sources = await Sources.of(tables);
  const name = source === undefined ? undefined : sources.named(source).name;
  const subject =
    identifier === undefined
      ? undefined
      : await findSubject(tables, sources, { identifier, source });
  const log = await tables.rulings(subject && (subject.recordId ? [subject.recordId] : []));
  const rulings = log.filter(({ id }) => id < before).reverse();
  for (const some of slicesOf(rulings, STEP)) {
    for (const view of await viewsOf(tables, sources, some)) {
      if (!subject && name !== undefined && view.source !== name) continue;
      if ((inForce ?? view.inForce) !== view.inForce) continue;
      if (!conflicts || view.conflict) yield view;
    }
  }
}
