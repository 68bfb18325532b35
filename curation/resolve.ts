import { SheafError } from '../model/errors.js';
import { distinct } from '../model/lists.js';
import { counted, signedBy, type Signed } from '../model/log.js';
import type { QuarantineEntry } from '../model/quarantine.js';
import { recogniseStatement } from '../model/rights/statements.js';
import type { Source } from '../model/source.js';
import type { QuarantineQuery, Tables } from '../store/backend.js';
import {
  identifierOf,
  type Entry,
  type RecordEntry,
  type StoredEntry,
} from '../publishing/batch.js';
import { hasHeader } from '../publishing/raw-hash.js';
import type { WriteStore } from '../publishing/write-store.js';
import { XmlError } from '../xml/limits.js';
import { leaseSource, type BatchWriter } from '../ingest/run/batch-writer.js';
import { entriesFor } from '../ingest/run/entries.js';
import type { Received } from '../ingest/run/received.js';
import { SIGNATURE_SIZE } from '../ingest/files/compression.js';
import { FILE_KINDS } from '../ingest/files/kinds.js';
import { Iso2709File } from '../ingest/iso2709/file.js';
import { isIso2709 } from '../ingest/iso2709/index.js';
import { peek } from '../text/peek.js';
import { Document } from '../ingest/xml/document.js';
import type { Ingestion, IngestionOptions } from '../ingest/run/ingestion.js';
import { CorrectedFile } from './corrected-file.js';
import { Sources } from './find.js';
import { checkIdentifierIsFree } from './free-identifier.js';
import { entriesWhere, selectEntries, type EntryFilter } from './quarantine.js';
import { asItCame, reoffer } from './reoffer.js';
import { combineReviews, review, type Review, type Reviews } from './review.js';
import { stillHidden } from './still-hidden.js';

/** Corrected records, in their own format: one, or several that are matched to entries by their identifiers. */
export interface Correction {
  /** For messages. */
  name: string;
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>;
}

export interface Resolution extends IngestionOptions, Signed {
  filter: EntryFilter;
  /** Our own statement, which becomes a ruling on each record. */
  rights?: string;
  correction?: Correction;
}

type Supply = (entry: Entry) => Promise<void>;

const isWhole = (entry: Entry): entry is RecordEntry | StoredEntry =>
  entry.type === 'stored' || (entry.type === 'record' && !entry.part);

export function canonicalStatement(text: string): string {
  // An address that is copied from a sentence often brings its punctuation along.
  const bare = text.replace(/^\s*</, '').replace(/[>.,;\s]{1,4}$/, '');
  const uri = (recogniseStatement(text) ?? recogniseStatement(bare))?.uri;
  if (uri !== undefined) return uri;
  throw new SheafError(
    'USAGE',
    `"${text}" is not a recognised rights statement: give a Creative Commons or RightsStatements.org URI, such as https://creativecommons.org/licenses/by/4.0/`,
  );
}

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

async function correct(
  tables: Tables,
  query: QuarantineQuery,
  { filter, correction: { name, chunks }, author, reason }: Resolution & { correction: Correction },
  ingestion: Ingestion,
  supply: Supply,
): Promise<[former: string, now: string][]> {
  const renamed: [former: string, now: string][] = [];
  const [only] = query.ids?.length === 1 ? await tables.quarantine(query) : [];
  // The metadata alone will do for a record whose identifier stood in its header.
  const identifier = only && (only.isStored ?? hasHeader(only.raw)) ? only.identifier : undefined;
  const [head, whole] = await peek(chunks, SIGNATURE_SIZE);
  const [first] = await tables.quarantine({ ...query, limit: 1 });
  const kind = FILE_KINDS.find(({ reader }) => reader !== undefined && reader === first?.reader);
  const document = kind
    ? new CorrectedFile(kind, { name, head }, ingestion)
    : isIso2709({ name, head })
      ? new Iso2709File({ name }, ingestion.tally.notes)
      : new Document({ name, identifier, settings: ingestion.policy }, ingestion.tally.notes);
  const entryFor = async (sent: string | undefined): Promise<QuarantineEntry | undefined> => {
    if (only && document.records === 1 && (sent ?? only.identifier) === (only.identifier ?? sent)) {
      return only;
    }
    if (sent === undefined) return undefined;
    const found = await entriesWhere(tables, { ...query, identifier: sent }, filter.match).next();
    return found.done ? undefined : found.value;
  };

  let waiting: QuarantineEntry | undefined;
  const corrected = new Set<string>();
  function* interpreted(records: Iterable<Received>): Generator<Entry> {
    for (const received of records) yield* entriesFor(received, ingestion.policy);
  }
  for await (const records of document.read(whole)) {
    for (const entry of interpreted(records)) {
      if (entry.type === 'deleted' || entry.type === 'stored') continue;
      if (entry.type === 'end-of-parts' || (entry.type === 'record' && entry.part)) {
        if (waiting) await supply(entry.type === 'record' ? asItCame(waiting, entry) : entry);
        continue;
      }
      waiting = await entryFor(identifierOf(entry));
      if (waiting && corrected.has(waiting.id)) waiting = undefined;
      if (waiting) corrected.add(waiting.id);
      if (entry.type === 'rejected') await supply(entry);
      else if (entry.type === 'skipped') await supply({ ...entry, waitedIn: waiting?.id });
      else if (waiting) {
        const correction = {
          ...asItCame(waiting, entry),
          corrects: waiting.id,
          correctedBy: { author, reason },
        };
        await checkIdentifierIsFree(tables, waiting, correction);
        await supply(correction);
        const former = waiting.correctedAs ?? entry.identifier;
        if (former !== entry.identifier) renamed.push([former, entry.identifier]);
      } else
        ingestion.tally.miss('left out, as it is none of the chosen entries', entry.identifier);
    }
  }
  if (document.records === 0) {
    throw new SheafError('BAD_INPUT', `${name}: ${document.whyEmpty() ?? 'it has no records'}`);
  }
  if (document.truncated) ingestion.tally.miss(`it is not whole: ${document.truncated}`, name);
  return renamed;
}

/** A correction under another identifier replaces the earlier one, which must not stay beside it. */
async function withdrawReplaced(
  store: WriteStore,
  sourceId: number,
  identifiers: string[],
): Promise<void> {
  const holdings = await store.tables.holdings({ sourceId, identifiers, live: true });
  const corrected = holdings.filter(({ correctedBy }) => correctedBy);
  if (corrected.length > 0) await store.withdraw(corrected);
}

/** Notes the identifiers of the records that pass the gate. */
function notingPassed(writer: BatchWriter, passed: string[]): BatchWriter {
  const commit: BatchWriter['commit'] = async (batch) => {
    const result = await writer.commit(batch);
    for (const [index, entry] of batch.entries.entries()) {
      const { outcome = 'quarantined' } = result.verdicts[index] ?? {};
      const hasPassed = outcome !== 'quarantined' && outcome !== 'skipped';
      if (hasPassed && isWhole(entry)) passed.push(entry.identifier);
    }
    return result;
  };
  return { ...writer, commit };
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
