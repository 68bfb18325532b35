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
const ENDS_A_WORD = /[^\p{L}\p{N}]|$/gu;
/** Addresses are indexed by this many characters at their end. A shorter spelling is ignored. */
const TAIL = 3;
/** Up to this many different ends, looking for each costs less than walking a text's words. */
const FEW_TAILS = 16;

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

type Span = [start: number, end: number];

/** The scheme is ignored, and `…/1` is found in `…/1?size=full` but not in `…/12`. */
export function withholder(addresses: readonly string[]): Withholder {
  const needles = new Set(addresses.filter(isDistinctive).flatMap(spellings));
  // A text is searched by the ends of its words, so thousands of addresses cost no more than one.
  const lengthsByTail = new Map<string, Set<number>>();
  let shortest = Infinity;
  for (const needle of needles) {
    if (needle.length < TAIL) continue;
    const tail = needle.slice(-TAIL);
    lengthsByTail.set(tail, (lengthsByTail.get(tail) ?? new Set<number>()).add(needle.length));
    shortest = Math.min(shortest, needle.length);
  }

  const tails = [...lengthsByTail.keys()];
  const mayMention = (text: string): boolean =>
    text.length >= shortest &&
    (tails.length > FEW_TAILS || tails.some((tail) => text.includes(tail)));

  function* occurrences(text: string): Generator<Span> {
    for (const { index: end } of text.matchAll(ENDS_A_WORD)) {
      for (const length of lengthsByTail.get(text.slice(end - TAIL, end)) ?? []) {
        if (length <= end && needles.has(text.slice(end - length, end))) yield [end - length, end];
      }
    }
  }

  /** Each occurrence goes with the whole word that it stands in. */
  const redact = (text: string): string => {
    if (!mayMention(text)) return text;
    const spans: Span[] = [];
    for (let [start, end] of occurrences(text)) {
      const reached = spans.at(-1)?.[1] ?? 0;
      while (start > reached && !/[\s"'<>(]/.test(text.charAt(start - 1))) start--;
      end = Math.max(end, reached);
      while (end < text.length && !/[\s"'<>)]/.test(text.charAt(end))) end++;
      for (let last = spans.at(-1); last && start <= last[1]; last = spans.at(-1)) {
        start = Math.min(start, last[0]);
        spans.pop();
      }
      spans.push([start, end]);
    }
    const kept = spans.map(([start], index) => text.slice(spans[index - 1]?.[1] ?? 0, start));
    return [...kept, text.slice(spans.at(-1)?.[1] ?? 0)].join(WITHHELD);
  };

  return {
    mentions: (text) => mayMention(text) && !occurrences(text).next().done,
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
    // Few parts of a record mention an address, and the others are not copied.
    let result = value as Record<string, unknown>;
    for (const name in result) {
      const inner = scrub(result[name], gated, name);
      if (inner !== result[name]) result = { ...result, [name]: inner };
    }
    return result;
  }
  const isOnlyAnAddress = (item: unknown): boolean => {
    const main = mainText(item);
    return typeof main === 'string' && gated.isAddress(main);
  };
  // A record keeps its title, even one that was only a file's name.
  const kept = key === 'titles' ? value : value.filter((item) => !isOnlyAnAddress(item));
  const items = kept.map((item) => scrub(item, gated));
  return items.length === value.length && items.every((item, at) => item === value[at])
    ? value
    : items;
}

/**
 * Plain data without the addresses. It walks every field, so a new one cannot leak, and never changes
 * its argument.
 */
export function withhold<Data>(data: Data, addresses: readonly string[]): Data {
  return addresses.length === 0 ? data : (scrub(data, withholder(addresses)) as Data);
}
