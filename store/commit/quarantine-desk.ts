import { fingerprint, sha256 } from '../../model/hash.js';
import { isDefined } from '../../model/lists.js';
import type { QuarantineEntry, Rejection } from '../../model/quarantine.js';
import type { Seconds } from '../../model/time.js';
import type { Transaction } from '../backend.js';
import type { Batch, Entry } from '../entries.js';

const rawHashOf = (raw: string): string => fingerprint(raw.replace(/\s+/g, ''));

export const idFor = (sourceId: number, key: string): string =>
  sha256(`${sourceId} ${key}`).slice(0, 12);

/** A record that keeps failing is one entry: by its identifier, or else by its bytes. */
export function quarantineId(sourceId: number, { identifier, raw }: Rejection): string {
  return idFor(sourceId, identifier ?? `\0${rawHashOf(raw)}`);
}

function idsOf(sourceId: number, entry: Entry): (string | undefined)[] {
  if (entry.type === 'rejected') return [quarantineId(sourceId, entry.rejection)];
  if (entry.type === 'end-of-parts') return [];
  return [idFor(sourceId, entry.identifier), entry.type === 'record' ? entry.corrects : undefined];
}

/** The quarantine entries that one batch opens, refreshes and clears. */
export class QuarantineDesk {
  private readonly changed = new Map<string, QuarantineEntry | undefined>();

  private constructor(
    private readonly tx: Transaction,
    private readonly batch: Batch,
    private readonly entries: Map<string, QuarantineEntry | undefined>,
  ) {}

  static async open(tx: Transaction, batch: Batch): Promise<QuarantineDesk> {
    const { sourceId } = batch;
    const isEmpty = (await tx.quarantine({ sourceId, limit: 1 })).length === 0;
    const ids = isEmpty ? [] : batch.entries.flatMap((entry) => idsOf(sourceId, entry));
    const stored = isEmpty ? [] : await tx.quarantine({ ids: ids.filter(isDefined) });
    return new QuarantineDesk(tx, batch, new Map(stored.map((entry) => [entry.id, entry])));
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
