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
const SPACE_AND_TAG = /[ \t\r\n]*<[^<>]*>/y;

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
  // One character rules out most tags, and costs far less than a comparison.
  return end <= text.length && text[end - 1] === '>' && text.slice(at, end) === written;
}

/** The plain tag at an index, if there is one, with nothing but white space before it. */
export function tagAt(text: string, at: number): PlainTag | undefined {
  const expected = last?.next;
  if (expected && standsAt(text, at, expected.tag.written)) return (last = expected).tag;
  SPACE_AND_TAG.lastIndex = at;
  if (!SPACE_AND_TAG.test(text)) return undefined;
  const written = text.slice(at, SPACE_AND_TAG.lastIndex);
  if (written.length > LONGEST_KNOWN) return plainTag(written);
  const found = known.get(written) ?? remember(written);
  if (last) last.next = found;
  last = found;
  return found?.tag;
}
