import { COPIED, hasParts, type Holding, type HoldingKey } from '../model/holding.js';
import { gather, isDefined } from '../model/lists.js';
import { mediaOf } from '../model/publish.js';
import type { Rejection } from '../model/quarantine.js';
import { decideRights, partnerStatements, restrictionsOf } from '../model/rights.js';
import { isInForce, type Ruling } from '../model/ruling.js';
import type { Transaction } from '../store/backend.js';
import {
  identifierOf,
  type Batch,
  type BatchResult,
  type Entry,
  type RecordEntry,
  type Verdict,
} from './batch.js';
import { knownRecord, loadRelatives, recordFor, relativesOf, type Arrival } from './identity.js';
import { QuarantineChanges } from './quarantine.js';
import { Publisher } from './republish.js';
import { makeRuling } from './rulings.js';
import { Succession } from './successors.js';
import {
  compare,
  hasSameUpstream,
  originalHashOf,
  type Comparison,
  type Version,
} from './versions.js';
import { withdraw } from './withdraw.js';
import { keyOf, UnitOfWork } from './unit-of-work.js';

function identifiersOf(entry: Entry): (string | undefined)[] {
  return [identifierOf(entry), entry.type === 'record' ? entry.part?.root : undefined];
}

const statementsOf = ({ reading }: RecordEntry): string[] =>
  partnerStatements(reading.rights, mediaOf(reading.content));

/** The one commit path: applies a batch to the holdings, then publishes the records it touched. */
class Page {
  private readonly touched = new Set<string>();
  private readonly quiet = new Set<string>();
  private readonly seen: HoldingKey[] = [];
  private readonly hashes = new Map<Entry, string>();
  /** Verdicts that become `updated` if publishing moves this record's datestamp. */
  private readonly pending: [Verdict, string][] = [];
  private readonly succession: Succession;

  constructor(
    private readonly work: UnitOfWork,
    private readonly quarantine: QuarantineChanges,
    private readonly batch: Batch,
  ) {
    this.succession = new Succession(work, batch.sourceId);
  }

  async commit(): Promise<BatchResult> {
    const { work, batch } = this;
    await this.load();
    const verdicts: Verdict[] = [];
    const identifiers = batch.entries.map(identifierOf).filter(isDefined);
    const wholes = new Set(identifiers.filter((identifier) => hasParts(this.stored(identifier))));
    for (const entry of batch.entries) verdicts.push(await this.apply(entry));
    const restamped = await new Publisher(work).republish([...this.touched], this.quiet);
    await work.tx.markSeen(this.seen, batch.pass);
    await this.quarantine.flush();
    for (const [verdict, id] of this.pending) if (restamped.has(id)) verdict.outcome = 'updated';

    let withdrawn = 0;
    for (const entry of batch.entries) {
      if (entry.type !== 'end-of-parts' || !this.isCurrent(entry.root, entry.edition)) continue;
      const query = { sourceId: batch.sourceId, root: entry.root, otherThanEdition: entry.edition };
      withdrawn += await withdraw(work, query, restamped);
      await this.succession.settle(entry.root, restamped);
    }
    // A finding aid that is deleted, or now comes in another format, has no `end-of-parts`.
    for (const root of wholes) {
      if (hasParts(this.stored(root))) continue;
      withdrawn += await withdraw(work, { sourceId: batch.sourceId, root }, restamped);
    }
    return { verdicts, restamped: restamped.size, withdrawn };
  }

  private keyOf(identifier: string): HoldingKey {
    return { sourceId: this.batch.sourceId, identifier };
  }

  private stored(identifier: string): Holding | undefined {
    return this.work.holding(this.keyOf(identifier));
  }

  private arrival(entry: Version): Arrival {
    const { identifier, provenance, statedUrl } = entry;
    const part = entry.type === 'record' ? entry.part : undefined;
    return { sourceId: this.batch.sourceId, identifier, provenance, statedUrl, part };
  }

