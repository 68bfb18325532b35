import type { Reading } from '../formats/format.js';
import { readOriginal, type Original } from '../formats/original.js';
import { RENDERER_VERSION } from '../formats/render.js';
import { studyRights } from '../model/describe-study.js';
import { SheafError } from '../model/errors.js';
import { fingerprint } from '../model/hash.js';
import { COPIED, originKeys, type Holding, type HoldingKey } from '../model/holding.js';
import { distinct, gather, groupBy, isDefined } from '../model/lists.js';
import type { Ruling } from '../model/ruling.js';
import { policyOf, publicUrl, type Policy, type Source } from '../model/source.js';
import type { HoldingChange, Transaction } from '../store/backend.js';
import { readStudyDocument, type StudyDocument } from '../formats/docstore/document.js';

export const keyOf = (key: HoldingKey): string => `${key.sourceId} ${key.identifier}`;

/** A holding's original and what it says. */
export interface Opened {
  original: Original;
  reading: Reading;
  /** For a copied holding. */
  document?: StudyDocument;
}

export function openDocument(json: string, document: StudyDocument): Opened {
  const reading: Reading = {
    namespace: document.provenance[0]?.metadataNamespace ?? '',
    content: { kind: 'study', study: document.study },
    rights: studyRights(document.study),
  };
  return { original: { reader: COPIED, text: json }, reading, document };
}

/**
 * One transaction's view of holdings and rulings. They are loaded in bulk, changed in memory and
 * written in bulk, so a page costs a few round trips to the database however long it is.
 */
export class UnitOfWork {
  private readonly byKey = new Map<string, Holding | undefined>();
  private readonly byRecord = new Map<string, Set<string>>();
  private readonly byOrigin = new Map<string, Set<string>>();
  private readonly rulingsByRecord = new Map<string, Ruling[]>();
  private readonly originals = new Map<string, string | undefined>();
  private readonly opened = new Map<string, Opened>();
  private readonly changed = new Map<string, HoldingChange>();
  private readonly removed = new Map<string, HoldingKey>();
  private readonly policies = new Map<number, { policy: Policy; basis: string }>();
  private readonly aliases = new Map<string, string[]>();

  private constructor(
    readonly tx: Transaction,
    private readonly sources: Source[],
  ) {
    for (const { settings, formerUrls } of sources) {
      if (formerUrls.length === 0) continue;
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

  /** A source's policy, and the fingerprint of all that its holdings are published under. */
  terms(sourceId: number): { policy: Policy; basis: string } {
    let terms = this.policies.get(sourceId);
    if (!terms) {
      const policy = policyOf(this.source(sourceId).settings);
      terms = {
        policy,
        basis: fingerprint(JSON.stringify([RENDERER_VERSION, policy])).slice(0, 8),
      };
      this.policies.set(sourceId, terms);
    }
    return terms;
  }

  originsOf(sent: Pick<Holding, 'provenance' | 'part'>): string[] {
    return originKeys(sent, (url) => this.aliases.get(url) ?? [url]);
  }

  async loadHoldings(keys: readonly HoldingKey[]): Promise<void> {
    const missing = keys.filter((key) => !this.byKey.has(keyOf(key)));
    for (const [sourceId, group] of groupBy(missing, (key) => key.sourceId)) {
      const identifiers = distinct(group.map((key) => key.identifier));
      this.adopt(await this.tx.holdings({ sourceId, identifiers }));
    }
    for (const key of missing.map(keyOf)) if (!this.byKey.has(key)) this.byKey.set(key, undefined);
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
    const missing = holdings.filter((each) => each.reader && !this.originals.has(keyOf(each)));
    const texts = missing.length > 0 ? await this.tx.originals(missing) : [];
    missing.forEach((holding, index) => this.originals.set(keyOf(holding), texts[index]));
  }

  /** Takes in holdings as stored. What this unit of work has changed stays changed. */
  adopt(holdings: readonly Holding[]): void {
    for (const holding of holdings) if (!this.byKey.has(keyOf(holding))) this.index(holding);
  }

  private index(holding: Holding): void {
    const key = keyOf(holding);
    const add = (to: Map<string, Set<string>>, under: string): void => {
      to.set(under, (to.get(under) ?? new Set<string>()).add(key));
    };
    this.byKey.set(key, holding);
    add(this.byRecord, holding.recordId);
    for (const origin of originKeys(holding)) add(this.byOrigin, origin);
  }

  private listed(keys: Iterable<string> = []): Holding[] {
    return [...keys].map((key) => this.byKey.get(key)).filter(isDefined);
  }

  holding(key: HoldingKey): Holding | undefined {
    return this.byKey.get(keyOf(key));
  }

  holdingsOf(recordId: string): Holding[] {
    return this.listed(this.byRecord.get(recordId)).filter((each) => each.recordId === recordId);
  }

  holdingsFrom(origins: readonly string[]): Holding[] {
    return distinct(gather(origins, (origin) => this.listed(this.byOrigin.get(origin))));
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
  open(holding: Holding): Opened {
    const key = keyOf(holding);
    let opened = this.opened.get(key);
    if (opened) return opened;
    const text = this.originals.get(key);
    if (text === undefined || holding.reader === undefined) {
      throw new Error(`the original of ${holding.identifier} is missing`);
    }
    if (holding.reader === COPIED) {
      opened = openDocument(text, readStudyDocument(JSON.parse(text)));
    } else {
      const original = { reader: holding.reader, text };
      const { defaultLanguage } = this.terms(holding.sourceId).policy;
      opened = { original, reading: readOriginal(original, defaultLanguage, holding.part) };
    }
    this.opened.set(key, opened);
    return opened;
  }

  put(holding: Holding, opened?: Opened): void {
    const key = keyOf(holding);
    const isNewOriginal = opened && this.byKey.get(key)?.originalHash !== holding.originalHash;
    const original = isNewOriginal ? opened.original.text : this.changed.get(key)?.original;
    this.changed.set(key, { holding, original });
    this.index(holding);
    if (!opened) return;
    this.opened.set(key, opened);
    this.originals.set(key, opened.original.text);
  }

  remove(holding: Holding): void {
    const key = keyOf(holding);
    this.byKey.set(key, undefined);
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
