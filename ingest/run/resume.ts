import type { Cursor } from '../../model/run.js';
import type { Seconds } from '../../model/time.js';
import type { HttpClient } from '../http/client.js';
import { PartnerFailure } from '../http/failure.js';
import { amendCheckpoint, type BatchWriter } from './batch-writer.js';
import type { Ingestion } from './ingestion.js';

// What all harvests of a paged list share, whatever their protocol: how one run hands over to the next.

/** Pages in a row with nothing new. Partners that filter after paging send long runs of empty ones. */
export const MOST_PAGES_WITHOUT_NEWS = { repeating: 10, empty: 100 } as const;

/** A partner's list, as far as it has been committed. Stores hold these keys, so they must stay. */
export interface ListProgress {
  /** The id of the run that began it. */
  pass: number;
  /** The start of its window of dates. Without one, the list is the whole collection. */
  from?: string;
  /** The operator chose the window, so it says nothing about the next one. */
  byHand: boolean;
  pages: number;
  /** Records so far. */
  listed: number;
  /** The source's live records when it began, against which a drop is measured. */
  liveBefore: number;
  /** A broken record hid its identifier. */
  hasUnknown: boolean;
}

/** The value of a source's cursor. Stores hold these keys too. */
interface StoredBookmark<List> {
  /** Stands for the settings that `since` and `list` are about, such as the URL. */
  scope: string;
  /** By the partner's clock, when the last list that was read to its end began. */
  since?: Seconds;
  /** A list that has not been read to its end. */
  list?: List;
}

/** Where the harvesting of a source stood when this run began, and the means to move it on. */
export class Bookmark<List extends ListProgress> {
  readonly since?: Seconds;
  readonly unfinished?: List;

  /** What another adapter stored, or this one under another scope, does not count. */
  constructor(
    private readonly ingestion: Ingestion,
    private readonly adapter: string,
    private readonly scope: string,
  ) {
    const stored = this.valueIn(ingestion.writer.source?.checkpoint?.cursor);
    if (stored?.scope !== scope) return;
    this.since = stored.since;
    this.unfinished = stored.list;
  }

  /** The unfinished list, if this run can finish it. Ask only if the run wants the same window. */
  async resume({ full }: { full?: boolean }): Promise<List | undefined> {
    const { ingestion, unfinished: list } = this;
    if (!list) return undefined;
    const isIncremental = !list.byHand && list.from !== undefined;
    if (full && isIncremental) return undefined;
    if (!(await mayResume(ingestion.writer, list.pass))) return undefined;
    ingestion.continues = list.pass;
    return { ...list };
  }

  /** Commits a page's records together with the place of the next page. */
  async commitPage(list: List): Promise<void> {
    const { scope, since } = this;
    await this.ingestion.commit({ cursor: this.cursorOf({ scope, since, list }) });
  }

  /** Makes the next run start a new list. */
  forgetList(): Promise<void> {
    return amendCheckpoint(this.ingestion.writer, (checkpoint) => {
      const stored = this.valueIn(checkpoint.cursor);
      return { ...checkpoint, cursor: stored && this.cursorOf({ ...stored, list: undefined }) };
    });
  }

  /** The list has been read to its end. The next one asks for what has changed since then. */
  endList(since: Seconds | undefined): Promise<void> {
    return saveEndOfList(this.ingestion.writer, this.cursorOf({ scope: this.scope, since }));
  }

  private cursorOf(value: StoredBookmark<List>): Cursor {
    return { adapter: this.adapter, value, resumesAfter: value.list?.listed };
  }

  private valueIn(cursor: Cursor | undefined): StoredBookmark<List> | undefined {
    return cursor?.adapter === this.adapter ? (cursor.value as StoredBookmark<List>) : undefined;
  }
}

/** A list that this run begins. */
export function newProgress(writer: BatchWriter, liveBefore: number): Omit<ListProgress, 'byHand'> {
  return { pass: writer.run?.id ?? 0, pages: 0, listed: 0, liveBefore, hasUnknown: false };
}

/** Makes the run's records count with those that earlier runs took from the same list. */
export function joinList({ terms, tally }: Ingestion, list: ListProgress, live: number): void {
  terms.pass = list.pass;
  tally.newRecords = Math.max(live - list.liveBefore, 0);
}

export const resumedWarning = (listed: number): string =>
  `went on with an unfinished list, after its first ${listed} records`;

/** Partners answer a token, a cursor or a link that has expired with an HTTP error or a broken page. */
export const mayMeanExpired = (error: unknown): error is PartnerFailure =>
  error instanceof PartnerFailure && (error.kind === 'rejected' || error.kind === 'garbled');

/** The source's live records, without components. */
export async function countLive({ store, source }: BatchWriter): Promise<number> {
  if (!store || !source) return 0;
  return store.tables.countHoldings({ sourceId: source.id, root: null, live: true });
}

/** Whether the list that the run `pass` began can still be finished. */
async function mayResume({ store, source, dryRun }: BatchWriter, pass: number): Promise<boolean> {
  if (!store || !source || dryRun) return false;
  // An import since then has marked records as its own, and they would seem to have vanished.
  const runs = await store.tables.runs({ sourceId: source.id, limit: 1000 });
  const later = runs.filter(({ id }) => id > pass);
  return later.length < runs.length && later.every(({ kind }) => kind !== 'import');
}

/** Keeps a partner's `Retry-After` from one run to the next. */
export function rememberPauses(client: HttpClient, writer: BatchWriter): void {
  const url = client.baseUrl;
  const pause = writer.source?.checkpoint?.pause;
  if (pause?.url === url) client.pausedUntil = pause.until;
  client.onPause = (until) =>
    amendCheckpoint(writer, (latest) => ({ ...latest, pause: { url, until } }));
}

/** The list has been read to its end, and the next harvest starts from this cursor. */
export function saveEndOfList(writer: BatchWriter, cursor: Cursor): Promise<void> {
  return amendCheckpoint(writer, (stored) => ({ ...stored, cursor, pause: undefined }));
}
