import type { Holding } from '../../model/holding.js';
import { isDefined } from '../../model/lists.js';
import type { Signature } from '../../model/log.js';
import type { QuarantineEntry, Rejection } from '../../model/quarantine.js';
import type { Seconds } from '../../model/time.js';
import type { Transaction } from '../../store/backend.js';
import { identifierOf, rejectionOf, type Batch, type Entry } from '../batch.js';
import type { Recorder } from '../unit-of-work.js';
import { currentRevision, putEntries } from './entries.js';
import { entryIdFor, formerId, idByBytes, quarantineId } from './ids.js';
import { isSameRecord, rawHashOf } from './raw-hash.js';

function idsOf(sourceId: number, entry: Entry): (string | undefined)[] {
  if (entry.type === 'end-of-parts') return [];
  const [identifier, rejection] = [identifierOf(entry), rejectionOf(entry)];
  return [
    identifier === undefined ? undefined : entryIdFor(sourceId, identifier),
    rejection && idByBytes(sourceId, rejection.raw),
    rejection && formerId(sourceId, rejection.raw),
    entry.type === 'record' ? entry.corrects : undefined,
  ];
}

/** A refused record that has had to leave its identifier to another. */
function displaced<Refused extends Rejection>(refused: Refused): Refused {
  const message = `another refused record came under its identifier, "${refused.identifier ?? ''}"`;
  return {
    ...refused,
    identifier: undefined,
    faults: [{ cause: 'repeated-identifier', message }, ...refused.faults],
    // The rest of the chain would join it to the other record.
    provenance: refused.provenance.slice(0, 1),
  };
}

type Arrived = Pick<QuarantineEntry, 'lastSeenAt' | 'seen' | 'runId'>;

const arrivalOf = ({ lastSeenAt, seen, runId }: Arrived): Arrived => ({ lastSeenAt, seen, runId });

/** The quarantine entries that one batch opens, refreshes and clears. */
export class QuarantineChanges {
  private readonly changed = new Map<string, QuarantineEntry | undefined>();
  /** As they were stored. */
  private readonly replaced = new Map<string, QuarantineEntry | undefined>();

  private constructor(
    private readonly tx: Transaction,
    private readonly batch: Batch,
    private readonly entries: Map<string, QuarantineEntry | undefined>,
    /** What this batch adds or changes gets this revision. */
    private readonly revision: number,
    /** These count as gone. A record that comes again replaces or clears its own. */
    private readonly unlisted: ReadonlyMap<string, QuarantineEntry>,
  ) {}

  static async open(tx: Transaction, batch: Batch): Promise<QuarantineChanges> {
    const { sourceId } = batch;
    const isEmpty = (await tx.quarantine({ sourceId, limit: 1 })).length === 0;
    const ids = isEmpty ? [] : batch.entries.flatMap((entry) => idsOf(sourceId, entry));
    const stored = isEmpty ? [] : await tx.quarantine({ ids: ids.filter(isDefined) });
    const listed = stored.filter(({ status }) => status !== 'unlisted');
    const unlisted = stored.filter(({ status }) => status === 'unlisted');
    const entries = new Map(listed.map((entry) => [entry.id, entry]));
    const revision = (await currentRevision(tx)) + 1;
    const byId = new Map(unlisted.map((entry) => [entry.id, entry]));
    return new QuarantineChanges(tx, batch, entries, revision, byId);
  }

  private set(id: string, entry: QuarantineEntry | undefined): void {
    if (!this.changed.has(id)) this.replaced.set(id, this.entries.get(id) ?? this.unlisted.get(id));
    this.entries.set(id, entry);
    this.changed.set(id, entry);
  }

  entryOf(identifier: string): QuarantineEntry | undefined {
    return this.entries.get(entryIdFor(this.batch.sourceId, identifier));
  }

  private byBytes(raw: string): QuarantineEntry | undefined {
    const { sourceId } = this.batch;
    return this.entries.get(idByBytes(sourceId, raw)) ?? this.entries.get(formerId(sourceId, raw));
  }

  /** The entry that this would be filed in, whichever version it has. */
  private entryFor({ identifier, raw }: Rejection): QuarantineEntry | undefined {
    return identifier === undefined ? this.byBytes(raw) : this.entryOf(identifier);
  }

  /** The entry that has this very version. */
  holderOf(rejection: Rejection): QuarantineEntry | undefined {
    const entry = this.entryFor(rejection);
    return entry && isSameRecord(entry, rejection.raw) ? entry : undefined;
  }

  /** Once displaced, these bytes stay so: neither their order nor a ruling on the other counts. */
  isDisplaced({ identifier, raw }: Rejection): boolean {
    return identifier !== undefined && this.byBytes(raw)?.faults[0].cause === 'repeated-identifier';
  }

