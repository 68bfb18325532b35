import { unescape } from 'node:querystring';
import type * as ToughCookie from 'tough-cookie';
import { lazyRequire } from '../../model/lazy-require.js';
import { ACCESS_KEY } from '../../model/public-url.js';

const toughCookie = lazyRequire('tough-cookie') as () => typeof ToughCookie;

export type Headers = Record<string, string | undefined>;

/** The arguments of a URL's query, as they are written. */
const argumentsOf = ({ search }: URL): string[] => search.slice(1).split('&');
const decoded = (argument: string): string => unescape(argument.replaceAll('+', ' '));

/**
 * All that proves to a partner who we are: the password and the API keys in a source's URL, the
 * source's own headers, and cookies. They go only to their own origin, or to its `https` form.
 */
export class Credentials {
  private readonly origins: string[];
  private readonly headers: Headers;
  /** The API keys, as `name=value` or alone. They are decoded, since a redirect may spell them in another way. */
  private readonly keys: string[];
  /** A jar for each host and port. A shared one would pass cookies on to other ports and subdomains. */
  private readonly jars = new Map<string, ToughCookie.CookieJar>();

  /** Any of the source's `headers` may hold a secret, so all are treated as if they did. */
  constructor(source: URL, headers: Headers = {}, secrets: readonly string[] = []) {
    const secure = new URL(source);
    secure.protocol = 'https:';
    this.origins = [source.origin, secure.origin];
    const { username, password } = source;
    const basic = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
    this.headers = username || password ? { authorization: `Basic ${basic}` } : {};
    for (const [name, value] of Object.entries(headers)) this.headers[name.toLowerCase()] = value;
    this.keys = argumentsOf(source)
      .filter((argument) => ACCESS_KEY.test(argument))
      .map(decoded)
      .concat(secrets);
  }

  private belongTo(url: URL): boolean {
    return this.origins.includes(url.origin);
  }

  /** Whether the source has credentials that this URL does not get. */
  areWithheldFrom(url: URL): boolean {
    return !this.belongTo(url) && Object.keys(this.headers).length + this.keys.length > 0;
  }

  /** The URL to ask for. A redirect often repeats the query, and with it the source's API key. */
  urlFor(target: URL): URL {
    const url = new URL(target);
    url.username = url.password = url.hash = '';
    if (this.belongTo(url)) return url;
    url.search = argumentsOf(url)
      .filter((argument) => !this.keys.some((key) => decoded(argument).includes(key)))
      .join('&');
    return url;
  }

  headersFor(url: URL): Headers {
    const own = this.belongTo(url) ? this.headers : {};
    const cookies = [own.cookie, this.jars.get(url.host)?.getCookieStringSync(url.href)];
    return { ...own, cookie: cookies.filter(Boolean).join('; ') || undefined };
  }

  /** Takes the `Set-Cookie` headers of a response. One that cannot be read is passed over. */
  keepCookies(url: URL, setCookies: readonly string[] = []): void {
    for (const header of setCookies) {
      const { Cookie, CookieJar } = toughCookie();
      const cookie = Cookie.parse(header, { loose: true });
      if (!cookie) continue;
      // What came encrypted must not go back in the clear, whether or not the partner says so.
      cookie.secure ||= url.protocol === 'https:';
      const jar =
        this.jars.get(url.host) ??
        new CookieJar(undefined, { allowSecureOnLocal: false, rejectPublicSuffixes: false });
      this.jars.set(url.host, jar);
      jar.setCookieSync(cookie, url.href, { ignoreError: true });
    }
  }
}
