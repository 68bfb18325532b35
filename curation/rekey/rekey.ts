import { setImmediate } from 'node:timers/promises';
import { SheafError } from '../../model/errors.js';
import { FIELDS, type Field } from '../../model/fields.js';
import { sha256 } from '../../model/hash.js';
import { partIdentifier, type Holding } from '../../model/holding.js';
import { counted, signedBy, type Signed } from '../../model/log.js';
import { isInForce, type Ruling } from '../../model/ruling.js';
import type { Source } from '../../model/source.js';
import { currentTime } from '../../model/time.js';
import type { IdentifierPair } from '../../publishing/holdings/rekey.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { Tables } from '../../store/backend.js';
import { viewsOf, type RulingView } from '../ruling-log.js';
import { Sources, withLeasedSource } from '../sources.js';
import { pairByField } from './by-field.js';
import { pairByTable, type PairTable } from './by-table.js';
import { keyedOf, type Doubt, type Pairing } from './pairing.js';

const PAIRS_AT_ONCE = 200;

export interface RekeyOrder extends Signed {
  source: string;
  /** One of these two. */
  by?: string;
  map?: PairTable;
  dryRun?: boolean;
  /** Fails with `CONFLICT` unless the pairs are still those of this `version`. */
  ifVersion?: string;
}

export interface Rekeying {
  source: string;
  /** Nothing was changed. */
  dryRun: boolean;
  /** Stands for the pairs. */
  version: string;
  /** `identifier` is ours, which the record keeps. */
  pairs: (IdentifierPair & { identifier: string })[];
  refused: Doubt[];
  /** In force on old records that have no successor. */
  rulingsLeft: RulingView[];
}

export interface RekeyControls {
  signal?: AbortSignal;
  /** Is shown the pairs before anything changes. False makes it a dry run. */
  confirm?: (plan: Rekeying) => Promise<boolean>;
}

const isField = (name: string): name is Field => FIELDS.some((field) => field === name);

function pair(tables: Tables, source: Source, { by, map }: RekeyOrder): Promise<Pairing> {
  if (map && by === undefined) return pairByTable(tables, source.id, map);
  if (map !== undefined || by === undefined) {
    throw new SheafError(
      'USAGE',
      'give either a field that old and new records share, or a table of pairs',
    );
  }
  if (isField(by)) return pairByField(tables, source, by);
  throw new SheafError('USAGE', `"${by}" is no field. The fields are: ${FIELDS.join(', ')}`);
}

async function rulingsLeft(
  tables: Tables,
  sourceId: number,
  { pairs, isOld }: Pairing,
): Promise<Ruling[]> {
  const successors = new Map(pairs.map(({ from, to }) => [from, to]));
  const stored = async (identifier: string): Promise<Holding | undefined> =>
    (await tables.holdings({ sourceId, identifiers: [identifier] }))[0];
  const isLeft = async (holding: Holding): Promise<boolean> => {
    const { part } = holding;
    const whole = part ? await stored(part.root) : holding;
    const to = whole && successors.get(whole.identifier);
    if (to === undefined) return !whole || isOld(keyedOf(whole));
    if (!part || (await stored(to))?.deleted !== false) return false;
    return (await stored(partIdentifier(to, part.key)))?.deleted !== false;
  };
  const inForce = (await tables.rulings()).filter((each) => isInForce(each, currentTime()));
  const left = new Set<string>();
  for (const holding of await tables.holdingsOf(inForce.map(({ recordId }) => recordId))) {
    if (holding.sourceId === sourceId && (await isLeft(holding))) left.add(holding.recordId);
  }
  return inForce.filter(({ recordId }) => left.has(recordId));
}

/** A finding aid is moved whole in one transaction, so it ends its batch. */
function* batchesOf(pairs: Pairing['pairs']): Generator<IdentifierPair[]> {
  let batch: IdentifierPair[] = [];
  for (const { from, to, old } of pairs) {
    batch.push({ from, to });
    if (batch.length < PAIRS_AT_ONCE && !old.hasParts) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

/** Follows a partner whose identifiers have changed: records keep ours, and their rulings. */
export function rekey(
  store: WriteStore,
  order: RekeyOrder,
  { signal, confirm }: RekeyControls = {},
): Promise<Rekeying> {
  const { tables } = store;
  return withLeasedSource(store, order.source, async (source) => {
    const pairing = await pair(tables, source, order);
    const pairs = pairing.pairs.map(({ from, to, old }) => ({
      from,
      to,
      identifier: old.recordId,
    }));
    const left = await rulingsLeft(tables, source.id, pairing);
    const plan: Rekeying = {
      source: source.name,
      dryRun: true,
      version: sha256(JSON.stringify(pairs)).slice(0, 12),
      pairs,
      refused: pairing.doubts,
      rulingsLeft: await viewsOf(tables, await Sources.of(tables), left),
    };
    if ((order.ifVersion ?? plan.version) !== plan.version) {
      throw new SheafError(
        'CONFLICT',
        'the pairs have changed since they were shown; look at them again',
      );
    }
    const isConfirmed = (await confirm?.(plan)) ?? true;
    if (order.dryRun === true || !isConfirmed) return plan;

    let done = 0;
    try {
      for (const batch of batchesOf(pairing.pairs)) {
        if (signal?.aborted) {
          throw new SheafError('INTERRUPTED', 'the rekey was stopped; run it again to finish it');
        }
        await store.rekey(source.id, batch);
        done += batch.length;
        // SQLite never yields by itself, and a signal must be heard between steps.
        await setImmediate();
      }
    } finally {
      const summary = `Followed ${counted(done, 'record')} to the partner's new identifiers`;
      const entry = { action: 'rekey', sourceId: source.id, summary } as const;
      if (done > 0) await store.log({ ...entry, ...signedBy(order) });
    }
    return { ...plan, dryRun: false };
  });
}
