import { distinct, slicesOf } from '../../model/lists.js';
import { counted } from '../../model/log.js';
import type { RecordHead, Tables } from '../../store/backend.js';

const STEP = 500;

function reasonFor({ draftDigest, inheritance: { hidden } }: RecordHead): string {
  if (draftDigest !== undefined) return 'the source is a draft';
  if (hidden === 'takedown') return 'a takedown is in force';
  return hidden === 'embargo'
    ? 'an embargo is in force'
    : 'a source nearer the origin has deleted it';
}

/** Which of the records that have just passed the gate are not public all the same, and why. */
export async function stillHidden(
  tables: Tables,
  sourceId: number,
  identifiers: string[],
): Promise<{ count: number; warnings: string[] }> {
  const reasons = new Map<string, number>();
  let count = 0;
  for (const some of slicesOf(identifiers, STEP)) {
    const holdings = await tables.holdings({ sourceId, identifiers: some });
    const heads = await tables.heads(distinct(holdings.map(({ recordId }) => recordId)));
    for (const reason of heads.filter(({ deleted }) => deleted).map(reasonFor)) {
      reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
      count++;
    }
  }
  const warnings = [...reasons].map(
    ([reason, many]) => `${counted(many, 'record is', 'records are')} not public: ${reason}`,
  );
  return { count, warnings };
}
