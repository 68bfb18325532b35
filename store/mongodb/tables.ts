import type { Document, FindOptions } from 'mongodb';
import { fingerprint } from '../../model/hash.js';
import { holdingKeyOf, type Holding, type HoldingKey } from '../../model/holding.js';
import type { KeptRun } from '../../model/kept-run.js';
import { compareText } from '../../model/lists.js';
import type { LogEntry } from '../../model/log.js';
import type { QuarantineEntry } from '../../model/quarantine.js';
import type { Ruling } from '../../model/ruling.js';
import type { Run } from '../../model/run.js';
import type { Source } from '../../model/source.js';
import type { Seconds } from '../../model/time.js';
import { MENTIONS_STEP } from '../backend.js';
import type * as Backend from '../backend.js';
import { upgradeEntry, upgradeHolding, upgradeSource } from '../version-1.js';
import { contentsOf, NO_SEARCH, recordNumbers, textOf } from './contents.js';
import { keptRunsOf } from './kept-runs.js';
import { holdingsThatMention } from './mentions.js';
import { bodiesOf } from './outputs.js';
import { lookup, oneOf, parse, type HoldingRow, type Rows, type State } from './schema.js';
import type { Read, Session } from './session.js';

/** A collision only loads a holding that is then passed over. */
export const originHash = (key: string): string => fingerprint(key).slice(0, 12);

export const holdingOf = (row: HoldingRow): Holding =>
  upgradeHolding({ ...parse<Holding>(row), seen: row.seen });

const given = <Value, Condition>(
  value: Value | undefined,
  condition: (value: Value) => Condition,
): Condition | undefined => (value === undefined ? undefined : condition(value));

/** The number of each of these holdings, in order; undefined for one that is not stored. */
export async function holdingNumbers(
  session: Session,
  keys: readonly HoldingKey[],
): Promise<(number | undefined)[]> {
  if (keys.length === 0) return [];
  const found = await session.fields<HoldingRow>(
    'holdings',
    {
      identifier: oneOf(keys.map(({ identifier }) => identifier)),
      source: { $in: [...new Set(keys.map(({ sourceId }) => sourceId))] },
    },
    { projection: { identifier: 1, source: 1 }, hint: 'identifier' },
  );
  const numbers = new Map(
    found.map((row) => [holdingKeyOf({ ...row, sourceId: row.source }), row._id]),
  );
  return keys.map(({ sourceId, identifier }) =>
    numbers.get(holdingKeyOf({ sourceId, identifier: lookup(identifier) })),
  );
}

async function holdingSelection(
  session: Session,
  query: Backend.HoldingQuery,
): Promise<{ filter: Document; hint: string }> {
  const { sourceId, identifiers, root, after } = query;
  const filter: Document = {
    source: sourceId,
    identifier: given(identifiers, oneOf),
    root: root === null ? { $exists: false } : given(root, lookup),
    edition: given(query.otherThanDigest, (digest) => ({ $nin: [digest, null] })),
    seen: given(query.notSeenIn ?? query.seenBefore, () => ({
      $ne: query.notSeenIn,
      $lt: query.seenBefore,
    })),
    deleted: given(query.live, () => false),
    skipped: given(query.unskipped, () => ({ $ne: true })),
  };
  if (after !== undefined) {
    const [last] = await holdingNumbers(session, [{ sourceId: sourceId ?? 0, identifier: after }]);
    filter._id = { $gt: last ?? Infinity };
  }
  if (identifiers) return { filter, hint: 'identifier' };
  if (typeof root === 'string') return { filter, hint: 'root' };
  return { filter, hint: sourceId === undefined ? '_id_' : 'source' };
}

function quarantineFilter(query: Backend.QuarantineQuery): Document {
  const { ids, after } = query;
  return {
    _id: given(ids ?? after, () => ({ $in: ids, $gt: after })),
    source: query.sourceId,
    identifier: given(query.identifier, lookup),
    cause: query.cause,
    status: query.status,
    revision: given(query.revision, ($gt) => ({ $not: { $gt } })),
    seen: given(query.notSeenIn, (pass) => ({ $ne: pass })),
  };
}

/** MongoDB takes a limit of 32 bits, and takes zero for none. */
const limited = (limit: number | undefined): FindOptions => ({
  limit: given(limit, (most) => Math.min(most, 2 ** 31 - 1)),
});

export class MongoTables implements Backend.Tables {
  constructor(private readonly read: Read) {}

  private async values<Value>(
    name: keyof Rows,
    filter: Document,
    options: FindOptions = {},
  ): Promise<Value[]> {
    if (options.limit === 0) return [];
    const rows = await this.read((session) => session.rows(name, filter, options));
    return rows.map((row) => parse<Value>(row));
  }

  private counted<Group>(name: keyof Rows, filter: Document, by: Document): Promise<Group[]> {
    const stages = [
      { $match: filter },
      { $group: { _id: by, count: { $sum: 1 } } },
      { $sort: { _id: 1 } },
      { $replaceWith: { $mergeObjects: ['$_id', { count: '$count' }] } },
    ];
    return this.read((session) => session.aggregate<Group & Document>(name, stages));
  }

  private async holdingsWhere(field: string, values: Document): Promise<Holding[]> {
    const rows = await this.read((each) =>
      each.rows('holdings', { [field]: values }, { hint: field }),
    );
    return rows.map(holdingOf);
  }