  private async load(): Promise<void> {
    const { work } = this;
    const { sourceId, entries } = this.batch;
    const identifiers = gather(entries, identifiersOf).filter(isDefined);
    await work.loadHoldings(identifiers.map((identifier) => ({ sourceId, identifier })));
    for (const entry of entries) {
      if (entry.type === 'record') this.hashes.set(entry, originalHashOf(entry));
    }
    const arrivals = entries
      .filter((entry) => entry.type === 'record' || entry.type === 'deleted')
      .filter((entry) => !this.isKnown(entry))
      .map((entry) => this.arrival(entry));
    await loadRelatives(work, arrivals);
    const rivals = gather(arrivals, (arrival) => [work.holding(arrival), this.copyOf(arrival)]);
    const refused = entries.filter((entry) => entry.type === 'rejected').map(identifierOf);
    const doubted = refused.filter(isDefined).map((identifier) => this.stored(identifier));
    await work.loadOriginals([...rivals, ...doubted].filter(isDefined));
  }

  /** The common case, in which there is nothing to do: the same bytes under the same policy. */
  private isKnown(entry: Version): boolean {
    const stored = this.stored(entry.identifier);
    if (!stored || stored.datestamp !== entry.datestamp || stored.reader === COPIED) return false;
    if (entry.type === 'deleted') return stored.deleted;
    return (
      !(this.batch.reprocess ?? entry.refusal ?? entry.ruling ?? entry.corrects) &&
      !stored.deleted &&
      !stored.inDoubt &&
      stored.originalHash === this.hashes.get(entry) &&
      stored.edition === entry.edition &&
      stored.basis === this.work.terms(stored.sourceId).basis &&
      hasSameUpstream(stored.provenance, entry.provenance)
    );
  }

  /** Components count only while their finding aid is the version that they came with. */
  private isCurrent(root: string, edition: string | undefined): boolean {
    const holding = this.stored(root);
    return holding !== undefined && !holding.deleted && holding.edition === edition;
  }

  private async apply(entry: Entry): Promise<Verdict> {
    const later: Verdict = this.batch.settle ? {} : { deferred: true };
    if (entry.type === 'rejected') return this.reject(entry.rejection);
    if (entry.type === 'record' && entry.isLastGood) return this.reconsider(entry);
    if (entry.type === 'end-of-parts')
      return this.isCurrent(entry.root, entry.edition) ? {} : later;
    if (entry.type === 'record' && entry.part && !this.isCurrent(entry.part.root, entry.edition)) {
      return later;
    }
    if (this.isKnown(entry)) {
      this.markSeen(entry.identifier);
      this.quarantine.clear(entry.identifier, entry.datestamp);
      return { outcome: entry.type === 'deleted' ? 'deleted' : 'unchanged' };
    }
    if (entry.type === 'record' && entry.refusal && !entry.ruling) {
      const isRuled = this.rightsRuling(entry) && !this.quarantine.isDisplaced(entry.refusal);
      if (!isRuled) return this.reject(entry.refusal);
    }
    return this.accept(entry);
  }

  private markSeen(identifier: string): void {
    const stored = this.stored(identifier);
    if (!stored || this.batch.reprocess || stored.seen === this.batch.pass) return;
    stored.seen = this.batch.pass;
    this.seen.push(stored);
  }

  private rightsRuling(entry: Version): Ruling | undefined {
    const id = knownRecord(this.work, this.arrival(entry));
    const rulings = id === undefined ? [] : this.work.rulingsOf(id);
    return rulings.findLast((each) => each.kind === 'rights' && isInForce(each, this.work.tx.now));
  }

