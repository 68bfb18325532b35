import { interpret, type Interpretation } from '../formats/interpret.js';
import { storedOriginal } from '../formats/original.js';
import { SheafError } from '../model/errors.js';
import { holdingKeyOf, originKeys, type Holding, type HoldingKey } from '../model/holding.js';
import type { Merge } from '../model/kept-run.js';
import { distinct, gather, groupBy, isDefined } from '../model/lists.js';
import { publicUrl } from '../model/public-url.js';
import type { QuarantineEntry } from '../model/quarantine.js';
import type { Ruling } from '../model/ruling.js';
import { policyOf, type Policy, type Source } from '../model/source.js';
import type { HoldingChange, Transaction } from '../store/backend.js';
import type { PublishedAhead } from './batch.js';
import { HoldingIndex } from './holdings/holding-index.js';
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

/**
 * One transaction's view of holdings and rulings. They are loaded in bulk, changed in memory and
 * written in bulk, so a batch costs a few round trips to the database however long it is.
 */
export class UnitOfWork {
  /** By the holding's very object, so that it does not outlast a change to that. */
  readonly publishedAhead = new Map<Holding, PublishedAhead>();
  private readonly index = new HoldingIndex();
  private readonly rulingsByRecord = new Map<string, Ruling[]>();
  private readonly originals = new Map<string, string | undefined>();
  private readonly interpretations = new Map<string, Interpretation>();
  private readonly changed = new Map<string, HoldingChange>();
  private readonly removed = new Map<string, HoldingKey>();
  private readonly replacements = new Map<string, Replacement>();
  private readonly policies = new Map<number, Policy>();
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
    const policy = this.policies.get(sourceId) ?? policyOf(this.source(sourceId).settings);
    this.policies.set(sourceId, policy);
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
    const missing = holdings.filter(
      (each) => each.reader && !this.originals.has(holdingKeyOf(each)),
    );
    const texts = missing.length > 0 ? await this.tx.originals(missing) : [];
    missing.forEach((holding, index) => this.originals.set(holdingKeyOf(holding), texts[index]));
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
    const key = holdingKeyOf(holding);
    let interpretation = this.interpretations.get(key);
    if (!interpretation) {
      const original = storedOriginal(holding, this.originals.get(key));
      interpretation = interpret(original, this.policy(holding.sourceId));
      this.interpretations.set(key, interpretation);
    }
    return interpretation;
  }

  /** Whether its original has come in this transaction, and is not stored yet. */
  hasNewOriginal(holding: Holding): boolean {
    return this.changed.get(holdingKeyOf(holding))?.original !== undefined;
  }

  /** In a run: what a holding that has been put, and not yet written, replaces. */
  storedVersionOf(key: HoldingKey): Holding | undefined {
    return this.replacements.get(holdingKeyOf(key))?.before;
  }

  private noteReplacement(replaced: HoldingKey, after: Holding | undefined): void {
    if (!this.recorder) return;
    const key = holdingKeyOf(replaced);
    const known = this.replacements.get(key);
    if (known) known.after = after;
    else {
      const [original, interpretation] = [this.originals.get(key), this.interpretations.get(key)];
      this.replacements.set(key, {
        before: this.holding(replaced),
        after,
        original,
        interpretation,
      });
    }
  }

  /** `isNew` says that the interpreted original is not the one that is stored. */
  put(holding: Holding, interpretation?: Interpretation, isNew = false): void {
    const key = holdingKeyOf(holding);
    const original = isNew ? interpretation?.original.text : this.changed.get(key)?.original;
    this.noteReplacement(holding, holding);
    const encoded = this.publishedAhead.get(holding)?.rendered.output.encoded;
    this.changed.set(key, { holding, original, encoded: isNew ? encoded : undefined });
    this.index.set(holding, holding);
    if (!interpretation) return;
    this.interpretations.set(key, interpretation);
    this.originals.set(key, interpretation.original.text);
  }

  remove(holding: Holding): void {
    const key = holdingKeyOf(holding);
    this.noteReplacement(holding, undefined);
    this.index.set(holding, undefined);
    this.changed.delete(key);
    this.removed.set(key, holding);
  }

  /** After a change outside a run, the same files may no longer leave every holding as it is. */
  private async forgetLastImports(): Promise<void> {
    const changed = Array.from(this.changed.values(), ({ holding }) => holding);
    const ids = new Set([...changed, ...this.removed.values()].map(({ sourceId }) => sourceId));
    if (!this.sources.some(({ id, checkpoint }) => ids.has(id) && checkpoint?.lastImport)) return;
    for (const source of await this.tx.sources()) {
      const { lastImport, ...checkpoint } = source.checkpoint ?? {};
      if (lastImport && ids.has(source.id)) await this.tx.putSource({ ...source, checkpoint });
    }
  }

  async flush(): Promise<void> {
    if (!this.recorder) await this.forgetLastImports();
    await this.recorder?.holdingsReplaced(this, [...this.replacements.values()]);
    this.replacements.clear();
    if (this.removed.size > 0) await this.tx.removeHoldings([...this.removed.values()]);
    if (this.changed.size > 0) await this.tx.putHoldings([...this.changed.values()]);
    this.removed.clear();
    this.changed.clear();
  }
}
