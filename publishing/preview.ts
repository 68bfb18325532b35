import { readOriginal } from '../formats/original.js';
import { COPIED, type Holding } from '../model/holding.js';
import type { Outcome } from '../model/run.js';
import type { Policy } from '../model/source.js';
import type { Tables } from '../store/backend.js';
import { readStudyDocument } from '../formats/docstore/document.js';
import type { Batch, RecordEntry, Verdict } from './batch.js';
import { contentDigest, renderingsDigest } from './output.js';
import { originalHashOf } from './versions.js';
import { openDocument } from './unit-of-work.js';

async function outcomeOf(
  tables: Tables,
  entry: RecordEntry,
  stored: Holding,
  { defaultLanguage }: Policy,
): Promise<Outcome> {
  if (stored.reader === undefined) return 'created';
  if (stored.deleted) return 'updated';
  if (stored.originalHash === originalHashOf(entry)) return 'unchanged';
  const [text = ''] = await tables.originals([stored]);
  if (stored.reader === COPIED) {
    const copy = openDocument(text, readStudyDocument(JSON.parse(text)));
    return renderingsDigest(copy) === renderingsDigest(entry) ? 'unchanged' : 'updated';
  }
  const original = { reader: stored.reader, text };
  const reading = readOriginal(original, defaultLanguage, stored.part);
  const ours = contentDigest({ original, reading }, stored.part !== undefined, stored.edition);
  const theirs = contentDigest(entry, entry.part !== undefined, entry.edition);
  return ours === theirs ? 'unchanged' : 'updated';
}

/**
 * A dry run's verdicts: each entry against what the source holds now, from reads alone. Nothing is
 * rendered or locked. `stored` is absent for a store or a source that does not exist yet.
 * `refused` carries from batch to batch the finding aids whose components would not be taken.
 */
export async function previewPage(
  stored: { tables: Tables; sourceId: number } | undefined,
  { entries, acceptOlder }: Pick<Batch, 'entries' | 'acceptOlder'>,
  policy: Policy,
  refused = new Set<string>(),
): Promise<Verdict[]> {
  const identifiers = entries.flatMap((entry) => (entry.type === 'record' ? entry.identifier : []));
  const holdings = await stored?.tables.holdings({ sourceId: stored.sourceId, identifiers });
  const known = new Map(holdings?.map((holding) => [holding.identifier, holding]));
  async function verdictOn(entry: RecordEntry): Promise<Verdict> {
    if (entry.part && refused.has(entry.part.root)) return {};
    if (entry.refusal) return { outcome: 'quarantined' };
    const holding = known.get(entry.identifier);
    if (!stored || !holding) return { outcome: 'created' };
    const outcome = await outcomeOf(stored.tables, entry, holding, policy);
    const isOlder = (entry.datestamp ?? NaN) < (holding.datestamp ?? NaN);
    if (outcome === 'unchanged' || !isOlder || acceptOlder || entry.part) return { outcome };
    return { outcome: 'unchanged', note: 'older' };
  }

  const verdicts: Verdict[] = [];
  for (const entry of entries) {
    if (entry.type === 'end-of-parts') {
      refused.delete(entry.root);
      verdicts.push({});
    } else if (entry.type === 'record') {
      const verdict = await verdictOn(entry);
      if (entry.edition && (entry.refusal ?? verdict.note)) refused.add(entry.identifier);
      verdicts.push(verdict);
    } else verdicts.push({ outcome: entry.type === 'deleted' ? 'deleted' : 'quarantined' });
  }
  return verdicts;
}
