import type { Interpretation } from '../formats/interpret.js';
import { SLOT } from '../formats/parts.js';
import { fingerprint, sha256 } from '../model/hash.js';
import type { Holding } from '../model/holding.js';
import { isDefined } from '../model/lists.js';
import type { QuarantineEntry, Rejection } from '../model/quarantine.js';
import { restrictionsOf } from '../model/rights.js';
import type { Seconds } from '../model/time.js';
import type { Transaction } from '../store/backend.js';
import { identifierOf, NO_PASS, rejectionOf, type Batch, type Entry } from './batch.js';

const rawHashOf = (raw: string): string => fingerprint(raw.replace(/\s+/g, ''));

export const idFor = (sourceId: number, key: string): string =>
  sha256(`${sourceId} ${key}`).slice(0, 12);

const idByBytes = (sourceId: number, raw: string): string => idFor(sourceId, `\0${rawHashOf(raw)}`);

/** A record that keeps failing is one entry: by its identifier, or else by its bytes. */
function quarantineId(sourceId: number, { identifier, raw }: Rejection): string {
  return identifier === undefined ? idByBytes(sourceId, raw) : idFor(sourceId, identifier);
}

function idsOf(sourceId: number, entry: Entry): (string | undefined)[] {
  if (entry.type === 'end-of-parts') return [];
  const [identifier, rejection] = [identifierOf(entry), rejectionOf(entry)];
  return [
    identifier === undefined ? undefined : idFor(sourceId, identifier),
    rejection && idByBytes(sourceId, rejection.raw),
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

/** The quarantine entries that one batch opens, refreshes and clears. */
export class QuarantineChanges {
  private readonly changed = new Map<string, QuarantineEntry | undefined>();

  private constructor(
    private readonly tx: Transaction,
    private readonly batch: Batch,
    private readonly entries: Map<string, QuarantineEntry | undefined>,
  ) {}

  static async open(tx: Transaction, batch: Batch): Promise<QuarantineChanges> {
    const { sourceId } = batch;
    const isEmpty = (await tx.quarantine({ sourceId, limit: 1 })).length === 0;
    const ids = isEmpty ? [] : batch.entries.flatMap((entry) => idsOf(sourceId, entry));
    const stored = isEmpty ? [] : await tx.quarantine({ ids: ids.filter(isDefined) });
    return new QuarantineChanges(tx, batch, new Map(stored.map((entry) => [entry.id, entry])));
  }

  private set(id: string, entry: QuarantineEntry | undefined): void {
    this.entries.set(id, entry);
    this.changed.set(id, entry);
  }

  entryOf(identifier: string): QuarantineEntry | undefined {
    return this.entries.get(idFor(this.batch.sourceId, identifier));
  }

  /** The entry that has these very bytes. */
  holderOf(rejection: Rejection): QuarantineEntry | undefined {
    const entry = this.entries.get(quarantineId(this.batch.sourceId, rejection));
    return entry?.rawHash === rawHashOf(rejection.raw) ? entry : undefined;
  }

  /** Once displaced, these bytes stay so: neither their order nor a ruling on the other counts. */
  isDisplaced({ identifier, raw }: Rejection): boolean {
    const entry = this.entries.get(idByBytes(this.batch.sourceId, raw));
    return identifier !== undefined && entry?.faults[0].cause === 'repeated-identifier';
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
    if (other?.seen !== pass || other.rawHash === rawHashOf(raw)) return 'free';
    const age = (datestamp ?? NaN) - (other.datestamp ?? NaN);
    if (age) return age > 0 ? 'free' : 'superseded';
    const id = idByBytes(sourceId, other.raw);
    this.set(id, { ...displaced(other), id });
    return 'displaced';
  }

  /** `closed`: a curator has already dealt with these very bytes. */
  file(rejection: Rejection): 'new' | 'repeat' | 'closed' {
    const { sourceId, pass, run, reprocess } = this.batch;
    const { now } = this.tx;
    const id = quarantineId(sourceId, rejection);
    const rawHash = rawHashOf(rejection.raw);
    const stored = this.entries.get(id);
    const isRepeat = stored?.rawHash === rawHash;
    const status = isRepeat ? stored.status : 'open';
    const arrival = reprocess && stored ? stored : { lastSeenAt: now, seen: pass, runId: run?.id };
    const firstSeenAt = stored?.firstSeenAt ?? now;
    const correctedAs = isRepeat ? stored.correctedAs : undefined;
    const standing = { status, rawHash, firstSeenAt, correctedAs };
    this.set(id, { ...arrival, ...rejection, id, sourceId, ...standing });
    if (status !== 'open') return 'closed';
    return isRepeat && stored.faults[0].cause === rejection.faults[0].cause ? 'repeat' : 'new';
  }

  /** A good version has come. A bad one in the same pass stays, whichever of them came first. */
  clear(identifier: string, datestamp: Seconds | undefined): void {
    if (this.entries.size === 0) return;
    const entry = this.entryOf(identifier);
    if (!entry) return;
    const isNewer = (datestamp ?? -Infinity) > (entry.datestamp ?? Infinity);
    if (entry.seen !== this.batch.pass || isNewer) this.set(entry.id, undefined);
  }

  remove(id: string): void {
    this.set(id, undefined);
  }

  resolve(id: string, correctedAs: string): void {
    const entry = this.entries.get(id);
    if (entry) this.set(id, { ...entry, status: 'resolved', correctedAs });
  }

  async flush(): Promise<void> {
    if (this.changed.size === 0) return;
    const ids = [...this.changed.keys()];
    await this.tx.removeQuarantine(ids.filter((id) => !this.changed.get(id)));
    await this.tx.putQuarantine([...this.changed.values()].filter(isDefined));
  }
}

const SLOTS = new RegExp(`<${SLOT} [^<>]*/>`, 'g');

/** The refusal of a holding's own original, which was accepted when it came. */
export function storedRejection(
  { identifier, provenance, datestamp }: Holding,
  { original, title, decision }: Interpretation,
  faults: Rejection['faults'],
): Rejection {
  return {
    identifier,
    title,
    faults,
    raw: original.text.replace(SLOTS, '<!-- components -->'),
    reader: original.reader,
    restrictions: decision && restrictionsOf(decision),
    isStored: true,
    place: `the stored original of ${identifier}`,
    provenance,
    datestamp,
  };
}

/** Files the refusal of a stored original, unless something waits under its identifier already. */
export async function fileStored(
  tx: Transaction,
  sourceId: number,
  rejection: Rejection,
): Promise<void> {
  const entries: Entry[] = [{ type: 'rejected', rejection }];
  const changes = await QuarantineChanges.open(tx, { sourceId, entries, pass: NO_PASS });
  if (!changes.entryOf(rejection.identifier ?? '')) changes.file(rejection);
  await changes.flush();
}
