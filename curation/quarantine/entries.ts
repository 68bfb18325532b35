import { SheafError } from '../../model/errors.js';
import { compareText } from '../../model/lists.js';
import type { Cause, Fault, QuarantineEntry, QuarantineStatus } from '../../model/quarantine.js';
import { formatTime } from '../../model/time.js';
import { currentRevision } from '../../publishing/quarantine/entries.js';
import type { QuarantineQuery, Tables } from '../../store/backend.js';
import { viewOfSignature, type SignatureView } from '../log.js';
import { Sources } from '../sources.js';
import { locate } from './locate.js';

export { currentRevision };

/** Each entry carries its raw record, so few are held at once. */
const STEP = 50;

/** Every condition given must hold. */
export interface EntryFilter {
  /** Entries' own ids, or partners' identifiers. */
  ids?: string[];
  source?: string;
  cause?: Cause;
  /** Text in a fault's message, in any letter case. */
  match?: string;
  /** Default: `open`. */
  status?: QuarantineStatus;
  /** Leaves out entries that came or changed after the quarantine had this revision. */
  revision?: number;
}

export interface Group {
  source: string;
  cause: Cause;
  count: number;
}

export type EntryView = Pick<
  QuarantineEntry,
  'id' | 'identifier' | 'title' | 'status' | 'revision' | 'place' | 'runId' | 'raw'
> & {
  source: string;
  cause: Cause;
  faults: Fault[];
  rawIsCut: boolean;
  firstSeenAt: string;
  lastSeenAt: string;
  /** Who discarded or corrected it. */
  closedBy?: SignatureView;
};

export function viewOfEntry(entry: QuarantineEntry, sources: Sources): EntryView {
  const { id, identifier, title, status, faults, place, runId, raw, rawIsCut = false } = entry;
  const source = sources.numbered(entry.sourceId).name;
  const times = {
    firstSeenAt: formatTime(entry.firstSeenAt),
    lastSeenAt: formatTime(entry.lastSeenAt),
  };
  const located = faults.map((fault) => locate(fault, raw));
  const what = { id, source, identifier, title, status, cause: faults[0].cause, faults: located };
  const closedBy = viewOfSignature(entry.closedBy);
  return { ...what, revision: entry.revision, place, runId, ...times, closedBy, rawIsCut, raw };
}

/** The one entry with this id, or with this identifier of a partner's. */
async function findEntry(
  tables: Tables,
  id: string,
  sourceId?: number,
): Promise<QuarantineEntry | undefined> {
  const own = await tables.quarantine({ sourceId, ids: [id] });
  const [entry, other] =
    own.length > 0 ? own : await tables.quarantine({ sourceId, identifier: id, limit: 2 });
  if (!other) return entry;
  throw new SheafError(
    'CONFLICT',
    `several sources have "${id}" in the quarantine: give the entry's id, or the source (--source)`,
  );
}

const noEntry = (id: string): SheafError =>
  new SheafError('NOT_FOUND', `the quarantine has no entry "${id}"`);

export async function* entriesWhere(
  tables: Tables,
  query: QuarantineQuery,
  match = '',
): AsyncGenerator<QuarantineEntry> {
  const wanted = match.toLowerCase();
  for (let { after } = query; ;) {
    const page = await tables.quarantine({ ...query, after, limit: STEP });
    yield* page.filter(({ faults }) =>
      faults.some(({ message }) => message.toLowerCase().includes(wanted)),
    );
    if (page.length < STEP) return;
    after = page.at(-1)?.id;
  }
}

async function queryFor(
  tables: Tables,
  sources: Sources,
  { ids: names, source, cause, status = 'open', revision }: EntryFilter,
): Promise<QuarantineQuery> {
  const sourceId = sources.idOf(source);
  const ids: string[] = [];
  for (const name of names ?? []) {
    const entry = await findEntry(tables, name.trim(), sourceId);
    if (entry) ids.push(entry.id);
    // An entry of an earlier revision may have cleared itself since.
    else if (revision === undefined) throw noEntry(name.trim());
  }
  return { ids: names && ids, sourceId, cause, status, revision };
}

/** By source and by the cause of the first fault, the largest first. */
export async function listGroups(tables: Tables, filter: EntryFilter): Promise<Group[]> {
  const sources = await Sources.of(tables);
  const query = await queryFor(tables, sources, filter);
  const groups = filter.match ? [] : await tables.quarantineGroups(query);
  if (filter.match) {
    for await (const { sourceId, faults } of entriesWhere(tables, query, filter.match)) {
      const { cause } = faults[0];
      const group = groups.find((each) => each.sourceId === sourceId && each.cause === cause);
      if (group) group.count++;
      else groups.push({ sourceId, cause, count: 1 });
    }
  }
  return groups
    .map(({ sourceId, cause, count }) => ({
      source: sources.numbered(sourceId).name,
      cause,
      count,
    }))
    .sort((a, b) => b.count - a.count || compareText(a.source + a.cause, b.source + b.cause));
}

/** In order of id. */
export async function* listEntries(
  tables: Tables,
  filter: EntryFilter,
  after?: string,
): AsyncGenerator<EntryView> {
  const sources = await Sources.of(tables);
  const query = { ...(await queryFor(tables, sources, filter)), after };
  for await (const entry of entriesWhere(tables, query, filter.match)) {
    yield viewOfEntry(entry, sources);
  }
}

export async function showEntry(tables: Tables, id: string, source?: string): Promise<EntryView> {
  const sources = await Sources.of(tables);
  const entry = await findEntry(tables, id.trim(), sources.idOf(source));
  if (!entry) throw noEntry(id.trim());
  return viewOfEntry(entry, sources);
}

/**
 * The text that a curator gave for an entry. Undefined where it would not do as the next
 * correction: a finding aid is stored in parts, and a new identifier may have stood in the header.
 */
export async function correctionOf(tables: Tables, id: string): Promise<string | undefined> {
  const [entry] = await tables.quarantine({ ids: [id] });
  if (entry?.identifier === undefined || entry.correctedAs !== entry.identifier) return undefined;
  const query = { sourceId: entry.sourceId, identifiers: [entry.identifier] };
  const holdings = (await tables.holdings(query)).filter((each) => !each.componentsDigest);
  return (await tables.originals(holdings))[0];
}

/** What is to be changed must be named, and must exist: a slip takes neither all nor nothing. */
export async function selectEntries(
  tables: Tables,
  sources: Sources,
  filter: EntryFilter,
): Promise<QuarantineQuery> {
  // All the discarded or corrected entries are a group too, for someone who has seen their list.
  const isSeenList = (filter.status ?? 'open') !== 'open' && filter.revision !== undefined;
  if (!isSeenList && !(filter.ids ?? filter.source ?? filter.cause ?? filter.match)) {
    throw new SheafError('USAGE', 'name the entries, or a group by its source, cause or message');
  }
  if (filter.status === 'unlisted') {
    throw new SheafError(
      'USAGE',
      'the partner no longer lists these, so nothing can be done to them',
    );
  }
  // What a harvest brings while the change is made is left alone too.
  const now = await currentRevision(tables);
  const revision = Math.min(filter.revision ?? now, now);
  const query = { ...(await queryFor(tables, sources, filter)), revision };
  if (!(await entriesWhere(tables, query, filter.match).next()).done) return query;
  if (filter.revision !== undefined) {
    throw new SheafError(
      'CONFLICT',
      'nothing was done: what you chose has changed or gone since you saw it. Look at it again',
    );
  }
  throw new SheafError('NOT_FOUND', `no ${query.status ?? ''} entry of the quarantine matches`);
}
