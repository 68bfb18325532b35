import { SheafError } from '../../model/errors.js';
import { originKeys, type Holding } from '../../model/holding.js';
import type { QuarantineEntry } from '../../model/quarantine.js';
import type { RecordEntry } from '../../publishing/batch.js';
import type { Tables } from '../../store/backend.js';
import { Sources } from '../sources.js';
import { interpretHolding } from '../stored.js';

/** What this source has under the identifier, or what another has from the same partner under it. */
async function holderOf(
  tables: Tables,
  sourceId: number,
  { identifier, provenance }: RecordEntry,
): Promise<Holding | undefined> {
  const [own] = await tables.holdings({ sourceId, identifiers: [identifier] });
  const [origin] = originKeys({ provenance: provenance.slice(0, 1) });
  if (own || origin === undefined) return own;
  const near = await tables.holdingsByOrigin([origin]);
  return near.find((holding) => originKeys(holding).includes(origin));
}

/**
 * Throws if a correction gives its entry the identifier of another record, be that public, deleted
 * or refused. It would overwrite that record, and the next harvest would overwrite the correction.
 */
export async function checkIdentifierIsFree(
  tables: Tables,
  waiting: QuarantineEntry,
  correction: RecordEntry,
): Promise<void> {
  const { sourceId } = waiting;
  const { identifier } = correction;
  if (identifier === waiting.identifier || identifier === waiting.correctedAs) return;
  const taken = (owner: string, title: string | undefined, where: string): SheafError =>
    new SheafError(
      'CONFLICT',
      `the identifier "${identifier}" belongs to ${owner} ${title === undefined ? '' : `"${title}" `}(${where}): give this record one of its own`,
    );
  const [entry] = await tables.quarantine({ sourceId, identifier, limit: 1 });
  const holding = await holderOf(tables, sourceId, correction);
  if (holding && !(holding.reserved && entry)) {
    const sources = await Sources.of(tables);
    const stored = await interpretHolding(tables, sources, holding);
    const where = `${holding.recordId}, from ${sources.numbered(holding.sourceId).name}`;
    throw taken(holding.deleted ? 'a deleted record' : 'the record', stored?.title, where);
  }
  if (entry) throw taken('the refused record', entry.title, `quarantine entry ${entry.id}`);
}
