import { isWebAddress } from '../../model/values/addresses.js';
import { leaf } from '../../xml/write.js';

/** Schemes whose identifiers partners write bare, and the address that each one stands under. */
const SCHEMES = [
  { scheme: 'ORCID', base: 'https://orcid.org/' },
  { scheme: 'ISNI', base: 'https://isni.org/isni/' },
  { scheme: 'ROR', base: 'https://ror.org/' },
  { scheme: 'GND', base: 'https://d-nb.info/gnd/' },
  { scheme: 'VIAF', base: 'https://viaf.org/viaf/' },
  { scheme: 'Crossref Funder ID', base: 'https://doi.org/' },
];

const isInfoUri = (value: string): boolean => value.startsWith('info:');

/** A name identifier as one URI; undefined when nothing says where it resolves. */
export function agentUri(value: string, scheme?: string, schemeUri?: string): string | undefined {
  if (isWebAddress(value) || isInfoUri(value)) return value;
  const known = SCHEMES.find((each) => each.scheme.toLowerCase() === scheme?.toLowerCase());
  const base = known?.base ?? schemeUri?.replace(/(?<![/=#])$/, '/');
  if (base === undefined || !isWebAddress(base)) return undefined;
  const bare = value.replaceAll(' ', '');
  const hostAndPath = base.replace(/^https?:\/\//i, '');
  return base + (bare.startsWith(hostAndPath) ? bare.slice(hostAndPath.length) : bare);
}

export function writeNameIdentifier(uri: string | undefined, prefix = ''): string {
  if (uri === undefined) return '';
  const secure = uri.replace(/^http:/, 'https:');
  const known = SCHEMES.find(({ base }) => secure.startsWith(base));
  if (!known) {
    return leaf(`${prefix}nameIdentifier`, uri, {
      nameIdentifierScheme: isInfoUri(uri) ? 'info' : 'URL',
    });
  }
  const attributes = { nameIdentifierScheme: known.scheme, schemeURI: known.base };
  return leaf(`${prefix}nameIdentifier`, secure.slice(known.base.length), attributes);
}
