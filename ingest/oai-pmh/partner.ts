import { setTimeout as sleep } from 'node:timers/promises';
import { SheafError } from '../../model/errors.js';
import { STOPPED } from '../../model/run.js';
import { publicUrl } from '../../model/source.js';
import { DAY, formatTime, type Seconds } from '../../model/time.js';
import { Body } from './body.js';
import { PartnerFailure } from './failure.js';
import { Transport, type Arguments } from './transport.js';

/** A run waits this long at most. For longer it ends, and a later run goes on. */
const LONGEST_WAIT: Seconds = 120;
/** A mistaken `Retry-After` must not end a source for good. */
const LONGEST_PAUSE: Seconds = 7 * DAY;

/** Rows of the table of options. Times are in seconds. */
export interface PartnerOptions {
  oaiPmhAdminEmail: readonly string[];
  harvestTimeout: number;
  harvestRetries: number;
  harvestRetryWait: number;
}

export interface Reply {
  status: number;
  body: Body;
  /** The request will not be repeated. */
  isLastTry: boolean;
}

/** One endpoint, asked patiently and politely. */
export class Partner {
  /** Without credentials. */
  readonly baseUrl: string;
  /** No request is sent before this time. */
  pausedUntil = 0;
  /** Told before the wait begins, so that a pause outlives the process. */
  onPause: ((until: Seconds) => Promise<void>) | undefined;
  private readonly transport: Transport;

  constructor(
    url: string,
    private readonly options: PartnerOptions,
    private readonly signal?: AbortSignal,
  ) {
    this.baseUrl = publicUrl(url);
    this.transport = new Transport(url, options.oaiPmhAdminEmail[0]);
  }

  get redirectedTo(): string | undefined {
    return this.transport.redirectedTo;
  }

  private checkSignal(): void {
    if (this.signal?.aborted) throw new SheafError('INTERRUPTED', STOPPED);
  }

  private async wait(backoff: number): Promise<void> {
    const pause = this.pausedUntil - Date.now() / 1000;
    if (pause > LONGEST_WAIT) {
      const until = formatTime(Math.ceil(this.pausedUntil));
      throw new PartnerFailure(
        'refused',
        `${this.baseUrl} has asked for no requests before ${until} (Retry-After)`,
      );
    }
    const seconds = Math.max(pause, Math.min(backoff, LONGEST_WAIT));
    if (seconds > 0)
      await sleep(Math.ceil(seconds * 1000) + 1, undefined, { signal: this.signal }).catch(
        () => undefined,
      );
    this.checkSignal();
  }

  /** Repeats the request while it, or `use`, fails in a way that may pass. */
  async ask<Result>(
    query: Arguments,
    use: (reply: Reply) => Promise<Result>,
    retries = this.options.harvestRetries,
  ): Promise<Result> {
    const { harvestTimeout, harvestRetryWait } = this.options;
    let silences = 0;
    for (let tries = 1; ; tries++) {
      await this.wait(tries === 1 ? 0 : harvestRetryWait * 2 ** (tries - 2));
      const isLastTry = tries > Math.min(retries, this.options.harvestRetries);
      const body = new Body();
      try {
        const status = await this.transport.get(
          query,
          body,
          harvestTimeout * 2 ** silences,
          this.signal,
        );
        return await use({ status, body, isLastTry });
      } catch (error) {
        if (!(error instanceof PartnerFailure)) throw error;
        this.checkSignal();
        const { kind, message, retryAfter } = error;
        if (retryAfter) {
          this.pausedUntil = Date.now() / 1000 + Math.min(retryAfter, LONGEST_PAUSE);
          await this.onPause?.(this.pausedUntil);
        }
        if (kind === 'silent') silences++;
        if (!isLastTry && silences < 2 && kind !== 'refused' && kind !== 'rejected') continue;
        const where = this.redirectedTo ? ` (redirected to ${this.redirectedTo})` : '';
        const often = tries > 1 ? ` after ${tries} tries` : '';
        throw new PartnerFailure(
          retryAfter ? 'refused' : kind,
          `${query.verb ?? ''} at ${this.baseUrl}${where} failed${often}: ${message}`,
        );
      } finally {
        body.close();
      }
    }
  }

  close(): void {
    this.transport.close();
  }
}
