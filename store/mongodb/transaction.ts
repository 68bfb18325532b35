import { holdingKeyOf, originKeys, type Holding, type HoldingKey } from '../../model/holding.js';
import type { KeptRun, RunStep } from '../../model/kept-run.js';
import { distinct, isDefined } from '../../model/lists.js';
import type { LogEntry } from '../../model/log.js';
import type { QuarantineEntry } from '../../model/quarantine.js';
import type { Rendering, StoredPart } from '../../model/record.js';
import type { Ruling } from '../../model/ruling.js';
import type { Run } from '../../model/run.js';
import type { Source } from '../../model/source.js';
import type { Seconds } from '../../model/time.js';
import type * as Backend from '../backend.js';
import { pack } from '../compression/packed.js';
import { contentsOf, recordNumbers } from './contents.js';
import { addEarlierParts, removeEarlierParts } from './earlier-parts.js';
import { keptRunId, runStepId } from './kept-runs.js';
import { renderingsIn } from './outputs.js';
import { putRecords } from './put-records.js';
import { COLLECTIONS, contentId, FORMAT_VERSION, lookup, oneOf, parse } from './schema.js';
import type { ContentRow, HoldingRow, Numbered, Row, Rows, State } from './schema.js';
import type { Vocabulary } from './search/vocabulary.js';
import type { Put, Session } from './session.js';
import { holdingNumbers, holdingOf, MongoTables, originHash } from './tables.js';

const CLEARED_AT_ONCE = 500;

function holdingRow(_id: number, holding: Holding): HoldingRow {
  return {
    _id,
    source: holding.sourceId,
    identifier: lookup(holding.identifier),
    record: lookup(holding.recordId),
    deleted: holding.deleted,
    skipped: holding.isSkipped,
    seen: holding.seen,
    root: holding.part && lookup(holding.part.root),
    edition: holding.componentsDigest,
    origins: originKeys(holding).map(originHash),
    data: JSON.stringify(holding),
  };
}

export class MongoTransaction extends MongoTables implements Backend.Transaction {
  /** It records that a run or a copy has reached its end. */
  endsLoad = false;
  private readonly stateAtStart: string;
  // Each request has a fixed cost, and a batch would ask for these twice.
  private storedSources: Source[] | undefined;
  private readonly absentHoldings = new Set<string>();

  constructor(
    readonly session: Session,
    /** Changed in memory, and saved by `finish`. */
    private readonly current: State,
    readonly now: Seconds,
    private readonly vocabulary: Vocabulary,
  ) {
    super((work) => work(session));
    this.stateAtStart = JSON.stringify(current);
    session.mayHavePieces = current.hasPieces ?? true;
    // An older store is read as it is. From the first write on, older releases must refuse it.
    current.version = Math.max(current.version, FORMAT_VERSION);
  }

  async finish(): Promise<void> {
    this.current.hasPieces = this.session.mayHavePieces;
    if (JSON.stringify(this.current) === this.stateAtStart) return;
    const { version, settings, last, words, hasPieces, sweeps } = this.current;
    const update = { $set: { version, settings, last, words, hasPieces, sweeps } };
    await this.session.write('state', [{ updateOne: { filter: {}, update } }]);
  }

  protected override async state(): Promise<State> {
    return this.current;
  }

  override async sources(): Promise<Source[]> {
    return structuredClone((this.storedSources ??= await super.sources()));
  }

  override async holdings(query: Backend.HoldingQuery): Promise<Holding[]> {
    const found = await super.holdings(query);
    const { sourceId, identifiers, ...conditions } = query;
    if (sourceId !== undefined && identifiers && Object.keys(conditions).length === 0) {
      for (const identifier of identifiers) {
        this.absentHoldings.add(holdingKeyOf({ sourceId, identifier }));
      }
      for (const holding of found) this.absentHoldings.delete(holdingKeyOf(holding));
    }
    return found;
  }

