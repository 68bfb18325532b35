import { badSelector } from '../../../formats/json/path.js';
import { SheafError } from '../../../model/errors.js';
import { fingerprint } from '../../../model/hash.js';
import { publicUrl } from '../../../model/public-url.js';
import { formatTime, type Seconds } from '../../../model/time.js';
import { HttpClient, type PartnerOptions } from '../../http/client.js';
import { PartnerFailure } from '../../http/failure.js';
import { Secrets } from '../../http/secrets.js';
import type { Adapter } from '../../run/adapter.js';
import { amendCheckpoint } from '../../run/batch-writer.js';
import { reconcile } from '../../run/deletions/reconcile.js';
import type { Ingestion, IngestionOptions } from '../../run/ingestion.js';
import { countLive, mayResume, rememberPauses, saveEndOfList } from '../../run/resume.js';
import { SelectorMistake } from '../../run/selector-mistake.js';
import { cursorIn, cursorOf, type JsonCursor, type ListPosition } from './cursor.js';
import { PageReader, type Api } from './list.js';
import { FIRST_PAGE, Paging } from './paging.js';

/** Partners stamp a record some time before their index shows it. */
const OVERLAP: Seconds = 3600;

interface Options extends IngestionOptions, PartnerOptions {
  from?: string;
  /** An API that makes up new records for ever cannot be told from a long list in any other way. */
  harvestMaxPages?: number;
}

/** One run over a JSON API. */
class Harvest {
  private readonly cursor: JsonCursor;

  constructor(
    private readonly api: Api,
    private readonly ingestion: Ingestion,
    private readonly options: Options,
  ) {
    const { settings, source } = ingestion.writer;
    const scope = fingerprint(settings.url, settings.records, settings.next);
    this.cursor = cursorIn(scope, source?.checkpoint);
  }

  async run(): Promise<void> {
    const { ingestion, options, cursor } = this;
    const { tally } = ingestion;
    const live = await countLive(ingestion.writer);
    const list = (await this.finishEarlierList(live)) ?? (await this.readNewList(live));
    await ingestion.settle();
    tally.hasUnknown ||= list.hasUnknown;
    if (options.full && list.byHand)
      tally.notes.warn('--full deletes nothing when --from narrows the list');
    else if (options.full) await reconcile(ingestion, list.doubt);
    const mayLackRecords = list.byHand || tally.hasGaps || list.doubt !== undefined;
    const since = mayLackRecords ? cursor.since : list.startedAt;
    await saveEndOfList(ingestion.writer, cursorOf({ scope: cursor.scope, since }));
  }

  /** Goes on with the list that an earlier run left, if it is the one that this run would ask for. */
  private async finishEarlierList(live: number): Promise<ListPosition | undefined> {
    const { ingestion, options, cursor } = this;
    const list = cursor.list && { ...cursor.list };
    if (!list || (list.byHand ? list.from : undefined) !== options.from) return undefined;
    if (options.full && !list.byHand && list.from !== undefined) return undefined;
    if (!(await mayResume(ingestion.writer, list.pass))) return undefined;
    ingestion.continues = list.pass;
    const { pages, listed } = list;
    try {
      await this.read(list, live);
    } catch (error) {
      // A cursor or a link may have expired since then.
      const isRefused =
        error instanceof PartnerFailure && ['rejected', 'garbled'].includes(error.kind);
      if (!isRefused || list.pages > pages) throw error;
      ingestion.tally.notes.warn(`the list was started again, because ${error.message}`);
      return undefined;
    }
    ingestion.tally.notes.warn(
      `went on with an unfinished list, after its first ${listed} records`,
    );
    return list;
  }

  private async readNewList(live: number): Promise<ListPosition> {
    const { ingestion, options, api } = this;
    const { since } = this.cursor;
    const isIncremental = since !== undefined && !options.full && api.paging.has('from');
    const list: ListPosition = {
      pass: ingestion.writer.run?.id ?? 0,
      from: options.from ?? (isIncremental ? formatTime(since - OVERLAP) : undefined),
      byHand: options.from !== undefined,
      place: FIRST_PAGE,
      pages: 0,
      listed: 0,
      liveBefore: live,
      hasUnknown: false,
    };
    // Once this pass has marked records as seen, an older one can no longer be finished.
    if (this.cursor.list) await this.forgetPosition();
    await this.read(list, live);
    return list;
  }

  /** Commits each page with the place of the next. */
  private async read(list: ListPosition, live: number): Promise<void> {
    const { ingestion, api, cursor } = this;
    ingestion.terms.pass = list.pass;
    ingestion.tally.newRecords = Math.max(live - list.liveBefore, 0);
    const pages = new PageReader(api, ingestion, list);
    for (let count = 1; await pages.readPage(); count++) {
      await ingestion.commit({ cursor: cursorOf({ ...cursor, list }) });
      if (count === this.options.harvestMaxPages) {
        const message = `the list at ${api.client.baseUrl} does not end after ${count} pages. If it really is longer, run again to go on, or raise --harvest-max-pages`;
        throw new SheafError('BAD_INPUT', message);
      }
      if (!pages.isEndless) continue;
      // A place from inside a loop would only lead the next run back into it.
      await this.forgetPosition();
      const message = `the list at ${api.client.baseUrl} does not end: its pages bring nothing new`;
      throw new SheafError('BAD_INPUT', message);
    }
  }

  private async forgetPosition(): Promise<void> {
    const cursor = cursorOf({ ...this.cursor, list: undefined });
    await amendCheckpoint(this.ingestion.writer, (stored) => ({ ...stored, cursor }));
  }
}

export const jsonApi: Adapter<Options> = {
  handles: ({ url, protocol }) => url !== undefined && protocol === 'json',
  async read(ingestion, options) {
    const { settings } = ingestion.writer;
    const { url = '', next, encoding } = settings;
    const mistake = badSelector(settings);
    if (mistake !== undefined) throw new SelectorMistake(mistake);
    const secrets = new Secrets(settings);
    const paging = new Paging(url, next, secrets);
    if (options.from !== undefined && !paging.has('from')) {
      throw new SheafError('BAD_INPUT', "--from needs {from} in the source's url");
    }
    const client = new HttpClient(paging.urlOf(FIRST_PAGE, undefined).href, options, {
      role: 'JSON harvester',
      accept: 'application/json, */*;q=0.5',
      baseUrl: publicUrl(url),
      headers: secrets.headers,
      secrets: secrets.values,
      signal: options.signal,
      encoding,
    });
    rememberPauses(client, ingestion.writer);
    try {
      await new Harvest({ client, paging, secrets }, ingestion, options).run();
    } finally {
      client.close();
    }
  },
};
