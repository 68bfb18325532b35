import { observed, openDryRun, openSource, type BatchWriter } from '../ingest/run/batch-writer.js';
import type { Ingestion, IngestionOptions } from '../ingest/run/ingestion.js';
import { failedSummary, type Summary } from '../ingest/run/summary.js';
import { SheafError } from '../model/errors.js';
import { isReturned, type Holding } from '../model/holding.js';
import { mergeSettings, type GivenSettings } from '../model/merge-settings.js';
import type { Source } from '../model/source.js';
import type { Entry } from '../publishing/batch.js';
import { storedEntries } from '../publishing/holdings/reconsider.js';
import type { WriteStore } from '../publishing/write-store.js';
import { holdingPages } from '../store/holding-pages.js';
import { checkMapping } from './check-mapping.js';
import { entriesWhere } from './quarantine/entries.js';
import { reoffer } from './quarantine/reoffer.js';
import { combineReviews, review, type Reviews } from './review.js';
import { Sources } from './sources.js';

const STEP = 100;

export interface Reprocessing extends IngestionOptions {
  /** Default: every source. */
  source?: string;
  dryRun?: boolean;
  /** What the command and `sheaf.yaml` say of a source today. */
  given?: (name: string) => GivenSettings;
}

/** Notes the identifiers that leave the quarantine. */
function notingReleased(writer: BatchWriter, released: Set<string>): BatchWriter {
  return observed(writer, (entry, { outcome, note }) => {
    if (entry.type !== 'record' || !entry.arrived || entry.part) return;
    if (outcome !== 'quarantined' && !note) released.add(entry.identifier);
  });
}

/** The quarantine goes first, so that no record is restamped for a version about to be replaced. */
async function offerAll(
  ingestion: Ingestion,
  { tables }: WriteStore,
  sourceId: number,
  released: ReadonlySet<string>,
): Promise<void> {
  const offer = async (entries: AsyncIterable<Entry>): Promise<void> => {
    for await (const entry of entries) await ingestion.add([entry]);
  };
  const returned: Holding[] = [];
  for await (const waiting of entriesWhere(tables, { sourceId, status: 'open' })) {
    if (waiting.isStored) {
      const holdings = await tables.holdings({ sourceId, identifiers: [waiting.identifier ?? ''] });
      returned.push(...holdings.filter(isReturned));
    } else await offer(reoffer(tables, waiting, ingestion.policy));
  }
  await ingestion.settle();
  const total = await tables.countHoldings({ sourceId, live: true });
  let done = 0;
  for await (const page of holdingPages(tables, { sourceId, live: true }, STEP)) {
    ingestion.tally.fraction = Math.min(done / total, 1);
    done += STEP;
    const holdings = page.filter(({ identifier, part }) => !released.has(part?.root ?? identifier));
    await offer(storedEntries(tables, holdings, ingestion.policy));
  }
  // These go last, or one that is released would be met again among the live holdings.
  for (const holding of returned) await offer(storedEntries(tables, [holding], ingestion.policy));
}

async function reprocessSource(
  store: WriteStore,
  { id, name, settings }: Source,
  options: Reprocessing,
): Promise<Summary> {
  const given = options.given?.(name) ?? { flags: {} };
  await checkMapping(store.tables, id, mergeSettings(settings, given));
  const writer = options.dryRun
    ? await openDryRun(store, name, given)
    : await openSource(store, name, given, 'reprocess');
  const released = new Set<string>();
  return review(notingReleased(writer, released), options, (ingestion) =>
    offerAll(ingestion, store, id, released),
  );
}

/** Runs stored originals and open quarantine entries through today's mappings and policy. */
export async function reprocess(store: WriteStore, options: Reprocessing): Promise<Reviews> {
  const { source, dryRun = false } = options;
  const sources = await Sources.of(store.tables);
  const chosen = source === undefined ? sources.current : [sources.named(source)];
  const setsDefault = ({ name }: Source): boolean =>
    options.given?.(name).flags.defaultRights !== undefined;
  if (chosen.length > 1 && chosen.some(setsDefault)) {
    throw new SheafError(
      'USAGE',
      `a default statement decides on one partner's media, so name the source: ${chosen.map(({ name }) => name).join(', ')}`,
    );
  }
  const summaries: Summary[] = [];
  for (const each of chosen) {
    const summary = await reprocessSource(store, each, options).catch((error: unknown) => {
      if (!(error instanceof SheafError)) throw error;
      return failedSummary(each.name, dryRun, error.message);
    });
    summaries.push(summary);
    if (options.signal?.aborted && summary.status === 'failed') break;
  }
  return combineReviews(summaries, dryRun);
}
