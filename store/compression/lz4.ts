import { DICTIONARY } from './dictionary.js';

// LZ4's block format, with our dictionary: https://github.com/lz4/lz4/blob/dev/doc/lz4_Block_format.md
// A block is a row of sequences. Each has some literal bytes, and then a match: bytes to copy from
// a distance back in the text, or in the dictionary that counts as standing before the text.
//
// It is not left to a library, because a record is small and a native call is dear. zlib takes
// 20 µs to read one and native LZ4 takes 4, which is all that a list may spend on a record.

/** The format counts a match's length from this. */
const LEAST_MATCH = 4;
/** We look for none shorter. They would save little room, and each costs time to read. */
const SHORTEST_MATCH = 8;
const FURTHEST_MATCH = 0xffff;
/** The format wants no match to start, or to end, so near to the end of a block. */
const [LAST_START, LAST_LITERALS] = [12, 5];
/** A length that does not fit its half of a sequence's first byte goes on in later bytes. */
const LONG = 15;
const HASH_BITS = 14;

/** Bytes are copied eight at a time, so every buffer needs this many to spare at its end. */
export const SPARE = 8;

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

const dictionary = viewOf(Buffer.concat([DICTIONARY, Buffer.alloc(SPARE)]));

function copy(source: DataView, from: number, target: DataView, to: number, length: number): void {
  for (const end = to + length; to < end; from += 8, to += 8) {
    target.setInt32(to, source.getInt32(from, true), true);
    target.setInt32(to + 4, source.getInt32(from + 4, true), true);
  }
}

function hashAt(text: DataView, at: number): number {
  const first = Math.imul(text.getInt32(at, true), 0x9e3779b1);
  return Math.imul(first ^ text.getInt32(at + 4, true), 0x85ebca6b) >>> (32 - HASH_BITS);
}

/** For each hash, the low 16 bits of the last place that had it. */
const places = new Uint16Array(2 ** HASH_BITS);
const dictionaryPlaces = new Uint16Array(2 ** HASH_BITS);
for (let at = 0; at < DICTIONARY.length; at++) dictionaryPlaces[hashAt(dictionary, at)] = at;

function writeLength(block: DataView, to: number, length: number): number {
  if (length < LONG) return to;
  for (length -= LONG; length >= 255; length -= 255) block.setUint8(to++, 255);
  block.setUint8(to, length);
  return to + 1;
}

function writeLiterals(
  text: DataView,
  from: number,
  length: number,
  block: DataView,
  to: number,
  match: number,
): number {
  block.setUint8(to, (Math.min(length, LONG) << 4) | Math.min(match, LONG));
  to = writeLength(block, to + 1, length);
  copy(text, from, block, to, length);
  return to + length;
}

/** The most that a block can take for a text of this length. */
export const largestBlock = (length: number): number => length + Math.ceil(length / 255) + 16;

/**
 * Compresses `text` from `start` to `end` into `block` at `to`, and gives the block's end. `text`
 * begins with the dictionary. Whatever else stands before `start` was compressed by the last call.
 */
export function compressBlock(
  text: DataView,
  start: number,
  end: number,
  block: DataView,
  to: number,
): number {
  if (start === DICTIONARY.length) places.set(dictionaryPlaces);
  let literals = start;
  for (let at = start; at < end - LAST_START;) {
    const hash = hashAt(text, at);
    const distance = (at - (places[hash] ?? 0)) & FURTHEST_MATCH;
    places[hash] = at;
    const isMatch =
      distance > 0 &&
      text.getInt32(at - distance, true) === text.getInt32(at, true) &&
      text.getInt32(at - distance + 4, true) === text.getInt32(at + 4, true);
    if (!isMatch) {
      at++;
      continue;
    }
    // A match lies wholly in the dictionary or wholly in the text, so that it is read in one copy.
    const isInDictionary = at - distance < DICTIONARY.length;
    const first = Math.max(literals, distance + (isInDictionary ? 0 : DICTIONARY.length));
    const last = Math.min(end - LAST_LITERALS, isInDictionary ? DICTIONARY.length + distance : end);
    let stop = at;
    while (stop + 4 <= last && text.getInt32(stop, true) === text.getInt32(stop - distance, true))
      stop += 4;
    while (stop < last && text.getUint8(stop) === text.getUint8(stop - distance)) stop++;
    if (stop - at < SHORTEST_MATCH) {
      at++;
      continue;
    }
    while (at > first && text.getUint8(at - 1) === text.getUint8(at - 1 - distance)) at--;
    to = writeLiterals(text, literals, at - literals, block, to, stop - at - LEAST_MATCH);
    block.setUint16(to, distance, true);
    to = writeLength(block, to + 2, stop - at - LEAST_MATCH);
    literals = at = stop;
  }
  return writeLiterals(text, literals, end - literals, block, to, 0);
}

/**
 * Expands `block` from `from` to `end` into `text` at `to`, and gives where it ended. The dictionary
 * counts as standing before `start`. The block must be sound: check that first.
 */
export function expandBlock(
  block: DataView,
  from: number,
  end: number,
  text: DataView,
  start: number,
  to: number,
): number {
  for (;;) {
    const lengths = block.getUint8(from++);
    let literals = lengths >> 4;
    if (literals === LONG) {
      for (let more = 255; more === 255; literals += more) more = block.getUint8(from++);
    }
    copy(block, from, text, to, literals);
    from += literals;
    to += literals;
    if (from >= end) return to;

    const distance = block.getUint16(from, true);
    from += 2;
    let match = (lengths & LONG) + LEAST_MATCH;
    if (match === LONG + LEAST_MATCH) {
      for (let more = 255; more === 255; match += more) more = block.getUint8(from++);
    }
    const source = to - distance;
    if (source < start) copy(dictionary, DICTIONARY.length + source - start, text, to, match);
    else if (distance >= 4) copy(text, source, text, to, match);
    else for (let at = 0; at < match; at++) text.setUint8(to + at, text.getUint8(source + at));
    to += match;
  }
}
