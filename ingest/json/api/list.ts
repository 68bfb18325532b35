import { isObject, parseIfValid } from '../../../formats/json/parse.js';
import { meantKey, planFor, type RecordsPlan } from '../../../formats/json/path.js';
import { identifierIn } from '../../../formats/json/read.js';
import { SheafError } from '../../../model/errors.js';
import { currentTime, DAY } from '../../../model/time.js';
import { readTextStream, TextError } from '../../../text/stream.js';
import { deliveries } from '../../files/text-file.js';
import type { HttpClient, Reply } from '../../http/client.js';
import { PartnerFailure } from '../../http/failure.js';
import type { Secrets } from '../../http/secrets.js';
import type { Ingestion } from '../../run/ingestion.js';
import { hashOf, NumberSet } from '../../../model/number-set.js';
import { MOST_PAGES_WITHOUT_NEWS } from '../../run/resume.js';
import { JsonDocument } from '../document.js';
import { checkSelectors, inSteps, receivedOf, selectsNothing } from '../records.js';
import { JsonError, type JsonText } from '../scanner.js';
import type { PageEnd, Paging } from './paging.js';
import type { ListPosition } from './position.js';

const NO_CONTENT = 204;
const NOT_FOUND = 404;
/** What APIs answer for a page past the last. */
const PAST_THE_END = [400, NOT_FOUND, 416, 422];

export interface Api {
  client: HttpClient;
  paging: Paging;
  secrets: Secrets;
}

/** Reads the pages of one list, one at a time. */
export class PageReader {
  private readonly plan: RecordsPlan;
  private readonly identifiers = new NumberSet();
  private pagesWithoutNews = 0;
  private isRepeating = false;
  private largestPage = 0;
  /** The last page had fewer records than an earlier one. */
  private wasShort = false;

  constructor(
    private readonly api: Api,
    private readonly ingestion: Ingestion,
    private readonly list: ListPosition,
  ) {
    this.plan = planFor(ingestion.writer.settings.records);
  }

  /** Whether so many pages have brought nothing new that the list will never end. */
  get isEndless(): boolean {
    return (
      this.pagesWithoutNews >= MOST_PAGES_WITHOUT_NEWS[this.isRepeating ? 'repeating' : 'empty']
    );
  }

  /** Hands over the records of the next page, and moves the list on. False after the last. */
  async readPage(): Promise<boolean> {
    const { api, list, ingestion } = this;
    const url = api.paging.urlOf(list.place, list.from);
    const end = await api.client.get({ url, name: `page ${list.pages + 1}` }, async (reply) => {
      const survey = await this.survey(reply);
      this.pagesWithoutNews++;
      if (survey.listed > 0) await this.receive(reply);
      return survey;
    });
    // Without the partner's word, our own clock, less all that a time zone could hide.
    list.startedAt ??= Date.parse(end.headers.date ?? '') / 1000 || currentTime() - DAY;
    list.pages++;
    list.listed += end.listed;
    this.wasShort = end.listed < this.largestPage;
    this.largestPage = Math.max(this.largestPage, end.listed);
    list.hasUnknown ||= ingestion.tally.hasUnknown;
    const next = api.paging.after(list.place, end);
    if (next) list.place = next;
    else if (list.pages === 1) this.checkNext(end);
    return next !== undefined;
  }

  private recordsOf(
    { body, encodingHints }: Reply,
    document: JsonDocument,
  ): AsyncGenerator<JsonText[]> {
    const warn = (message: string): void => this.ingestion.tally.notes.warn(message);
    return inSteps(document.records(readTextStream(body.chunks(), encodingHints, warn)));
  }

  /** After a full page, such a status may as well be a fault, or a limit on how far one may page. */
  private endsList(status: number): boolean {
    const { api, list } = this;
    if (list.pages === 0 || !api.paging.isGuessed(list.place)) return false;
    if (this.wasShort) return PAST_THE_END.includes(status);
    if (status !== NOT_FOUND) return false;
    list.doubt = `it ended with HTTP ${status} after a full page, which may have been a fault`;
    return true;
  }

  /** Reads a page once without taking anything, so that one which is cut off can be asked for again. */
  private async survey(reply: Reply): Promise<PageEnd> {
    const { url, headers, status } = reply;
    if (status === NO_CONTENT || this.endsList(status)) {
      return { url, headers, envelope: null, listed: 0 };
    }
    if (status >= 300) throw new PartnerFailure('rejected', `it answered HTTP ${status}`);
    const document = new JsonDocument(this.plan);
    try {
      const steps = this.recordsOf(reply, document);
      while (!(await steps.next()).done);
    } catch (error) {
      if (!(error instanceof JsonError || error instanceof TextError)) throw error;
      throw new PartnerFailure('garbled', error.message);
    }
    const { envelope, isFound, listed } = document;
    if (isObject(envelope) && Object.keys(envelope).length === 0) {
      return { url, headers, envelope, listed: 0 };
    }
    // An error that comes with status 200 must not pass for the end of the list.
    if (!isFound) {
      const { settings } = this.ingestion.writer;
      const cause = selectsNothing(settings.records ?? '$', [envelope ?? null], settings);
      throw new PartnerFailure(this.list.pages === 0 ? 'rejected' : 'garbled', cause);
    }
    return { url, headers, envelope, listed };
  }

  private async receive(reply: Reply): Promise<void> {
    const { api, ingestion, list } = this;
    const delivery = deliveries(ingestion)(`${api.client.baseUrl}, page ${list.pages + 1}`);
    let hasRecords = false;
    for await (const step of this.recordsOf(reply, new JsonDocument(this.plan))) {
      const records = step.map((each) => ({ ...each, text: api.secrets.removeFrom(each.text) }));
      // In a list of changes, the one record may well be one that has no identifier.
      if (list.pages === 0 && list.from === undefined) {
        const problem = checkSelectors(records, ingestion);
        if (problem !== undefined) throw new SheafError('BAD_INPUT', problem);
      }
      if (records.filter((each) => this.isNew(each)).length > 0) this.pagesWithoutNews = 0;
      hasRecords = true;
      await ingestion.receive(records.map((each) => receivedOf(each, delivery)));
    }
    this.isRepeating = hasRecords && this.pagesWithoutNews > 0;
  }

  private isNew({ text }: JsonText): boolean {
    const identifier = identifierIn(parseIfValid(text) ?? null, this.ingestion.policy);
    return identifier !== undefined && this.identifiers.add(hashOf(identifier));
  }

  /** A misspelt `next` would make the first page pass for the whole collection. */
  private checkNext({ envelope = null }: PageEnd): void {
    const { settings } = this.ingestion.writer;
    if (settings.next === undefined || meantKey(settings.next, [envelope]) === undefined) return;
    this.ingestion.tally.miss(selectsNothing(settings.next, [envelope], settings, ' in page 1'));
  }
}
