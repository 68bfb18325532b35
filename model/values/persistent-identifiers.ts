import type { Identifier } from '../description.js';

interface PersistentIdentifier {
  scheme: 'DOI' | 'Handle' | 'ARK' | 'URN';
  /** Without a resolver or a label, such as `10.5072/tides.7` or `ark:/99999/fk4`. */
  name: string;
}

/** Each pattern's first group is the name. */
const SPELLINGS: [scheme: PersistentIdentifier['scheme'], pattern: RegExp][] = [
  [
    'DOI',
    /^(?:(?:info:|urn:)?doi\s?[:/ ]\s?)?(?:(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/(?:doi:)?)?(10\.\d{4,9}(?:\.\d+)*\/\S+)$/i,
  ],
  [
    'Handle',
    /^(?:(?:info:|urn:)?(?:hdl|handle)\s?[:/]\s?|(?:https?:\/\/)?(?:hdl\.)?handle\.net\/(?:hdl:)?)(\d[\w.]*\/\S+)$/i,
  ],
  ['ARK', /^(?:https?:\/\/\S*?\/)?(ark:\/?\w{5,}\/\S+)$/i],
  ['URN', /^(?:https?:\/\/\S*?[/=])?(urn:nbn:[a-z]{2}[:-]\S+)$/i],
];

/** Every spelling has one of these, so this one test rules out most other values. */
const MAY_BE_SPELLING = /10\.\d{4}|hdl|handle|ark:|urn:nbn:/i;

/** No real identifier or address is longer, and a longer value is not worth searching. */
export const LONGEST_IDENTIFIER = 2000;

/** With no label, only a stated type tells a Handle from a shelf mark. */
const BARE_HANDLE = /^\d[\w.]*\/\S+$/;

/** A lone `%` is no escape, and leaves the address as it is. */
function unescaped(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** Recognises a DOI, a Handle, an ARK or a national library's URN, in any usual spelling. */
export function persistentIdentifier({
  value,
  type,
}: Identifier): PersistentIdentifier | undefined {
  if (value.length > LONGEST_IDENTIFIER) return undefined;
  const spelling = value.includes('%') && /^https?:/i.test(value) ? unescaped(value) : value;
  if (MAY_BE_SPELLING.test(spelling)) {
    for (const [scheme, pattern] of SPELLINGS) {
      const name = pattern.exec(spelling)?.[1];
      if (name) return { scheme, name };
    }
  }
  const isHandle = type !== undefined && /^(?:handle|hdl)$/i.test(type) && BARE_HANDLE.test(value);
  return isHandle ? { scheme: 'Handle', name: value } : undefined;
}

const RESOLVERS = {
  DOI: 'https://doi.org/',
  Handle: 'https://hdl.handle.net/',
  ARK: 'https://n2t.net/',
  URN: 'https://nbn-resolving.org/',
};

/** By the country code in the URN. The German resolver, above, serves several other countries. */
const URN_RESOLVERS = new Map([
  ['fi', 'https://urn.fi/'],
  ['hr', 'https://urn.nsk.hr/'],
  ['nl', 'https://persistent-identifier.nl/'],
  ['no', 'https://urn.nb.no/'],
  ['se', 'https://urn.kb.se/resolve?urn='],
]);

export function resolverAddress({ scheme, name }: PersistentIdentifier): string {
  const country = scheme === 'URN' ? name.slice('urn:nbn:'.length).slice(0, 2).toLowerCase() : '';
  const resolver = URN_RESOLVERS.get(country) ?? RESOLVERS[scheme];
  return resolver + name.replace(/[%"#?<>\s]/g, encodeURIComponent);
}
