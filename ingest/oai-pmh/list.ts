import { SheafError } from '../../model/errors.js';
import { currentTime, DAY, parseTime } from '../../model/time.js';
import type { Reply } from '../http/client.js';
import { PartnerFailure } from '../http/failure.js';
import type { Ingestion } from '../run/ingestion.js';
import type { Received } from '../run/received.js';
import { mayMeanExpired, MOST_PAGES_WITHOUT_NEWS } from '../run/resume.js';
import type { Document } from '../xml/document.js';
import { describeError, type ProtocolError } from '../xml/envelope.js';
import { FormatCheck } from './format-check.js';
import { ListArguments, type ListScope } from './list-arguments.js';
import type { Partner } from './partner.js';
import type { ListPosition } from './position.js';
import { Repeats } from './repeats.js';
import { readResponse } from './response.js';
import { shellQuoted } from './shell.js';

const MOST_RESTARTS = 3;

interface ListRequest extends ListScope {
  /** Sees each page before any of it is committed, and may throw. */
  inspect: (reply: Reply) => Promise<void>;
}

/** The token loop (§3.5): reads one list to its end, committing each page with the next token. */
export class ListReader {
  /** A token was answered with `noRecordsMatch`, which may be the end or a lost place. */
  endedByError = false;
  private readonly repeats = new Repeats();
  private readonly arguments: ListArguments;
  private readonly formatCheck: FormatCheck;
  private restarts = 0;
  private tokensWithoutNews: (string | undefined)[] = [];
  /** The token is an earlier run's, and has not worked yet in this one. */
  private isResuming: boolean;

  constructor(
    private readonly partner: Partner,
    private readonly ingestion: Ingestion,
    private readonly request: ListRequest,
    private readonly list: ListPosition,
  ) {
    this.arguments = new ListArguments(request, list, ingestion.tally.notes);
    this.formatCheck = new FormatCheck(ingestion, list, request.prefix);
    this.isResuming = list.token !== undefined;
  }

  async read(): Promise<void> {
    for (;;) {
      const before = this.repeats.newRecords;
      const page = await this.nextPage();
      if (!page) continue;
      const { errors, token } = page.envelope;
      const error = errors.find(({ code }) => code !== 'noRecordsMatch') ?? errors[0];
      if (error && (await this.recovers(error))) continue;
      this.advance(page);
      if (token === undefined) return;
      await this.request.bookmark.commitPage(this.list);
      await this.checkProgress(page, this.repeats.newRecords > before);
    }
  }

  /** Undefined when the list has been started again. */
  private async nextPage(): Promise<Document | undefined> {
    const { partner, ingestion, request, list, repeats } = this;
    const { token } = list;
    const verb = 'ListRecords';
    const query = { verb, ...this.arguments.next() };
    const origin = {
      name: `${partner.baseUrl}, page ${list.pages + 1}`,
      harvestedFrom: partner.baseUrl,
      settings: ingestion.writer.settings,
    };
    const onRecords = (records: Iterable<Received>): Promise<void> =>
      this.formatCheck.receive(repeats.filter(records));
    try {
      return await partner.ask(query, async (reply) => {
        await request.inspect(reply);
        // Once this pass has marked records as seen, an older one can no longer be finished.
        if (token === undefined) await request.bookmark.forgetList();
        return readResponse(reply, { verb, origin, notes: ingestion.tally.notes, onRecords }).catch(
          (error: unknown) => {
            repeats.repeatPage();
            throw error;
          },
        );
      });
    } catch (error) {
      if (this.isResuming && mayMeanExpired(error)) {
        this.restart(error.message);
        return undefined;
      }
      if (error instanceof PartnerFailure) await ingestion.commit();
      throw error;
    }
  }

  /** Whether to ask again. False for the end of the list; throws for an error with no remedy. */
  private async recovers(error: ProtocolError): Promise<boolean> {
    if (await this.arguments.amend(error)) return true;
    const { list, partner } = this;
    const said = describeError(error);
    const isEmpty = error.code === 'noRecordsMatch';
    if (list.token !== undefined && (this.isResuming || error.code === 'badResumptionToken')) {
      this.restart(`the partner answered ${said}`);
      return true;
    }
    if (isEmpty) {
      this.endedByError = list.token !== undefined;
      return false;
    }
    const advice =
      list.token === undefined
        ? `; see what it offers with: sheaf probe ${shellQuoted(partner.baseUrl)}`
        : '';
    throw new SheafError('BAD_INPUT', `${partner.baseUrl} answered ${said}${advice}`);
  }

  private restart(why: string): void {
    const { list, ingestion } = this;
    if (++this.restarts > MOST_RESTARTS) {
      throw new SheafError(
        'BAD_INPUT',
        `the list was started again ${MOST_RESTARTS} times, and still ${why}`,
      );
    }
    ingestion.tally.notes.warn(`the list was started again, because ${why}`);
    // What this run has taken is not offered again, so then the pass must stay the same.
    if (this.isResuming && this.repeats.newRecords === 0) {
      list.pass = ingestion.terms.pass = ingestion.writer.run?.id ?? 0;
      Object.assign(list, { responseDate: undefined, hasUnknown: false, formatChange: undefined });
      list.liveBefore += ingestion.tally.newRecords;
      ingestion.tally.newRecords = 0;
    }
    Object.assign(list, { token: undefined, pages: 0, listed: 0, expected: undefined });
    this.isResuming = false;
    this.tokensWithoutNews = [];
    this.repeats.repeatList();
  }

  private advance({ envelope, records }: Document): void {
    const { list, ingestion } = this;
    this.isResuming = false;
    this.arguments.confirm();
    // Without the partner's word, our own clock, less all that a time zone could hide.
    list.responseDate ??= parseTime(envelope.responseDate ?? '') ?? currentTime() - DAY;
    list.token = envelope.token;
    list.hasUnknown ||= ingestion.tally.hasUnknown;
    list.pages++;
    list.listed += records;
    // The most, since a list that shrinks while it is paged by offset skips records.
    list.expected = Math.max(list.expected ?? 0, envelope.completeListSize ?? 0) || undefined;
    ingestion.tally.expected = list.expected;
    ingestion.tally.fraction = list.expected && Math.min(list.listed / list.expected, 1);
  }

  private async checkProgress({ records, envelope }: Document, hasNews: boolean): Promise<void> {
    if (hasNews) {
      this.tokensWithoutNews = [];
      return;
    }
    const isRepeating = records > 0 || this.tokensWithoutNews.includes(envelope.token);
    if (
      this.tokensWithoutNews.push(envelope.token) <
      MOST_PAGES_WITHOUT_NEWS[isRepeating ? 'repeating' : 'empty']
    )
      return;
    // A token from inside a loop would only lead the next run back into it.
    if (isRepeating) await this.request.bookmark.forgetList();
    throw new SheafError(
      'BAD_INPUT',
      `the list at ${this.partner.baseUrl} does not end: ${this.tokensWithoutNews.length} pages in a row brought nothing new`,
    );
  }
}
