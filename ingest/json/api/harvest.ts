import { badSelector } from '../../../formats/json/path.js';
import { SheafError } from '../../../model/errors.js';
import { fingerprint } from '../../../model/hash.js';
import { publicUrl } from '../../../model/public-url.js';
import { formatTime, type Seconds } from '../../../model/time.js';
import { HttpClient, type PartnerOptions } from '../../http/client.js';
import { Secrets } from '../../http/secrets.js';
import type { Adapter } from '../../run/adapter.js';
import { reconcile } from '../../run/deletions/reconcile.js';
import type { Ingestion, IngestionOptions } from '../../run/ingestion.js';
import {
  Bookmark,
  countLive,
  joinList,
  mayMeanExpired,
  newProgress,
  rememberPauses,
  resumedWarning,
} from '../../run/resume.js';
import { SelectorMistake } from '../../run/selector-mistake.js';
import { PageReader, type Api } from './list.js';
import { FIRST_PAGE, Paging } from './paging.js';
import type { ListPosition } from './position.js';

/** Partners stamp a record some time before their index shows it. */
const OVERLAP: Seconds = 3600;

interface Options extends IngestionOptions, PartnerOptions {
  from?: string;
  /** An API that makes up new records for ever cannot be told from a long list in any other way. */
  harvestMaxPages?: number;
}

/** One run over a JSON API. */
class Harvest {
  private readonly bookmark: Bookmark<ListPosition>;

  constructor(
    private readonly api: Api,
    private readonly ingestion: Ingestion,
    private readonly options: Options,
  ) {
    const { settings } = ingestion.writer;
    const scope = fingerprint(settings.url, settings.records, settings.next);
    this.bookmark = new Bookmark(ingestion, 'json', scope);
  }

  async run(): Promise<void> {
    const { ingestion, options, bookmark } = this;
    const { tally } = ingestion;
    const live = await countLive(ingestion.writer);
    const list = (await this.finishEarlierList(live)) ?? (await this.readNewList(live));
    await ingestion.settle();
    tally.hasUnknown ||= list.hasUnknown;
    if (options.full && list.byHand)
      tally.notes.warn('--full deletes nothing when --from narrows the list');
    else if (options.full) await reconcile(ingestion, list.doubt);
    const mayLackRecords = list.byHand || tally.hasGaps || list.doubt !== undefined;
    await bookmark.endList(mayLackRecords ? bookmark.since : list.startedAt);
  }

  /** Goes on with the list that an earlier run left, if it is the one that this run would ask for. */
  private async finishEarlierList(live: number): Promise<ListPosition | undefined> {
    const { ingestion, options, bookmark } = this;
    const fromByHand = bookmark.unfinished?.byHand ? bookmark.unfinished.from : undefined;
    const list = fromByHand === options.from ? await bookmark.resume(options) : undefined;
    if (!list) return undefined;
    const { pages, listed } = list;
    try {
      await this.read(list, live);
    } catch (error) {
      if (!mayMeanExpired(error) || list.pages > pages) throw error;
      ingestion.tally.notes.warn(`the list was started again, because ${error.message}`);
      return undefined;
    }
    ingestion.tally.notes.warn(resumedWarning(listed));
    return list;
  }

  private async readNewList(live: number): Promise<ListPosition> {
    const { ingestion, options, api, bookmark } = this;
    const { since } = bookmark;
    const isIncremental = since !== undefined && !options.full && api.paging.has('from');
    const list: ListPosition = {
      ...newProgress(ingestion.writer, live),
      from: options.from ?? (isIncremental ? formatTime(since - OVERLAP) : undefined),
      byHand: options.from !== undefined,
      place: FIRST_PAGE,
    };
    // Once this pass has marked records as seen, an older one can no longer be finished.
    if (bookmark.unfinished) await bookmark.forgetList();
    await this.read(list, live);
    return list;
  }

  /** Commits each page with the place of the next. */
  private async read(list: ListPosition, live: number): Promise<void> {
    const { ingestion, api, bookmark } = this;
    joinList(ingestion, list, live);
    const pages = new PageReader(api, ingestion, list);
    for (let count = 1; await pages.readPage(); count++) {
      await bookmark.commitPage(list);
      if (count === this.options.harvestMaxPages) {
        const message = `the list at ${api.client.baseUrl} does not end after ${count} pages. If it really is longer, run again to go on, or raise --harvest-max-pages`;
        throw new SheafError('BAD_INPUT', message);
      }
      if (!pages.isEndless) continue;
      // A place from inside a loop would only lead the next run back into it.
      await bookmark.forgetList();
      const message = `the list at ${api.client.baseUrl} does not end: its pages bring nothing new`;
      throw new SheafError('BAD_INPUT', message);
    }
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
