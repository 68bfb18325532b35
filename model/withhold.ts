import { groupBy } from './lists.js';

export const WITHHELD = '[withheld]';

/** Finds the addresses of gated media wherever else a record repeats them. */
export interface Withholder {
  mentions(text: string): boolean;
  /** The text is one such address and nothing else. */
  isAddress(text: string): boolean;
  /** Replaces each address in a longer text. */
  redact(text: string): string;
}

const SCHEME = /^(?:https?:)?\/\//i;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Shorter values, such as `12`, are no addresses, and would match inventory numbers and dates. */
const isDistinctive = (address: string): boolean => address.length >= 6 && /[./]/.test(address);

/** A lone `%` is no escape, and leaves the address as it is. */
function decoded(address: string): string {
  try {
    return decodeURI(address);
  } catch {
    return address;
  }
}

function spellings(address: string): string[] {
  const rest = address.replace(SCHEME, '');
  // Without its slashes, a placeholder such as `http://x` would be found in ordinary words.
  const bare = rest === '' || /[./]/.test(rest) ? rest : `//${rest}`;
  return [
    bare,
    bare.replaceAll(' ', '%20'),
    decoded(bare),
    encodeURI(decoded(bare)),
    encodeURIComponent(bare),
    bare.replaceAll('&', '&amp;'),
  ];
}

/** The scheme is ignored, and `…/1` is found in `…/1?size=full` but not in `…/12`. */
export function withholder(addresses: readonly string[]): Withholder {
  const needles = [...new Set(addresses.filter(isDistinctive).flatMap(spellings))].filter(Boolean);
  // The thousands of scans of one album share a host, so one search rules them all out.
  const byStart = [...groupBy(needles, (needle) => needle.slice(0, 12))];
  const candidates = (text: string): string[] =>
    byStart.filter(([start]) => text.includes(start)).flatMap(([, group]) => group);

  const find = (text: string): [start: number, end: number] | undefined => {
    for (const needle of candidates(text)) {
      for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) {
        if (WORD_CHARACTER.test(text.charAt(at + needle.length))) continue;
        let [start, end] = [at, at + needle.length];
        while (start > 0 && !/[\s"'<>(]/.test(text.charAt(start - 1))) start--;
        while (end < text.length && !/[\s"'<>)]/.test(text.charAt(end))) end++;
        return [start, end];
      }
    }
    return undefined;
  };

  const redact = (text: string): string => {
    let redacted = text;
    for (let span = find(text); span; span = find(redacted)) {
      redacted = redacted.slice(0, span[0]) + WITHHELD + redacted.slice(span[1]);
    }
    return redacted;
  };

  return {
    mentions: (text) => find(text) !== undefined,
    isAddress: (text) => redact(text).trim() === WITHHELD,
    redact,
  };
}

function mainText(item: unknown): unknown {
  if (typeof item !== 'object' || item === null) return item;
  return 'url' in item ? item.url : 'value' in item && item.value;
}

function scrub(value: unknown, gated: Withholder, key?: string): unknown {
  if (typeof value === 'string') return gated.redact(value);
  if (typeof value !== 'object' || value === null) return value;
  if (!Array.isArray(value)) {
    const entries = Object.entries(value);
    return Object.fromEntries(entries.map(([name, inner]) => [name, scrub(inner, gated, name)]));
  }
  const isOnlyAnAddress = (item: unknown): boolean => {
    const main = mainText(item);
    return typeof main === 'string' && gated.isAddress(main);
  };
  // A record keeps its title, even one that was only a file's name.
  const kept = key === 'titles' ? value : value.filter((item) => !isOnlyAnAddress(item));
  return kept.map((item) => scrub(item, gated));
}

/** A copy of plain data without the addresses. It walks every field, so a new one cannot leak. */
export function withhold<Data>(data: Data, addresses: readonly string[]): Data {
  return addresses.length === 0 ? data : (scrub(data, withholder(addresses)) as Data);
}