  /** The last good version stays public, but not its media if the doubt is about rights. */
  private reject(sent: Rejection): Verdict {
    const rejection = this.quarantine.asFiled(sent);
    const known = this.quarantine.holderOf(rejection);
    // A curator's correction that still fails must not replace what the partner sent.
    if (this.batch.correction || (this.batch.reprocess && !known))
      return { outcome: 'quarantined' };
    const room = this.quarantine.makeRoom(rejection);
    if (room === 'superseded') return { outcome: 'quarantined', note: 'conflict' };
    if (known?.correctedAs !== undefined) this.seen.push(this.keyOf(known.correctedAs));
    const filed = this.quarantine.file(rejection);
    const stored =
      rejection.identifier === undefined ? undefined : this.stored(rejection.identifier);
    const age = (rejection.datestamp ?? NaN) - (stored?.datestamp ?? NaN);
    const isUpdate =
      stored?.seen === this.batch.pass ? age > 0 : !(age < 0) || this.batch.acceptOlder;
    if (stored && !stored.deleted && filed === 'new' && isUpdate) this.doubt(stored, rejection);
    const note = room === 'displaced' ? 'same-identifier' : undefined;
    return { outcome: filed === 'closed' ? 'unchanged' : 'quarantined', note };
  }

  private doubt(stored: Holding, { faults, restrictions = [] }: Rejection): void {
    const causes = faults.map((fault) => fault.cause);
    // What Sheaf failed on may have withdrawn a licence.
    const isAboutRights =
      causes.includes('rights') ||
      causes.includes('unprocessable') ||
      this.isStricter(restrictions, stored);
    const inDoubt = stored.inDoubt ?? (isAboutRights || undefined);
    this.work.put({ ...stored, inDoubt, deleted: causes.includes('internal') });
    this.touched.add(stored.recordId);
  }

  /** A partner that withdraws a licence must be heard, even in an update that lacks its title. */
  private isStricter(restrictions: string[], stored: Holding): boolean {
    if (restrictions.length === 0) return false;
    const { content, rights } = this.work.open(stored).reading;
    const { policy } = this.work.terms(stored.sourceId);
    const known = restrictionsOf(decideRights(rights, mediaOf(content), policy));
    return restrictions.some((statement) => !known.includes(statement));
  }

  /** A stored version under today's policy. If that refuses it, it ends as a failed update does. */
  private async reconsider(entry: RecordEntry): Promise<Verdict> {
    const { work, quarantine } = this;
    const stored = this.stored(entry.identifier);
    if (!stored || stored.deleted) return {};
    await this.logRuling(entry, stored.recordId);
    const isRuled = this.rightsRuling(entry) !== undefined;
    const isRefused = entry.refusal?.faults.some(({ cause }) => cause !== 'rights' || !isRuled);
    const refusal = isRefused ? entry.refusal : undefined;
    const waiting = quarantine.entryOf(entry.identifier);
    const hasLater = waiting !== undefined && !waiting.isStored;
    const holding: Holding = {
      ...stored,
      basis: work.terms(stored.sourceId).basis,
      inDoubt: hasLater && waiting.status !== 'resolved' ? stored.inDoubt : undefined,
    };
    work.put(holding, stored.reader === COPIED ? undefined : entry);
    this.touched.add(stored.recordId);
    if (refusal) this.doubt(holding, refusal);
    else if (waiting?.isStored) quarantine.remove(waiting.id);
    if (refusal && !hasLater && quarantine.file({ ...refusal, isStored: true }) !== 'closed') {
      return { outcome: 'quarantined' };
    }
    const verdict: Verdict = { outcome: 'unchanged' };
    this.pending.push([verdict, stored.recordId]);
    return verdict;
  }

  /** A DocStore's copy of this record, which the first source to send it takes over. */
  private copyOf(arrival: Arrival): Holding | undefined {
    return relativesOf(this.work, arrival).find((holding) => holding.reader === COPIED);
  }

