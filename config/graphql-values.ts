import { httpUrl, type ValueType } from './values.js';

/** `sheaf` is the name of our own subgraph. */
const NAME = /^(?!sheaf$)[a-z][\w-]{0,63}$/i;
const HEADER = /^[\w-]+$/;

/** These describe one connection or one body, and would break the request that they were put in. */
const OWN_HEADERS =
  /^(host|connection|keep-alive|upgrade|expect|te|transfer-encoding|accept|accept-encoding|content-(length|type|encoding))$/i;

function split(text: string): [name: string | undefined, rest: string] {
  const at = text.indexOf('=');
  return at < 0 ? [undefined, text] : [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

export const subgraph: ValueType<{ name: string; url: string }> = {
  placeholder: 'name=url',
  expected: 'a name other than sheaf and a URL, such as loans=https://loans.example.org/graphql',
  parse(text, folder) {
    const [name = '', rest] = split(text);
    const url = httpUrl.parse(rest, folder);
    return NAME.test(name) && url !== undefined ? { name, url } : undefined;
  },
  schema: { type: 'string' },
};

export const forwardedHeader: ValueType<{ subgraph?: string; header: string }> = {
  placeholder: '[name=]header',
  expected:
    'the name of a header that can be passed on, such as Accept-Language or loans=Authorization',
  parse(text) {
    const [name, header] = split(text);
    return HEADER.test(header) && !OWN_HEADERS.test(header)
      ? { subgraph: name, header }
      : undefined;
  },
  schema: { type: 'string' },
};

export const fixedHeader: ValueType<{ subgraph: string; header: string; value: string }> = {
  placeholder: 'name=header:value',
  expected:
    "a subgraph's name and a header of its own in ASCII, such as 'loans=X-Api-Key: ${LOANS_KEY}'",
  parse(text) {
    const [name = '', rest] = split(text);
    const [, header, value] = /^([\w-]+) *: *([\x20-\x7E]+)$/.exec(rest) ?? [];
    if (header === undefined || value === undefined) return undefined;
    return NAME.test(name) && !OWN_HEADERS.test(header)
      ? { subgraph: name, header, value }
      : undefined;
  },
  schema: { type: ['string', 'object'] },
};

/** In the spelling that browsers send. */
export const origin: ValueType<string> = {
  placeholder: 'origin',
  expected: 'an origin such as https://portal.example.org, without a path',
  parse(text, folder) {
    const url = httpUrl.parse(text, folder) === undefined ? undefined : new URL(text);
    return url?.pathname === '/' ? url.origin : undefined;
  },
  schema: httpUrl.schema,
};
