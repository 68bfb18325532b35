import { SheafError } from '../model/errors.js';
import { compareText } from '../model/lists.js';
import type { Cause, Fault, QuarantineEntry, QuarantineStatus } from '../model/quarantine.js';
import { formatTime } from '../model/time.js';
import type { QuarantineQuery, Tables } from '../store/backend.js';
import type { WriteStore } from '../publishing/write-store.js';
import { Sources } from './find.js';
import { locate } from './locate.js';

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
}

export interface Group {
  source: string;
  cause: Cause;
  count: number;
}

export type EntryView = Pick<
  QuarantineEntry,
  'id' | 'identifier' | 'title' | 'status' | 'place' | 'runId' | 'raw'
> & {
  source: string;
  cause: Cause;
  faults: Fault[];
  rawIsCut: boolean;
  firstSeenAt: string;
  lastSeenAt: string;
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
  return { ...what, place, runId, ...times, rawIsCut, raw };
}

/** The one entry with this id, or with this identifier of a partner's. */
async function namedEntry(tables: Tables, id: string, sourceId?: number): Promise<QuarantineEntry> {
  const own = await tables.quarantine({ sourceId, ids: [id] });
  const [entry, other] =
    own.length > 0 ? own : await tables.quarantine({ sourceId, identifier: id, limit: 2 });
  if (!entry) throw new SheafError('NOT_FOUND', `the quarantine has no entry "${id}"`);
  if (!other) return entry;
  throw new SheafError(
    'CONFLICT',
    `several sources have "${id}" in the quarantine: give the entry's id, or the source (--source)`,
  );
}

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
  { ids: names, source, cause, status = 'open' }: EntryFilter,
): Promise<QuarantineQuery> {
  const sourceId = sources.idOf(source);
  const ids: string[] = [];
  for (const name of names ?? []) ids.push((await namedEntry(tables, name.trim(), sourceId)).id);
  return { ids: names && ids, sourceId, cause, status };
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
  return viewOfEntry(await namedEntry(tables, id.trim(), sources.idOf(source)), sources);
}

/** What is to be changed must be named, and must exist: a slip takes neither all nor nothing. */
export async function selectEntries(
  tables: Tables,
  sources: Sources,
  filter: EntryFilter,
): Promise<QuarantineQuery> {
  if (!(filter.ids ?? filter.source ?? filter.cause ?? filter.match)) {
    throw new SheafError('USAGE', 'name the entries, or a group by its source, cause or message');
  }
  const query = await queryFor(tables, sources, filter);
  if (!(await entriesWhere(tables, query, filter.match).next()).done) return query;
  throw new SheafError('NOT_FOUND', `no ${query.status ?? ''} entry of the quarantine matches`);
}

/** Says how many it closed. */
export async function discard(store: WriteStore, filter: EntryFilter): Promise<number> {
  const { tables } = store;
  const query = await selectEntries(tables, await Sources.of(tables), filter);
  const ids: string[] = [];
  for await (const { id } of entriesWhere(tables, query, filter.match)) ids.push(id);
  for (let at = 0; at < ids.length; at += STEP) {
    await store.discardQuarantine(ids.slice(at, at + STEP));
  }
  return ids.length;
}
