import { interpret, type Interpretation } from '../formats/interpret.js';
import { storedOriginal } from '../formats/original.js';
import { readerNamed } from '../formats/registry.js';
import { SheafError } from '../model/errors.js';
import { fingerprint } from '../model/hash.js';
import { holdingKeyOf, originKeys, type Holding, type HoldingKey } from '../model/holding.js';
import { distinct, gather, groupBy, isDefined } from '../model/lists.js';
import type { Ruling } from '../model/ruling.js';
import { policyOf, publicUrl, type Policy, type Source } from '../model/source.js';
import type { HoldingChange, Transaction } from '../store/backend.js';
import { HoldingIndex } from './holding-index.js';

/**
 * One transaction's view of holdings and rulings. They are loaded in bulk, changed in memory and
 * written in bulk, so a batch costs a few round trips to the database however long it is.
 */
export class UnitOfWork {
  private readonly index = new HoldingIndex();
  private readonly rulingsByRecord = new Map<string, Ruling[]>();
  private readonly originals = new Map<string, string | undefined>();
  private readonly interpretations = new Map<string, Interpretation>();
  private readonly changed = new Map<string, HoldingChange>();
  private readonly removed = new Map<string, HoldingKey>();
  private readonly policies = new Map<number, Policy>();
  private readonly policyDigests = new Map<string, string>();
  private readonly aliases = new Map<string, string[]>();
  private readonly drafts = new Set<number>();

  private constructor(
    readonly tx: Transaction,
    private readonly sources: Source[],
  ) {
    for (const { id, settings, formerUrls, isDraft } of sources) {
      if (isDraft) this.drafts.add(id);
      if (isDraft ?? formerUrls.length === 0) continue;
      const urls = [settings.url, ...formerUrls].filter(isDefined).map(publicUrl);
      for (const url of urls) this.aliases.set(url, [...(this.aliases.get(url) ?? []), ...urls]);
    }
  }

  static async open(tx: Transaction): Promise<UnitOfWork> {
    return new UnitOfWork(tx, await tx.sources());
  }

  /** The same transaction with nothing loaded, so that long work stays in flat memory. */
  emptied(): UnitOfWork {
    return new UnitOfWork(this.tx, this.sources);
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

  /** While it stays the same, the same original would be interpreted in the same way. */
  policyDigest({ sourceId, reader = '' }: Pick<Holding, 'sourceId' | 'reader'>): string {
    const key = `${sourceId} ${reader}`;
    let digest = this.policyDigests.get(key);
    if (digest === undefined) {
      const terms = [reader, readerNamed(reader)?.version, this.policy(sourceId)];
      this.policyDigests.set(key, (digest = fingerprint(JSON.stringify(terms)).slice(0, 8)));
    }
    return digest;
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

  /** `isNew` says that the interpreted original is not the one that is stored. */
  put(holding: Holding, interpretation?: Interpretation, isNew = false): void {
    const key = holdingKeyOf(holding);
    const original = isNew ? interpretation?.original.text : this.changed.get(key)?.original;
    this.changed.set(key, { holding, original });
    this.index.set(holding, holding);
    if (!interpretation) return;
    this.interpretations.set(key, interpretation);
    this.originals.set(key, interpretation.original.text);
  }

  remove(holding: Holding): void {
    const key = holdingKeyOf(holding);
    this.index.set(holding, undefined);
    this.changed.delete(key);
    this.removed.set(key, holding);
  }

  async flush(): Promise<void> {
    if (this.removed.size > 0) await this.tx.removeHoldings([...this.removed.values()]);
    if (this.changed.size > 0) await this.tx.putHoldings([...this.changed.values()]);
    this.removed.clear();
    this.changed.clear();
  }
}
