import { setTimeout as sleep } from 'node:timers/promises';
import { SheafError } from '../../model/errors.js';
import { publicUrl } from '../../model/public-url.js';
import { STOPPED } from '../../model/run.js';
import { DAY, formatTime, type Seconds } from '../../model/time.js';
import type { EncodingHints } from '../../text/decode.js';
import { Body } from './body.js';
import { PartnerFailure, type FailureKind } from './failure.js';
import { Transport, type ResponseHead, type TransportOptions } from './transport.js';

/** A run waits this long at most. For longer it ends, and a later run goes on. */
const LONGEST_WAIT: Seconds = 120;
/** A mistaken `Retry-After` must not end a source for good. */
const LONGEST_PAUSE: Seconds = 7 * DAY;
/** How often, and for how long in all, flow control may put one request off. */
const FLOW_CONTROL = { times: 100, seconds: 600 } as const;

/** Rows of the table of options. Times are in seconds. */
export interface PartnerOptions {
  harvestTimeout: number;
  harvestRetries: number;
  /** Before the first retry; it doubles with each. */
  harvestRetryWait: number;
  /** The first is sent as `From`. */
  oaiPmhAdminEmail: readonly string[];
}

export interface ClientSettings extends Omit<TransportOptions, 'contact'> {
  signal?: AbortSignal;
  /** What messages call the source. By default, its URL without credentials. */
  baseUrl?: string;
  /** The source's `encoding`. */
  encoding?: string;
}

interface HttpRequest {
  url: URL;
  /** What messages call it, such as `ListRecords`. */
  name: string;
  /** Fewer retries than the options allow. */
  retries?: number;
}

export interface Reply extends ResponseHead {
  body: Body;
  /** For decoding the body. */
  encodingHints: EncodingHints;
  /** No retry follows, so what can be saved from a bad body should be. */
  isLastTry: boolean;
}

/** Servers write the rest of this header too loosely for a strict parser. */
const CHARSET = /;\s*charset\s*=\s*["']?([^\s"',;]+)/i;

/** Asks one source, whatever its protocol. It retries what may pass, and obeys `Retry-After`. */
export class HttpClient {
  /** Without credentials, for provenance and messages. */
  readonly baseUrl: string;
  /** No request is sent before this. `onPause` lets a run remember it for the next. */
  pausedUntil: Seconds = 0;
  onPause: ((until: Seconds) => Promise<void>) | undefined;
  private readonly transport: Transport;
  private readonly signal: AbortSignal | undefined;
  private readonly encoding: string | undefined;

  /** `url` is the source's URL, with any password or API key. */
  constructor(
    url: string,
    private readonly options: PartnerOptions,
    { signal, encoding, baseUrl, ...settings }: ClientSettings,
  ) {
    this.baseUrl = baseUrl ?? publicUrl(url);
    this.signal = signal;
    this.encoding = encoding;
    this.transport = new Transport(url, { ...settings, contact: options.oaiPmhAdminEmail[0] });
  }

  /** Where the last redirect led, without credentials. */
  get redirectedTo(): string | undefined {
    return publicUrl(this.transport.redirectedTo?.href);
  }

  /** Asks until `use` accepts a reply. It refuses one by throwing `PartnerFailure`. */
  async get<Result>(request: HttpRequest, use: (reply: Reply) => Promise<Result>): Promise<Result> {
    const { harvestTimeout, harvestRetries, harvestRetryWait } = this.options;
    const retries = Math.min(request.retries ?? Infinity, harvestRetries);
    const putOff = { times: 0, seconds: 0 };
    let [failures, silences, backoff] = [0, 0, 0];
    for (let tries = 1; ; tries++) {
      await this.wait(backoff);
      const isLastTry = failures >= retries;
      const timeout = harvestTimeout * 2 ** silences;
      const body = new Body();
      try {
        const head = await this.transport.get(request.url, body, timeout, this.signal);
        const charset = CHARSET.exec(head.headers['content-type'] ?? '')?.[1];
        const encodingHints = { encoding: this.encoding, charset };
        return await use({ ...head, body, encodingHints, isLastTry });
      } catch (error) {
        if (!(error instanceof PartnerFailure)) throw error;
        this.checkSignal();
        const { kind, message, retryAfter = 0 } = error;
        await this.pause(retryAfter);
        if (kind === 'busy') {
          this.checkPause();
          // `Retry-After: 0` must not bring a burst of requests.
          backoff = retryAfter || harvestRetryWait;
          putOff.times++;
          putOff.seconds += backoff;
          if (putOff.times <= FLOW_CONTROL.times && putOff.seconds <= FLOW_CONTROL.seconds)
            continue;
          const cause = `${message}, and keeps asking to wait (Retry-After)`;
          throw this.failure(request, tries, 'refused', cause);
        }
        backoff = harvestRetryWait * 2 ** failures++;
        if (kind === 'silent') silences++;
        if (!isLastTry && silences < 2 && !error.endsRun && kind !== 'rejected') continue;
        throw this.failure(request, tries, retryAfter > 0 ? 'refused' : kind, message);
      } finally {
        body.close();
      }
    }
  }

  close(): void {
    this.transport.close();
  }

  private checkSignal(): void {
    if (this.signal?.aborted) throw new SheafError('INTERRUPTED', STOPPED);
  }

  private async pause(seconds: number): Promise<void> {
    if (seconds <= 0) return;
    this.pausedUntil = Date.now() / 1000 + Math.min(seconds, LONGEST_PAUSE);
    await this.onPause?.(this.pausedUntil);
  }

  /** Ends the run if the partner has asked for a longer pause than a run waits. */
  private checkPause(): void {
    if (this.pausedUntil - Date.now() / 1000 <= LONGEST_WAIT) return;
    const until = formatTime(Math.ceil(this.pausedUntil));
    throw new PartnerFailure(
      'refused',
      `${this.baseUrl} has asked for no requests before ${until} (Retry-After)`,
    );
  }

  private async wait(backoff: number): Promise<void> {
    this.checkPause();
    const pause = this.pausedUntil - Date.now() / 1000;
    const seconds = Math.max(pause, Math.min(backoff, LONGEST_WAIT));
    if (seconds > 0)
      await sleep(Math.ceil(seconds * 1000) + 1, undefined, { signal: this.signal }).catch(
        () => undefined,
      );
    this.checkSignal();
  }

  private failure(
    { name }: HttpRequest,
    tries: number,
    kind: FailureKind,
    cause: string,
  ): PartnerFailure {
    const where = this.redirectedTo ? ` (redirected to ${this.redirectedTo})` : '';
    const often = tries > 1 ? ` after ${tries} tries` : '';
    return new PartnerFailure(kind, `${name} at ${this.baseUrl}${where} failed${often}: ${cause}`);
  }
}
