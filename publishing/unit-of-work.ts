import { interpret, type Interpretation } from '../formats/interpret.js';
import { storedOriginal } from '../formats/original.js';
import { SheafError } from '../model/errors.js';
import { originKeys, type Holding, type HoldingKey } from '../model/holding.js';
import type { Merge } from '../model/kept-run.js';
import { distinct, gather, groupBy, isDefined } from '../model/lists.js';
import { publicUrl } from '../model/public-url.js';
import type { QuarantineEntry } from '../model/quarantine.js';
import type { Ruling } from '../model/ruling.js';
import { policyOf, type Policy, type Source, type SourceSettings } from '../model/source.js';
import type { HoldingChange, Transaction } from '../store/backend.js';
import type { PublishedAhead } from './batch.js';
import { HoldingIndex } from './holdings/holding-index.js';
import { HoldingMap } from './holdings/holding-map.js';
import { policyDigestOf } from './policy-digest.js';

/** A holding as it is stored, and what takes its place. */
export interface Replacement {
  before: Holding | undefined;
  after: Holding | undefined;
  /** These two belong to `before`, and are present if they had been loaded. */
  original: string | undefined;
  interpretation: Interpretation | undefined;
}

/** Is told what a run changes, so that it can be undone. See `undo/recorder.ts`. */
export interface Recorder {
  holdingsReplaced(work: UnitOfWork, replacements: Replacement[]): Promise<void>;
  entryReplaced(id: string, before?: QuarantineEntry, after?: QuarantineEntry): Promise<void>;
  merged(merge: Omit<Merge, 'at'>): Promise<void>;
  /** A record's output has changed although its content came as it was. `bodies` are JSON. */
  outputChanged(
    identifier: string,
    bodies: [before: string | undefined, after: string | undefined],
    isReinterpreted: boolean,
  ): Promise<void>;
  /** The gate has refused the new version of a stored record. */
  updateRefused(): void;
}

/** A dry run has the same settings for all its batches, and so works out their digest once. */
const policies = new WeakMap<SourceSettings, Policy>();

/**
 * One transaction's view of holdings and rulings. They are loaded in bulk, changed in memory and
 * written in bulk, so a batch costs a few round trips to the database however long it is.
 */
export class UnitOfWork {
  /** By the holding's very object, so that it does not outlast a change to that. */
  readonly publishedAhead = new Map<Holding, PublishedAhead>();
  private readonly index = new HoldingIndex();
  private readonly rulingsByRecord = new Map<string, Ruling[]>();
  private readonly originals = new HoldingMap<string | undefined>();
  private readonly interpretations = new HoldingMap<Interpretation>();
  private readonly changed = new HoldingMap<HoldingChange>();
  private readonly removed = new HoldingMap<HoldingKey>();
  private readonly replacements = new HoldingMap<Replacement>();
  private readonly aliases = new Map<string, string[]>();
  private readonly drafts = new Set<number>();

  private constructor(
    readonly tx: Transaction,
    private readonly sources: Source[],
    readonly recorder?: Recorder,
  ) {
    for (const { id, settings, formerUrls, isDraft } of sources) {
      if (isDraft) this.drafts.add(id);
      if (isDraft ?? formerUrls.length === 0) continue;
      const urls = [settings.url, ...formerUrls].filter(isDefined).map(publicUrl);
      for (const url of urls) this.aliases.set(url, [...(this.aliases.get(url) ?? []), ...urls]);
    }
  }

  static async open(tx: Transaction, recorder?: Recorder): Promise<UnitOfWork> {
    return new UnitOfWork(tx, await tx.sources(), recorder);
  }

  /** The same transaction with nothing loaded, so that long work stays in flat memory. */
  emptied(): UnitOfWork {
    return new UnitOfWork(this.tx, this.sources, this.recorder);
  }

  source(id: number): Source {
    const source = this.sources.find((each) => each.id === id);
    if (!source) throw new SheafError('NOT_FOUND', `the store has no source number ${id}`);
    return source;
  }

  isDraft(sourceId: number): boolean {
    return this.drafts.has(sourceId);
  }

  policy(sourceId: number): Policy {
    const { settings } = this.source(sourceId);
    let policy = policies.get(settings);
    if (!policy) policies.set(settings, (policy = policyOf(settings)));
    return policy;
  }

  policyDigest({ sourceId, reader = '' }: Pick<Holding, 'sourceId' | 'reader'>): string {
    return policyDigestOf(reader, this.policy(sourceId));
  }

  originsOf(sent: Pick<Holding, 'provenance' | 'part'>): string[] {
    return originKeys(sent, (url) => this.aliases.get(url) ?? [url]);
  }

  async loadHoldings(keys: readonly HoldingKey[]): Promise<void> {
    const missing = keys.filter((key) => !this.index.knows(key));
    for (const [sourceId, group] of groupBy(missing, (key) => key.sourceId)) {
      const identifiers = distinct(group.map((key) => key.identifier));
      this.adopt(await this.tx.holdings({ sourceId, identifiers }));
    }
    for (const key of missing) if (!this.index.knows(key)) this.index.set(key, undefined);
  }

  async loadOrigins(keys: readonly string[]): Promise<void> {
    if (keys.length > 0) this.adopt(await this.tx.holdingsByOrigin(distinct(keys)));
  }

  /** Loads all the holdings and rulings of these records. */
  async loadRecords(recordIds: Iterable<string>): Promise<void> {
    const missing = distinct(recordIds).filter((id) => !this.rulingsByRecord.has(id));
    if (missing.length === 0) return;
    this.adopt(await this.tx.holdingsOf(missing));
    const rulings = groupBy(await this.tx.rulings(missing), (ruling) => ruling.recordId);
    for (const id of missing) this.rulingsByRecord.set(id, rulings.get(id) ?? []);
  }