  asFiled(rejection: Rejection): Rejection {
    return this.isDisplaced(rejection) ? displaced(rejection) : rejection;
  }

  /**
   * Looks for other bytes that this pass has filed under the same identifier. The later datestamp
   * makes them versions of one record. Without one they are two, and the first gets its own entry.
   */
  makeRoom({ identifier, raw, datestamp }: Rejection): 'free' | 'displaced' | 'superseded' {
    const { sourceId, pass, reprocess } = this.batch;
    const other = identifier === undefined || reprocess ? undefined : this.entryOf(identifier);
    if (other?.seen !== pass) return 'free';
    const age = (datestamp ?? NaN) - (other.datestamp ?? NaN);
    if (age) return age > 0 ? 'free' : 'superseded';
    if (isSameRecord(other, raw)) return 'free';
    const id = idByBytes(sourceId, other.raw);
    this.set(id, { ...displaced(other), id, revision: this.revision });
    return 'displaced';
  }

  /** `closed`: a curator has already dealt with this very version. */
  file(rejection: Rejection, came?: Pick<Holding, 'seen' | 'runId'>): 'new' | 'repeat' | 'closed' {
    const { sourceId, pass, run, reprocess } = this.batch;
    const { now } = this.tx;
    const stored = this.entryFor(rejection);
    const known = this.holderOf(rejection);
    // An entry of format version 1 gets today's id when the partner next sends its record.
    const id = reprocess && stored ? stored.id : quarantineId(sourceId, rejection);
    if (stored && stored.id !== id) this.remove(stored.id);
    // A curator's text that waits here is not replaced by the text that she corrected.
    const shown = known?.isStored && known.correctedAs !== undefined ? known : rejection;
    const { seen, runId } = came ?? { seen: pass, runId: run?.id };
    const isUnchanged = known && JSON.stringify(known.faults) === JSON.stringify(shown.faults);
    this.set(id, {
      ...shown,
      id,
      sourceId,
      status: known?.status ?? 'open',
      rawHash: known?.rawHash ?? rawHashOf(rejection.raw),
      revision: isUnchanged ? known.revision : this.revision,
      correctedAs: known?.correctedAs,
      closedBy: known?.closedBy,
      firstSeenAt: stored?.firstSeenAt ?? now,
      ...(reprocess && stored ? arrivalOf(stored) : { lastSeenAt: now, seen, runId }),
    });
    if (known && known.status !== 'open') return 'closed';
    return known?.faults[0].cause === shown.faults[0].cause ? 'repeat' : 'new';
  }

  /** Files a stored version that is no longer public, unless a later version waits already. */
  fileReturned(holding: Holding, rejection: Rejection): void {
    const entry = this.entryOf(holding.identifier);
    if (entry?.status === 'resolved') {
      // The curator's text takes the place of the partner's, which is still known by its hash.
      const rawHash = entry.isStored ? entry.rawHash : rawHashOf(entry.raw);
      const { revision } = this;
      const standing = { status: 'open', rawHash, revision, closedBy: undefined } as const;
      this.set(entry.id, { ...entry, rawIsCut: undefined, ...rejection, ...standing });
    } else if (!entry || entry.isStored) this.file(rejection, holding);
  }

  /** A good version has come. A bad one in the same pass stays, whichever of them came first. */
  clear(identifier: string, datestamp: Seconds | undefined): void {
    if (this.entries.size + this.unlisted.size === 0) return;
    const id = entryIdFor(this.batch.sourceId, identifier);
    const entry = this.entries.get(id);
    if (!entry && this.unlisted.has(id)) this.remove(id);
    if (!entry) return;
    const isNewer = (datestamp ?? -Infinity) > (entry.datestamp ?? Infinity);
    if (entry.seen !== this.batch.pass || isNewer) this.set(entry.id, undefined);
  }

  remove(id: string): void {
    this.set(id, undefined);
  }

  resolve(id: string, correctedAs: string, closedBy?: Signature): void {
    const entry = this.entries.get(id);
    const isDone = entry?.status === 'resolved' && entry.correctedAs === correctedAs;
    if (!entry || (isDone && !closedBy)) return;
    this.set(id, { ...entry, status: 'resolved', correctedAs, closedBy, revision: this.revision });
  }

  async flush(recorder?: Recorder): Promise<void> {
    if (this.changed.size === 0) return;
    for (const [id, entry] of this.changed) {
      await recorder?.entryReplaced(id, this.replaced.get(id), entry);
    }
    const ids = [...this.changed.keys()];
    await this.tx.removeQuarantine(ids.filter((id) => !this.changed.get(id)));
    await putEntries(this.tx, [...this.changed.values()].filter(isDefined));
  }
}