  /** A number that a copy brings is never given out again. */
  private number(name: Numbered, given?: number): number {
    const last = this.current.last[name] ?? 0;
    this.current.last[name] = Math.max(last, given ?? last + 1);
    return given ?? last + 1;
  }

  private async save<
    Name extends 'sources' | 'rulings' | 'log' | 'runs',
    Value extends { id?: number },
  >(
    name: Name,
    value: Value,
    fields: Omit<Rows[Name], keyof Row>,
  ): Promise<Value & { id: number }> {
    const saved = { ...value, id: this.number(name, value.id) };
    const row = { ...fields, _id: saved.id, data: JSON.stringify(saved) } as Rows[Name];
    await this.session.put(name, [{ row, mode: 'replace' }]);
    return saved;
  }

  async putSettings(settings: Backend.StoreSettings): Promise<void> {
    this.endsLoad ||= this.current.settings.incomplete && !settings.incomplete;
    this.current.settings = settings;
  }

  putSource(source: Backend.Unsaved<Source>): Promise<Source> {
    this.storedSources = undefined;
    return this.save('sources', source, { name: JSON.stringify(source.name) });
  }

  putRuling(ruling: Backend.Unsaved<Ruling>): Promise<Ruling> {
    return this.save('rulings', ruling, { record: lookup(ruling.recordId) });
  }

  async putLogEntry(entry: Backend.Unsaved<LogEntry>): Promise<void> {
    await this.save('log', entry, { source: entry.sourceId });
  }

  putRun(run: Backend.Unsaved<Run>): Promise<Run> {
    const hasEnded = run.status === 'complete' || run.status === 'partial';
    this.endsLoad ||= hasEnded && !this.current.settings.incomplete;
    return this.save('runs', run, { source: run.sourceId, status: run.status });
  }

  private putContent(_id: string, value: KeptRun | RunStep): Promise<void> {
    const row = { _id, data: JSON.stringify(value) };
    return this.session.put('contents', [{ row, mode: 'replace' }]);
  }

  putKeptRun(run: KeptRun): Promise<void> {
    return this.putContent(keptRunId(run.sourceId, run.id), run);
  }

  removeKeptRun({ sourceId, id }: KeptRun): Promise<void> {
    return this.session.remove('contents', [keptRunId(sourceId, id)]);
  }

  async runStep(runId: number, number: number): Promise<RunStep | undefined> {
    const [row] = await this.session.rows('contents', { _id: runStepId(runId, number) });
    return row && parse<RunStep>(row);
  }

  putRunStep(step: RunStep): Promise<void> {
    return this.putContent(runStepId(step.runId, step.number), step);
  }

  removeRunSteps(runId: number, numbers: readonly number[]): Promise<void> {
    const ids = numbers.map((number) => runStepId(runId, number));
    return this.session.remove('contents', ids);
  }

  async putHoldings(changes: readonly Backend.HoldingChange[]): Promise<void> {
    const { session } = this;
    const keys = changes.map(({ holding }) => holding);
    const areAllNew = keys.every((key) => this.absentHoldings.has(holdingKeyOf(key)));
    const numbers = areAllNew ? [] : await holdingNumbers(session, keys);
    this.absentHoldings.clear();
    const holdings: Put<HoldingRow>[] = [];
    const originals: Put<ContentRow>[] = [];
    const dropped: string[] = [];
    for (const [at, { holding, original, encoded }] of changes.entries()) {
      const mode = numbers[at] === undefined ? 'insert' : 'replace';
      const seq = this.number('holdings', numbers[at]);
      const _id = contentId('original', seq);
      holdings.push({ row: holdingRow(seq, holding), mode });
      if (original !== undefined) {
        const data = Buffer.from(encoded?.original ?? pack(original));
        originals.push({ row: { _id, data }, mode });
      } else if (!holding.reader && mode === 'replace') dropped.push(_id);
    }
    await session.put('holdings', holdings);
    await session.put('contents', originals);
    await session.remove('contents', dropped);
  }

