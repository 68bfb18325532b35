import { signedBy, type Action, type NewLogEntry, type Signed } from '../model/log.js';
import type { Ruling } from '../model/ruling.js';
import { formatTime } from '../model/time.js';
import type { Transaction } from '../store/backend.js';

/** Adds to the log, in the transaction of what was done. */
export function addToLog(tx: Transaction, entry: NewLogEntry): Promise<void> {
  const { action, summary, sourceId, recordId } = entry;
  return tx.putLogEntry({ action, summary, sourceId, recordId, ...signedBy(entry), at: tx.now });
}

function nameOf({ kind, until = 0, statement = '' }: Ruling): string {
  return {
    takedown: 'a takedown',
    'media-takedown': 'a takedown of the media',
    embargo: `an embargo until ${formatTime(until)}`,
    rights: `the rights statement <${statement}>`,
  }[kind];
}

/** Logs that a ruling was made or, if it has `liftedAt`, lifted. */
export async function logRuling(tx: Transaction, ruling: Ruling): Promise<void> {
  const { recordId } = ruling;
  const [holding] = await tx.holdingsOf([recordId]);
  const record = `"${holding?.identifier ?? recordId}"`;
  const [action, summary, signed]: [Action, string, Signed] =
    ruling.liftedAt === undefined
      ? [ruling.kind, `Put ${nameOf(ruling)} on ${record}`, signedBy(ruling)]
      : [
          'lift',
          `Lifted ${nameOf(ruling)} from ${record}`,
          { author: ruling.liftedBy, reason: ruling.liftReason },
        ];
  await addToLog(tx, { action, summary, sourceId: holding?.sourceId, recordId, ...signed });
}
