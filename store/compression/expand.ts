import { DICTIONARY } from './dictionary.js';
import { LEAST_MATCH, LONG } from './lz4.js';

// Expands the blocks of `lz4.ts`, straight from where they were read to where they are wanted.

export const viewOf = ({ buffer, byteOffset, length }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, length);

const dictionary = viewOf(DICTIONARY);
const DICTIONARY_END = DICTIONARY.length;
const WORD = 8;

function copyBytes(
  source: DataView,
  from: number,
  target: DataView,
  to: number,
  length: number,
): void {
  for (let at = 0; at < length; at++) target.setUint8(to + at, source.getUint8(from + at));
}

/**
 * A float is the widest value that V8 moves at once. Only a NaN may lose its bits on the way, and no
 * eight bytes of UTF-8 are one. `| 0` spares V8 its tests for overflow, which take a sixth of the time.
 */
function copyText(
  source: DataView,
  from: number,
  target: DataView,
  to: number,
  length: number,
): void {
  if (length < WORD) {
    copyBytes(source, from, target, to, length);
    return;
  }
  const last = (length - WORD) | 0;
  for (let at = 0; at < last; at = (at + WORD) | 0) {
    target.setFloat64((to + at) | 0, source.getFloat64((from + at) | 0, true), true);
  }
  target.setFloat64((to + last) | 0, source.getFloat64((from + last) | 0, true), true);
}

/**
 * Expands the block from `from` to `end` into UTF-8 at `to`, and gives the text's end. The
 * dictionary counts as standing before `start`. The block must be sound: check that first.
 */
export function expandBlock(
  source: DataView,
  from: number,
  end: number,
  target: DataView,
  start: number,
  to: number,
): number {
  for (;;) {
    const lengths = source.getUint8(from++);
    let literals = lengths >> 4;
    if (literals === LONG) {
      for (let more = 255; more === 255; literals += more) more = source.getUint8(from++);
    }
    copyText(source, from, target, to, literals);
    from += literals;
    to += literals;
    if (from >= end) return to;

    const distance = source.getUint16(from, true);
    from += 2;
    let match = (lengths & LONG) + LEAST_MATCH;
    if (match === LONG + LEAST_MATCH) {
      for (let more = 255; more === 255; match += more) more = source.getUint8(from++);
    }
    const origin = to - distance;
    if (origin < start) copyText(dictionary, DICTIONARY_END + origin - start, target, to, match);
    else if (distance >= WORD) copyText(target, origin, target, to, match);
    // A word would have bytes that the match has yet to write.
    else copyBytes(target, origin, target, to, match);
    to += match;
  }
}
