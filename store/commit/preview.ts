import { readOriginal } from '../../formats/original.js';
import { COPIED, type Holding } from '../../model/holding.js';
import type { Outcome } from '../../model/run.js';
import type { Policy } from '../../model/source.js';
import type { Tables } from '../backend.js';
import type { Entry, RecordEntry, Verdict } from '../entries.js';
import { contentDigest } from './output.js';
import { originalHashOf } from './versions.js';

async function outcomeOf(
  tables: Tables,
  entry: RecordEntry,
  stored: Holding,
  { defaultLanguage }: Policy,
): Promise<Outcome> {
  if (stored.reader === undefined) return 'created';
  if (stored.deleted || stored.reader === COPIED) return 'updated';
  if (stored.originalHash === originalHashOf(entry)) return 'unchanged';
  const [text = ''] = await tables.originals([stored]);
  const original = { reader: stored.reader, text };
  const reading = readOriginal(original, defaultLanguage, stored.part);
  const ours = contentDigest({ original, reading }, stored.part !== undefined, stored.edition);
  const theirs = contentDigest(entry, entry.part !== undefined, entry.edition);
  return ours === theirs ? 'unchanged' : 'updated';
}

/**
 * A dry run's verdicts: each entry against what the source holds now, from reads alone. Nothing is
 * rendered or locked. `stored` is absent for a store or a source that does not exist yet.
 */
export async function previewPage(
  stored: { tables: Tables; sourceId: number } | undefined,
  entries: readonly Entry[],
  policy: Policy,
): Promise<Verdict[]> {
  const identifiers = entries.flatMap((entry) => (entry.type === 'record' ? entry.identifier : []));
  const holdings = await stored?.tables.holdings({ sourceId: stored.sourceId, identifiers });
  const known = new Map(holdings?.map((holding) => [holding.identifier, holding]));
  const verdicts: Verdict[] = [];
  for (const entry of entries) {
    if (entry.type === 'end-of-parts') verdicts.push({});
    else if (entry.type === 'deleted') verdicts.push({ outcome: 'deleted' });
    else if (entry.type === 'rejected' || entry.refusal) verdicts.push({ outcome: 'quarantined' });
    else {
      const holding = known.get(entry.identifier);
      const outcome = stored && holding && (await outcomeOf(stored.tables, entry, holding, policy));
      verdicts.push({ outcome: outcome ?? 'created' });
    }
  }
  return verdicts;
}