  private headsWhere(
    field: string,
    values: unknown,
    limit?: number,
  ): Promise<Backend.RecordHead[]> {
    return this.values('records', { [field]: values }, { ...NO_SEARCH, hint: field, limit });
  }

  protected state(): Promise<State> {
    return this.read((session) => session.state());
  }

  async settings(): Promise<Backend.StoreSettings> {
    return (await this.state()).settings;
  }

  async sources(): Promise<Source[]> {
    const sources = await this.values<Source>('sources', {});
    return sources.map(upgradeSource).sort((a, b) => compareText(a.name, b.name));
  }

  async holdings(query: Backend.HoldingQuery): Promise<Holding[]> {
    if (query.limit === 0) return [];
    return this.read(async (session) => {
      const { filter, hint } = await holdingSelection(session, query);
      const options = { hint, sort: { _id: 1 as const }, ...limited(query.limit) };
      return (await session.rows('holdings', filter, options)).map(holdingOf);
    });
  }

  countHoldings(query: Backend.HoldingQuery): Promise<number> {
    return this.read(async (session) => {
      const { filter, hint } = await holdingSelection(session, query);
      return session.count('holdings', filter, { hint });
    });
  }

  holdingsOf(recordIds: readonly string[]): Promise<Holding[]> {
    return this.holdingsWhere('record', oneOf(recordIds));
  }

  holdingsByOrigin(keys: readonly string[]): Promise<Holding[]> {
    return this.holdingsWhere('origins', { $in: keys.map(originHash) });
  }

  originals(keys: readonly HoldingKey[]): Promise<(string | undefined)[]> {
    return this.read(async (session) => {
      const rows = await contentsOf(session, 'original', await holdingNumbers(session, keys));
      return rows.map((row) => row && textOf(row));
    });
  }

  mentions(text: string, after: number): Promise<Backend.Mentions> {
    const end = after + MENTIONS_STEP;
    return this.read(async (session) => {
      const $in = await holdingsThatMention(session, text, after, end);
      const rows = await session.rows('holdings', { _id: { $in } });
      const { holdings: last = 0 } = (await session.state()).last;
      return { holdings: rows.map(holdingOf), next: end < last ? end : undefined };
    });
  }

  heads(recordIds: readonly string[]): Promise<Backend.RecordHead[]> {
    return this.headsWhere('id', oneOf(recordIds));
  }

  bodies(recordIds: readonly string[]): Promise<(string | undefined)[]> {
    return this.read(async (session) => bodiesOf(session, await recordNumbers(session, recordIds)));
  }

  async childIds(parentIds: readonly string[]): Promise<string[]> {
    return (await this.headsWhere('parent', oneOf(parentIds))).map(({ id }) => id);
  }

  /** The next holdings of a source whose records are all due. */
  protected swept(
    { source, after }: State['sweeps'][number],
    limit: number,
  ): Promise<HoldingRow[]> {
    const options = { hint: 'source', sort: { _id: 1 as const }, limit };
    return this.read((session) =>
      session.rows('holdings', { source, _id: { $gt: after } }, options),
    );
  }

  async dueIds(
    now: Seconds,
    outdated: readonly Backend.NumberRange[],
    limit: number,
  ): Promise<string[]> {
    let due = await this.headsWhere('nextChange', { $lte: now }, limit);
    if (due.length === 0) {
      const $or = outdated.map(([$gte, $lt]) => ({ renderer: { $gte, $lt } }));
      due = await this.values('records', { $or }, { ...NO_SEARCH, hint: 'renderer', limit });
    }
    if (due.length > 0) return due.map(({ id }) => id);
    for (const sweep of (await this.state()).sweeps) {
      const rows = await this.swept(sweep, limit);
      if (rows.length > 0) return rows.map((row) => holdingOf(row).recordId);
    }
    return [];
  }

  rulings(recordIds?: readonly string[]): Promise<Ruling[]> {
    const options = { sort: { _id: 1 as const }, hint: recordIds ? 'record' : '_id_' };
    return this.values('rulings', { record: given(recordIds, oneOf) }, options);
  }

  log({ sourceId, before, limit }: Backend.LogQuery): Promise<LogEntry[]> {
    const filter = { source: sourceId, _id: given(before, ($lt) => ({ $lt })) };
    return this.values('log', filter, { sort: { _id: -1 }, ...limited(limit) });
  }

  async quarantine(query: Backend.QuarantineQuery): Promise<QuarantineEntry[]> {
    const options = { sort: { _id: 1 as const }, ...limited(query.limit) };
    const filter = quarantineFilter(query);
    return (await this.values<QuarantineEntry>('quarantine', filter, options)).map(upgradeEntry);
  }

  quarantineGroups(query: Backend.QuarantineQuery): Promise<Backend.QuarantineGroup[]> {
    const by = { sourceId: '$source', cause: '$cause' };
    return this.counted('quarantine', quarantineFilter(query), by);
  }

  runs({ id, sourceId, statuses, limit }: Backend.RunQuery): Promise<Run[]> {
    const filter = { _id: id, source: sourceId, status: given(statuses, ($in) => ({ $in })) };
    return this.values('runs', filter, { sort: { _id: -1 }, ...limited(limit) });
  }

  keptRuns(sourceId: number, id?: number): Promise<KeptRun[]> {
    return keptRunsOf(this.read, sourceId, id);
  }

  runTallies(): Promise<Backend.RunTally[]> {
    return this.counted('runs', {}, { sourceId: '$source', status: '$status' });
  }
}
