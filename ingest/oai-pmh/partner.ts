import {
  HttpClient,
  type ClientSettings,
  type PartnerOptions,
  type Reply,
} from '../http/client.js';
import { baseUrlOf } from './base-url.js';

export type Arguments = Record<string, string | undefined>;

/** An OAI-PMH endpoint. */
export class Partner extends HttpClient {
  constructor(
    private readonly url: string,
    options: PartnerOptions,
    settings: Pick<ClientSettings, 'signal' | 'encoding' | 'headers'> = {},
  ) {
    super(url, options, { role: 'OAI-PMH harvester', ...settings });
  }

  /** The base URL to which the last redirect led. */
  override get redirectedTo(): string | undefined {
    const target = super.redirectedTo;
    return target && baseUrlOf(target);
  }

  /** Asks until `use` accepts a reply. It refuses one by throwing `PartnerFailure`. */
  ask<Result>(
    query: Arguments,
    use: (reply: Reply) => Promise<Result>,
    retries?: number,
  ): Promise<Result> {
    const url = new URL(this.url);
    // Not URLSearchParams: its `+` for a space is not understood everywhere (§3.1.1.3).
    const pairs = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
    );
    url.search = [url.search.slice(1), ...pairs].filter(Boolean).join('&');
    return this.get({ url, name: query.verb ?? '', retries }, use);
  }
}