  private async accept(entry: Version): Promise<Verdict> {
    const { work, batch } = this;
    const arrival = this.arrival(entry);
    const own = work.holding(arrival);
    const stored = own ?? this.copyOf(arrival);
    if (stored) await work.loadOriginals([stored]);
    const isTakeover = stored?.reader === COPIED;
    const comparison: Comparison = stored
      ? compare(work, batch, isTakeover ? { ...stored, datestamp: undefined } : stored, entry)
      : { same: false };
    if (stored && comparison.refusal) {
      if (batch.reprocess) this.quarantine.clear(entry.identifier, entry.datestamp);
      else if (comparison.note) work.put({ ...stored, rivals: comparison.rivals });
      return comparison.refusal;
    }

    const { id, emptied } = await recordFor(work, arrival);
    // Every copy gives way, also one that this arrival has only now joined to its record.
    for (const copy of work.holdingsOf(id)) {
      if (copy.reader === COPIED && keyOf(copy) !== keyOf(arrival)) work.remove(copy);
    }
    const isSame = stored !== undefined && comparison.same;
    const isOlder = (entry.datestamp ?? NaN) < (stored?.datestamp ?? NaN);
    const keepsChain = isSame && hasSameUpstream(stored.provenance, entry.provenance);
    if (isTakeover && keepsChain) this.quiet.add(id);
    for (const each of [id, ...emptied]) this.touched.add(each);
    const arrived = entry.type === 'record' ? entry.arrived : undefined;
    const holding: Holding = {
      sourceId: batch.sourceId,
      identifier: entry.identifier,
      recordId: id,
      deleted: entry.type === 'deleted',
      // A deleted header has no provenance, but stands where the record stood.
      provenance:
        stored && (keepsChain || entry.type === 'deleted') ? stored.provenance : entry.provenance,
      datestamp: isSame && isOlder ? stored.datestamp : entry.datestamp,
      runId: isSame ? stored.runId : (arrived?.runId ?? batch.run?.id),
      seen: arrived ? Math.max(arrived.seen, stored?.seen ?? 0) : batch.pass,
      rivals: comparison.rivals,
    };
    if (entry.type === 'deleted') {
      // The last original stays with the holding, unless it was only a copy's.
      const kept = own && !isTakeover && { reader: own.reader, originalHash: own.originalHash };
      work.put({ ...holding, ...kept });
      this.quarantine.clear(entry.identifier, entry.datestamp);
      return { outcome: 'deleted', note: comparison.note };
    }
    await this.keep(entry, holding);
    if (entry.part && (!own || own.deleted)) await this.succession.admit(entry, id);

    const isNew = !stored || (stored.deleted && !stored.originalHash && !isTakeover);
    const outcome = isNew ? 'created' : keepsChain ? 'unchanged' : 'updated';
    const verdict: Verdict = { outcome, note: comparison.note };
    const said = this.rightsRuling(entry)?.partnerSaid;
    if (said && !isSame && String(said) !== String(statementsOf(entry))) {
      verdict.note = 'rights-conflict';
    }
    if (outcome === 'unchanged') this.pending.push([verdict, id]);
    return verdict;
  }

  private async keep(entry: RecordEntry, holding: Holding): Promise<void> {
    const { work } = this;
    const { original, reading, part, edition, elsewhere, corrects } = entry;
    const { basis } = work.terms(holding.sourceId);
    const originalHash = this.hashes.get(entry);
    const kept = { reader: original.reader, originalHash, basis, part, edition, elsewhere };
    work.put(Object.assign(holding, kept), { original, reading });
    if (corrects) this.quarantine.resolve(corrects, entry.identifier);
    else this.quarantine.clear(entry.identifier, entry.datestamp);
    await this.logRuling(entry, holding.recordId);
  }

  private async logRuling(entry: RecordEntry, recordId: string): Promise<void> {
    if (!entry.ruling) return;
    const partnerSaid = statementsOf(entry);
    await makeRuling(this.work, { ...entry.ruling, recordId, kind: 'rights', partnerSaid });
  }
}

export async function commitPage(tx: Transaction, batch: Batch): Promise<BatchResult> {
  return new Page(
    await UnitOfWork.open(tx),
    await QuarantineChanges.open(tx, batch),
    batch,
  ).commit();
}
