import { leaseSource, observed, type BatchWriter } from '../../ingest/run/batch-writer.js';
import type { Ingestion, IngestionOptions } from '../../ingest/run/ingestion.js';
import { SheafError } from '../../model/errors.js';
import { distinct } from '../../model/lists.js';
import { counted, signedBy, type Signed } from '../../model/log.js';
import type { Source } from '../../model/source.js';
import type { Entry, RecordEntry, StoredEntry } from '../../publishing/batch.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { QuarantineQuery } from '../../store/backend.js';
import { XmlError } from '../../xml/limits.js';
import { combineReviews, review, type Review, type Reviews } from '../review.js';
import { Sources } from '../sources.js';
import { canonicalStatement } from '../statement.js';
import { correct, withdrawReplaced, type Correction, type Supply } from './correction.js';
import { entriesWhere, selectEntries, type EntryFilter } from './entries.js';
import { reoffer } from './reoffer.js';
import { stillHidden } from './still-hidden.js';

export interface Resolution extends IngestionOptions, Signed {
  filter: EntryFilter;
  /** Our own statement, which becomes a ruling on each record. */
  rights?: string;
  correction?: Correction;
}

const isWhole = (entry: Entry): entry is RecordEntry | StoredEntry =>
  entry.type === 'stored' || (entry.type === 'record' && !entry.part);

/** It takes the source's lease as a run does, but leaves nothing in the history of runs. */
async function leasedWriter(store: WriteStore, source: Source): Promise<BatchWriter> {
  const lease = await leaseSource(store, source);
  return {
    name: source.name,
    settings: source.settings,
    dryRun: false,
    draft: { isDraft: source.isDraft ?? false },
    store,
    source,
    commit: (batch) => store.commit({ ...batch, sourceId: source.id }),
    finish: () => lease.release(),
  };
}

/** Notes the identifiers of the records that pass the gate. */
function notingPassed(writer: BatchWriter, passed: string[]): BatchWriter {
  return observed(writer, (entry, { outcome = 'quarantined' }) => {
    const hasPassed = outcome !== 'quarantined' && outcome !== 'skipped';
    if (hasPassed && isWhole(entry)) passed.push(entry.identifier);
  });
}

async function logResolution(
  store: WriteStore,
  resolution: Resolution,
  sourceId: number,
  passed: string[],
): Promise<void> {
  const { rights, correction } = resolution;
  if (passed.length === 0 || (rights === undefined && !correction)) return;
  const what = passed.length === 1 ? `"${String(passed[0])}"` : counted(passed.length, 'record');
  const under = rights === undefined ? '' : ` under <${canonicalStatement(rights)}>`;
  const summary = correction
    ? `Corrected ${what}${under && ', and released that'}${under}`
    : `Released ${what}${under}`;
  const action = correction ? 'correction' : 'release';
  await store.log({ action, summary, sourceId, ...signedBy(resolution) });
}

/** Offers quarantine entries again, with a statement, corrected XML, both or neither. */
export async function resolve(store: WriteStore, resolution: Resolution): Promise<Reviews> {
  const { tables } = store;
  const { filter, rights, reason = '', author, correction } = resolution;
  const ruling: RecordEntry['ruling'] =
    rights === undefined ? undefined : { statement: canonicalStatement(rights), reason, author };
  const sources = await Sources.of(tables);
  const query = await selectEntries(tables, sources, filter);
  const sourceIds = distinct((await tables.quarantineGroups(query)).map((each) => each.sourceId));
  if (correction && sourceIds.length > 1) {
    throw new SheafError('USAGE', 'corrected XML is for one source: say which (--source)');
  }

  const work = async (
    ingestion: Ingestion,
    narrowed: QuarantineQuery,
    renamed: [string, string][],
  ): Promise<void> => {
    const supply: Supply = (entry) =>
      ingestion.add([isWhole(entry) ? { ...entry, ruling } : entry]);
    if (correction) {
      ingestion.terms.correction = true;
      const pairs = await correct(
        tables,
        narrowed,
        { ...resolution, correction },
        ingestion,
        supply,
      ).catch((error: unknown) => {
        if (!(error instanceof XmlError)) throw error;
        throw new SheafError('BAD_INPUT', `${correction.name}: ${error.message}`);
      });
      for (const pair of pairs) renamed.push(pair);
      return;
    }
    for await (const waiting of entriesWhere(tables, narrowed, filter.match)) {
      for await (const entry of reoffer(tables, waiting, ingestion.policy)) await supply(entry);
    }
  };
  const reviews: Review[] = [];
  let hidden = 0;
  for (const sourceId of sourceIds) {
    const writer = await leasedWriter(store, sources.numbered(sourceId));
    const passed: string[] = [];
    try {
      const narrowed = { ...query, sourceId };
      const noting = notingPassed(writer, passed);
      const renamed: [string, string][] = [];
      const done = await review(noting, resolution, (each) => work(each, narrowed, renamed));
      const accepted = new Set(passed);
      const replaced = renamed.filter(([, now]) => accepted.has(now)).map(([former]) => former);
      await withdrawReplaced(store, sourceId, replaced);
      const { count, warnings } = await stillHidden(tables, sourceId, passed);
      hidden += count;
      reviews.push({ ...done, warnings: [...warnings, ...done.warnings] });
    } finally {
      // What was committed before a failure has been done all the same.
      await logResolution(store, resolution, sourceId, passed);
    }
  }
  return { ...combineReviews(reviews, false), hidden };
}