  async markSeen(keys: readonly HoldingKey[], seen: number): Promise<void> {
    const $in = (await holdingNumbers(this.session, keys)).filter(isDefined);
    if ($in.length === 0) return;
    const updateMany = { filter: { _id: { $in } as never }, update: { $set: { seen } } };
    await this.session.write('holdings', [{ updateMany }]);
  }

  async removeHoldings(keys: readonly HoldingKey[]): Promise<void> {
    const numbers = (await holdingNumbers(this.session, keys)).filter(isDefined);
    await this.session.remove(
      'contents',
      numbers.map((seq) => contentId('original', seq)),
    );
    await this.session.remove('holdings', numbers);
  }

  async putRecords(changes: readonly Backend.RecordChange[]): Promise<void> {
    const { session, current } = this;
    const indexed = await putRecords(session, changes, () => this.number('records'));
    current.words = await this.vocabulary.add(session, indexed, current.words ?? 0);
  }

  async fragments(recordIds: readonly string[]): Promise<(Backend.Fragment | undefined)[]> {
    const seqs = await recordNumbers(this.session, recordIds);
    const rows = await contentsOf(this.session, 'fragment', seqs);
    return rows.map((row) => row && parse<Backend.Fragment>(row));
  }

  async rendering(recordId: string, prefix: string): Promise<Rendering | undefined> {
    const seqs = await recordNumbers(this.session, [recordId]);
    return renderingsIn(await contentsOf(this.session, prefix, seqs))[0];
  }

  addEarlierParts(rootId: string, parts: readonly StoredPart[]): Promise<void> {
    return addEarlierParts(this.session, rootId, parts);
  }

  removeEarlierParts(rootId: string): Promise<void> {
    return removeEarlierParts(this.session, rootId);
  }

  /** A source can have more records than one transaction may change, so `dueIds` marks them in steps. */
  async markDue(source: number): Promise<void> {
    const others = this.current.sweeps.filter((sweep) => sweep.source !== source);
    this.current.sweeps = [...others, { source, after: 0 }];
  }

  override async dueIds(
    now: Seconds,
    outdated: readonly Backend.NumberRange[],
    limit: number,
  ): Promise<string[]> {
    const { sweeps } = this.current;
    for (let sweep = sweeps[0]; sweep; sweep = sweeps[0]) {
      const rows = await this.swept(sweep, limit);
      sweep.after = rows.at(-1)?._id ?? sweep.after;
      const filter = { id: oneOf(rows.map((row) => holdingOf(row).recordId)) };
      const update = { $set: { nextChange: 0 } };
      await this.session.write('records', [{ updateMany: { filter, update } }]);
      if (rows.length === limit) break;
      sweeps.shift();
    }
    return super.dueIds(now, outdated, limit);
  }

  async putQuarantine(entries: readonly QuarantineEntry[]): Promise<void> {
    const rows = distinct(entries.toReversed(), ({ id }) => id).map((entry) => ({
      _id: entry.id,
      source: entry.sourceId,
      identifier: entry.identifier === undefined ? undefined : lookup(entry.identifier),
      cause: entry.faults[0].cause,
      status: entry.status,
      seen: entry.seen,
      revision: entry.revision,
      data: JSON.stringify(entry),
    }));
    await this.session.put(
      'quarantine',
      rows.map((row) => ({ row, mode: 'replace' })),
    );
  }

  removeQuarantine(ids: readonly string[]): Promise<void> {
    return this.session.remove('quarantine', ids);
  }

  /** One step of emptying the store. False when nothing was left. */
  async clearSome(): Promise<boolean> {
    for (const name of COLLECTIONS.filter((each) => each !== 'state' && each !== 'claims')) {
      const options = { projection: { _id: 1 }, limit: CLEARED_AT_ONCE };
      const found = await this.session.fields<{ _id: unknown }>(name, {}, options);
      await this.session.removeWhere(
        name,
        '_id',
        found.map(({ _id }) => _id),
      );
      if (found.length > 0) return true;
    }
    Object.assign(this.current, { last: {}, words: 0, sweeps: [] });
    return false;
  }
}
