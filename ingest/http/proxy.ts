import { BlockList, isIP } from 'node:net';
import { PartnerFailure } from './failure.js';

type Environment = Record<string, string | undefined>;

const ALWAYS_DIRECT = ['localhost', '127.0.0.1', '::1'];

/** An entry of `NO_PROXY`: a host or an address, with a port or the length of a network's prefix. */
const ENTRY = /^(?:\*?\.)?\[?(?<host>.*?)\.?\]?(?::(?<port>\d+)|\/(?<bits>\d+))?$/;

/** The name under which a variable is set. As with curl, lower case comes first. */
const spellingOf = (name: string, environment: Environment): string =>
  environment[name]?.trim() ? name : name.toUpperCase();

function isInNetwork(address: string, network: string, bits: string | undefined): boolean {
  if (isIP(address) !== isIP(network)) return false;
  const [family, whole] = isIP(address) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const list = new BlockList();
  list.addSubnet(network, Math.min(Number(bits ?? whole), whole), family);
  return list.check(address, family);
}

function covers(entry: string, hostname: string, ownPort: string): boolean {
  if (entry === '*') return true;
  // The last group of a bare IPv6 address would be taken for a port.
  const parts = ENTRY.exec(isIP(entry) === 6 ? `[${entry}]` : entry)?.groups;
  const { host = '', port = ownPort, bits } = parts ?? {};
  if (host === '' || port !== ownPort) return false;
  if (isIP(hostname)) return isInNetwork(hostname, host, bits);
  return `.${hostname}`.endsWith(`.${host}`);
}

/** A URL's host without the brackets of an IPv6 address, or the final dot of a name. */
export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[|[\].]$/g, '');

/** The proxy for a URL, by `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` as curl reads them. */
export function proxyFor(url: URL, environment: Environment = process.env): URL | undefined {
  const isSecure = url.protocol === 'https:';
  const variable = spellingOf(isSecure ? 'https_proxy' : 'http_proxy', environment);
  const value = environment[variable]?.trim();
  const host = hostOf(url);
  if (!value || ALWAYS_DIRECT.includes(host)) return undefined;

  const port = url.port || (isSecure ? '443' : '80');
  const exceptions = environment[spellingOf('no_proxy', environment)] ?? '';
  const entries = exceptions.toLowerCase().split(/[\s,]+/);
  if (entries.some((entry) => covers(entry, host, port))) return undefined;

  const address = value.includes('://') ? value : `http://${value}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  // The value is left out, as it may hold a password.
  throw new PartnerFailure(
    'blocked',
    `${variable} is not the URL of an HTTP proxy, such as http://proxy.example.org:3128`,
  );
}
