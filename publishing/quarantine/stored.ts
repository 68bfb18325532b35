import type { Interpretation } from '../../formats/interpret.js';
import { SLOT } from '../../formats/parts.js';
import type { Holding } from '../../model/holding.js';
import type { Rejection } from '../../model/quarantine.js';
import { restrictionsOf } from '../../model/rights/compare.js';
import type { Transaction } from '../../store/backend.js';
import { NO_PASS, type Entry } from '../batch.js';
import { QuarantineChanges } from './changes.js';

// The refusal of a version that is stored already.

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
