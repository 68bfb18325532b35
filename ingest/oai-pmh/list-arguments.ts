import { currentTime, formatTime, parseTime, type Seconds } from '../../model/time.js';
import type { Notes } from '../run/notes.js';
import type { Bookmark } from '../run/resume.js';
import type { ProtocolError } from '../xml/envelope.js';
import type { Identify } from './identify.js';
import type { Arguments } from './partner.js';
import type { ListPosition } from './position.js';
import { hasTime, inGranularity, windowSince } from './window.js';

export interface ListScope {
  prefix: string;
  set?: string;
  bookmark: Bookmark<ListPosition>;
  identify: Identify;
}

/** The arguments of a list's requests, and other ways to ask when a partner refuses them. */
export class ListArguments {
  /** The protocol forbids the prefix beside a token (§3.5), but some partners demand it. */
  private prefixBesideToken: 'no' | 'trying' | 'yes' = 'no';
  /** What is sent for `from`. The list's own stays, so that a later run knows the list again. */
  private start: 'as-given' | 'none' | { earliest: Seconds } = 'as-given';

  constructor(
    private readonly scope: ListScope,
    private readonly list: ListPosition,
    private readonly notes: Notes,
  ) {}

  next(): Arguments {
    const { prefix: metadataPrefix, set } = this.scope;
    const { token: resumptionToken, until } = this.list;
    if (resumptionToken === undefined) return { metadataPrefix, set, from: this.from(), until };
    return this.prefixBesideToken === 'no'
      ? { resumptionToken }
      : { resumptionToken, metadataPrefix };
  }

  /** The partner has answered the last request with a page. */
  confirm(): void {
    if (this.prefixBesideToken !== 'trying') return;
    this.prefixBesideToken = 'yes';
    this.notes.warn('the partner demands metadataPrefix beside its tokens, so it was sent');
  }

  /** Changes the arguments after an error. False when there is no other way to ask. */
  async amend({ code }: ProtocolError): Promise<boolean> {
    if (this.list.token !== undefined) return this.amendToken(code === 'badArgument');
    if (code === 'noRecordsMatch') return this.startAtEarliest();
    if (code !== 'badArgument') return false;
    const isTooEarly = (await this.earliestAfterFrom()) !== undefined;
    if (isTooEarly && this.dropFrom('a date before its earliestDatestamp')) return true;
    // Identify may be wrong or broken. Only an operator's own window is not widened on a guess.
    return this.askForDays() || (!this.list.byHand && this.dropFrom('the date'));
  }

  private from(): string | undefined {
    const { start, list } = this;
    if (typeof start === 'string') return start === 'none' ? undefined : list.from;
    return inGranularity({ from: formatTime(start.earliest) }, hasTime(list) ? 'seconds' : 'days')
      .from;
  }

  private amendToken(isBadArgument: boolean): boolean {
    if (this.prefixBesideToken === 'yes') return false;
    const triesPrefix = isBadArgument && this.prefixBesideToken === 'no';
    this.prefixBesideToken = triesPrefix ? 'trying' : 'no';
    return triesPrefix;
  }

  /** The partner's `earliestDatestamp`, if the window begins before it. */
  private async earliestAfterFrom(): Promise<Seconds | undefined> {
    const from = parseTime(this.list.from ?? '');
    if (from === undefined) return undefined;
    const earliest = await this.scope.identify.earliestDatestamp();
    return earliest !== undefined && from < earliest ? earliest : undefined;
  }

  /** Not `from=earliestDatestamp`: partners have records that are older than they say. */
  private dropFrom(refused: string): boolean {
    if (this.from() === undefined) return false;
    this.start = 'none';
    this.notes.warn(`the partner refused ${refused} as "from", so none was sent`);
    return true;
  }

  /**
   * `noRecordsMatch` may be a refusal too. As it is mostly true, `from` is not dropped: a partner
   * that gives the present as its earliest date would send everything in each quiet run.
   */
  private async startAtEarliest(): Promise<boolean> {
    if (this.start !== 'as-given') return false;
    const earliest = await this.earliestAfterFrom();
    if (earliest === undefined || earliest > currentTime()) return false;
    const { from, until } = this.list;
    if (until !== undefined && formatTime(earliest).slice(0, until.length) > until) return false;
    this.start = { earliest };
    return this.from() !== from;
  }

  private askForDays(): boolean {
    const { list } = this;
    if (!hasTime({ from: this.from(), until: list.until })) return false;
    this.notes.warn('the partner refused a time of day, so whole days were asked for');
    const since = list.byHand ? undefined : this.scope.bookmark.since;
    Object.assign(
      list,
      since === undefined ? inGranularity(list, 'days') : windowSince(since, 'days'),
    );
    return true;
  }
}
