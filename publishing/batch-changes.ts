import type { Holding, HoldingKey } from '../model/holding.js';
import { isInForce, type Ruling } from '../model/ruling.js';
import type { Transaction } from '../store/backend.js';
import type { Batch, Verdict } from './batch.js';
import { knownRecord, type Arrival } from './holdings/identity.js';
import { QuarantineChanges } from './quarantine/changes.js';
import { Succession } from './rulings/successors.js';
import { UnitOfWork, type Recorder } from './unit-of-work.js';

/** What one batch changes. It is gathered in memory, entry by entry, and then written. */
export class BatchChanges {
  readonly succession: Succession;
  /** The records to publish again. */
  readonly touched = new Set<string>();
  /** Records that this source has taken over from a DocStore's copy, with the same content. */
  readonly takenOver = new Set<string>();
  /** Finding aids and components that a new version of the finding aid has reached. */
  readonly delivered = new Set<string>();
  /** Holdings that came again as they are stored. */
  readonly seen: HoldingKey[] = [];
  /** The identifiers of components that a refused version of their finding aid marks as internal. */
  readonly markedInternal: string[] = [];
  /** `unchanged` verdicts that become `updated` if publishing moves this record's datestamp. */
  readonly provisional: [verdict: Verdict, recordId: string][] = [];

  private constructor(
    readonly batch: Batch,
    readonly work: UnitOfWork,
    readonly quarantine: QuarantineChanges,
    readonly isDryRun: boolean,
  ) {
    this.succession = new Succession(work, batch.sourceId);
  }

  static async open(
    tx: Transaction,
    batch: Batch,
    isDryRun: boolean,
    recorder?: Recorder,
  ): Promise<BatchChanges> {
    const quarantine = await QuarantineChanges.open(tx, batch);
    return new BatchChanges(batch, await UnitOfWork.open(tx, recorder), quarantine, isDryRun);
  }

  keyOf(identifier: string): HoldingKey {
    return { sourceId: this.batch.sourceId, identifier };
  }

  /** What this source holds under an identifier, with the batch's changes so far. */
  stored(identifier: string): Holding | undefined {
    return this.work.holding(this.keyOf(identifier));
  }

  arrival({ identifier, provenance, statedUrl, part }: Omit<Arrival, 'sourceId'>): Arrival {
    return { sourceId: this.batch.sourceId, identifier, provenance, statedUrl, part };
  }

  /** The curator's statement on the record that this holding is in, or would join. */
  rightsRuling(sent: Omit<Arrival, 'sourceId'>): Ruling | undefined {
    const { work } = this;
    const id = knownRecord(work, this.arrival(sent));
    const rulings = id === undefined ? [] : work.rulingsOf(id);
    return rulings.findLast((each) => each.kind === 'rights' && isInForce(each, work.tx.now));
  }

  /** Components count only while their finding aid is the version that they came with. */
  isCurrent(root: string, componentsDigest: string | undefined): boolean {
    const holding = this.stored(root);
    return holding?.deleted === false && holding.componentsDigest === componentsDigest;
  }
}
