import { plainTag, type PlainTag } from './plain.js';
import { copyOf } from './strings.js';

// Records repeat the same tags, with the same indentation and mostly in the same order. So each tag
// is taken apart once, and the one that followed it last time is tried before any other.

interface Known {
  tag: PlainTag;
  next: Known | undefined;
}

const MOST_KNOWN = 2000;
const LONGEST_KNOWN = 1000;
const SPACE_AND_TAG = /[ \t\r\n]*<[^<>!][^<>]*>/y;

const known = new Map<string, Known>();
let last: Known | undefined;

function remember(written: string): Known | undefined {
  const tag = plainTag(copyOf(written));
  if (!tag) return undefined;
  if (known.size >= MOST_KNOWN) {
    known.clear();
    last = undefined;
  }
  const entry = { tag, next: undefined };
  known.set(tag.written, entry);
  return entry;
}

function standsAt(text: string, at: number, written: string): boolean {
  const end = at + written.length;
  // In Node 20, `startsWith` takes five times as long.
  return end <= text.length && text.endsWith(written, end);
}

/** The short, plain tag at an index, if there is one, with nothing but white space before it. */
export function tagAt(text: string, at: number): PlainTag | undefined {
  const expected = last?.next;
  if (expected && standsAt(text, at, expected.tag.written)) return (last = expected).tag;
  SPACE_AND_TAG.lastIndex = at;
  if (!SPACE_AND_TAG.test(text)) return undefined;
  const written = text.slice(at, SPACE_AND_TAG.lastIndex);
  if (written.length > LONGEST_KNOWN) return undefined;
  let found = known.get(written) ?? remember(written);
  // The end tag of a value is the same at every depth, so what follows it is kept for its start tag.
  if (found && !found.tag.start && last?.tag.start) found = { tag: found.tag, next: undefined };
  if (last) last.next = found;
  last = found;
  return found?.tag;
}