  async loadOriginals(holdings: readonly Holding[]): Promise<void> {
    const missing = holdings.filter((each) => each.reader && !this.originals.has(each));
    const texts = missing.length > 0 ? await this.tx.originals(missing) : [];
    missing.forEach((holding, index) => this.originals.set(holding, texts[index]));
  }

  /** Takes in holdings as stored. What this unit of work has changed stays changed. */
  adopt(holdings: readonly Holding[]): void {
    for (const holding of holdings)
      if (!this.index.knows(holding)) this.index.set(holding, holding);
  }

  holding(key: HoldingKey): Holding | undefined {
    return this.index.get(key);
  }

  holdingsOf(recordId: string): Holding[] {
    return this.index.ofRecord(recordId);
  }

  copiesOf(recordId: string): Holding[] {
    return this.index.copiesOf(recordId);
  }

  /** False rules out any holding from these origins, without making their keys. */
  mayHoldFrom(sent: Pick<Holding, 'provenance' | 'part'>): boolean {
    return this.index.mayHaveFrom(sent);
  }

  /** Those that a holding of this source may share a record with. A draft shares none with others. */
  holdingsFrom(origins: readonly string[], sourceId: number): Holding[] {
    const found = distinct(gather(origins, (origin) => this.index.fromOrigin(origin)));
    if (this.drafts.size === 0) return found;
    return found.filter(
      (each) =>
        each.sourceId === sourceId || !(this.isDraft(sourceId) || this.isDraft(each.sourceId)),
    );
  }

  rulingsOf(recordId: string): Ruling[] {
    return this.rulingsByRecord.get(recordId) ?? [];
  }

  async putRuling(ruling: Parameters<Transaction['putRuling']>[0]): Promise<Ruling> {
    const saved = await this.tx.putRuling(ruling);
    const others = this.rulingsOf(saved.recordId).filter(({ id }) => id !== saved.id);
    this.rulingsByRecord.set(
      saved.recordId,
      [...others, saved].sort((a, b) => a.id - b.id),
    );
    return saved;
  }

  async moveRuling(ruling: Ruling, recordId: string): Promise<void> {
    const left = this.rulingsOf(ruling.recordId).filter(({ id }) => id !== ruling.id);
    this.rulingsByRecord.set(ruling.recordId, left);
    await this.putRuling({ ...ruling, recordId });
  }

  /** Its original must have been loaded, or have come with `put`. */
  interpretation(holding: Holding): Interpretation {
    let interpretation = this.interpretations.get(holding);
    if (!interpretation) {
      const original = storedOriginal(holding, this.originals.get(holding));
      interpretation = interpret(original, this.policy(holding.sourceId));
      this.interpretations.set(holding, interpretation);
    }
    return interpretation;
  }

  /** Whether its original has come in this transaction, and is not stored yet. */
  hasNewOriginal(holding: Holding): boolean {
    return this.changed.get(holding)?.original !== undefined;
  }

  /** In a run: what a holding that has been put, and not yet written, replaces. */
  storedVersionOf(key: HoldingKey): Holding | undefined {
    return this.replacements.get(key)?.before;
  }

  private noteReplacement(replaced: HoldingKey, after: Holding | undefined): void {
    if (!this.recorder) return;
    const known = this.replacements.get(replaced);
    if (known) known.after = after;
    else {
      const [original, interpretation] = [
        this.originals.get(replaced),
        this.interpretations.get(replaced),
      ];
      this.replacements.set(replaced, {
        before: this.holding(replaced),
        after,
        original,
        interpretation,
      });
    }
  }

  /** `isNew` says that the interpreted original is not the one that is stored. */
  put(holding: Holding, interpretation?: Interpretation, isNew = false): void {
    const original = isNew ? interpretation?.original.text : this.changed.get(holding)?.original;
    this.noteReplacement(holding, holding);
    const encoded = this.publishedAhead.get(holding)?.rendered.output.encoded;
    this.changed.set(holding, { holding, original, encoded: isNew ? encoded : undefined });
    this.index.set(holding, holding);
    if (!interpretation) return;
    this.interpretations.set(holding, interpretation);
    this.originals.set(holding, interpretation.original.text);
  }

  remove(holding: Holding): void {
    this.noteReplacement(holding, undefined);
    this.index.set(holding, undefined);
    this.changed.delete(holding);
    this.removed.set(holding, holding);
  }

  /** After a change outside a run, the same files may no longer leave every holding as it is. */
  private async forgetLastImports(changed: HoldingKey[]): Promise<void> {
    const ids = new Set(changed.map(({ sourceId }) => sourceId));
    if (!this.sources.some(({ id, checkpoint }) => ids.has(id) && checkpoint?.lastImport)) return;
    for (const source of await this.tx.sources()) {
      const { lastImport, ...checkpoint } = source.checkpoint ?? {};
      if (lastImport && ids.has(source.id)) await this.tx.putSource({ ...source, checkpoint });
    }
  }

  async flush(): Promise<void> {
    const [changed, removed] = [this.changed.values(), this.removed.values()];
    if (this.recorder) await this.recorder.holdingsReplaced(this, this.replacements.values());
    else await this.forgetLastImports([...changed.map(({ holding }) => holding), ...removed]);
    if (removed.length > 0) await this.tx.removeHoldings(removed);
    if (changed.length > 0) await this.tx.putHoldings(changed);
    for (const written of [this.replacements, this.removed, this.changed]) written.clear();
  }
}
