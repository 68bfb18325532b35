import { DICTIONARY } from './dictionary.js';

// LZ4's block format, with our dictionary: https://github.com/lz4/lz4/blob/dev/doc/lz4_Block_format.md
// A block is a row of sequences. Each has some literal bytes, and then a match: bytes to copy from
// a distance back in the text, or in the dictionary that counts as standing before the text.
//
// It is not left to a library, because records are small and each native call is dear. To read one,
// zlib takes 20 µs and native LZ4 takes 4, which is as much as a list spends on all the rest.

/** The format counts a match's length from this. */
export const LEAST_MATCH = 4;
const FURTHEST_MATCH = 0xffff;
/** The format wants no match to start, or to end, so near to the end of a block. */
const [LAST_START, LAST_LITERALS] = [12, 5];
/** A length that does not fit its half of a sequence's first byte goes on in later bytes. */
export const LONG = 15;

/** One buffer for the dictionary, the texts and the blocks, as V8 copies fastest within one. */
export class Workspace {
  /** Where the dictionary ends. */
  static readonly START = DICTIONARY.length;
  readonly memory: ArrayBuffer;
  readonly bytes: Buffer;
  readonly view: DataView;

  constructor(readonly end: number) {
    this.memory = new ArrayBuffer(end + COPY_STEP);
    this.bytes = Buffer.from(this.memory);
    this.bytes.set(DICTIONARY);
    this.view = new DataView(this.memory);
  }
}

const COPY_STEP = 16;
/** From this length, a call into the engine is faster than a loop. */
const LONG_COPY = 96;

/** It may write up to `COPY_STEP` bytes too many, which saves most of the tests of the length. */
function copy(bytes: Buffer, view: DataView, from: number, to: number, length: number): void {
  const end = to + length;
  if (length >= LONG_COPY) {
    bytes.copyWithin(to, from, from + length);
    return;
  }
  do {
    view.setInt32(to, view.getInt32(from, true), true);
    view.setInt32(to + 4, view.getInt32(from + 4, true), true);
    view.setInt32(to + 8, view.getInt32(from + 8, true), true);
    view.setInt32(to + 12, view.getInt32(from + 12, true), true);
    from += COPY_STEP;
    to += COPY_STEP;
  } while (to < end);
}

const HASH_BITS = 13;

/** Of eight bytes, so few shorter matches are found. They would save little room. */
function hashAt(view: DataView, at: number): number {
  const first = Math.imul(view.getInt32(at, true), 0x9e3779b1);
  return Math.imul(first ^ view.getInt32(at + 4, true), 0x85ebca6b) >>> (32 - HASH_BITS);
}

/** For each hash, the low 16 bits of the last place that had it. */
const places = new Uint16Array(2 ** HASH_BITS);
let dictionaryPlaces: Uint16Array | undefined;

function placesInDictionary(view: DataView): Uint16Array {
  const found = new Uint16Array(places.length);
  for (let at = 0; at < Workspace.START - 8; at++) found[hashAt(view, at)] = at;
  return found;
}

function writeLength(bytes: Buffer, to: number, length: number): number {
  if (length < LONG) return to;
  for (length -= LONG; length >= 255; length -= 255) bytes[to++] = 255;
  bytes[to] = length;
  return to + 1;
}

/** Starts a sequence at `to`, and gives where its match goes. */
function writeLiterals(
  { bytes, view }: Workspace,
  from: number,
  length: number,
  matchLength: number,
  to: number,
): number {
  bytes[to] = (Math.min(length, LONG) << 4) | Math.min(matchLength, LONG);
  to = writeLength(bytes, to + 1, length);
  copy(bytes, view, from, to, length);
  return to + length;
}

/** The first place from `at` whose byte differs from the one `distance` back, or else `last`. */
function endOfMatch(view: DataView, at: number, distance: number, last: number): number {
  while (at + 4 <= last && view.getInt32(at, true) === view.getInt32(at - distance, true)) at += 4;
  while (at < last && view.getUint8(at) === view.getUint8(at - distance)) at++;
  return at;
}

/** The most that a block can take for a text of this length. */
export const largestBlock = (length: number): number => length + Math.ceil(length / 255) + 16;

/**
 * Compresses the text from `start` to `end` into a block at `to`, and gives the block's end. What
 * stands between the dictionary and `start` was compressed by the last call. A higher
 * `shortestMatch` gives a larger block that is faster to expand.
 */
export function compressBlock(
  workspace: Workspace,
  start: number,
  end: number,
  to: number,
  shortestMatch: number,
): number {
  const { bytes, view } = workspace;
  const { START } = Workspace;
  // A first text is searched more thinly the longer nothing matches, which saves a third of the time.
  // A later one tries every place, or it would miss those that were noted in the first.
  const longestStep = start === START ? 8 : 1;
  if (start === START) places.set((dictionaryPlaces ??= placesInDictionary(view)));
  let literals = start;
  for (let at = start, step = 1; at < end - LAST_START; at += step) {
    step = Math.min(1 + ((at - literals) >> 3), longestStep);
    const hash = hashAt(view, at);
    const distance = (at - (places[hash] ?? 0)) & FURTHEST_MATCH;
    places[hash] = at;
    if (distance === 0 || view.getInt32(at - distance, true) !== view.getInt32(at, true)) continue;

    // A match lies wholly in the dictionary or wholly in the text, so that it is one copy.
    const isInDictionary = at - distance < START;
    const first = Math.max(literals, isInDictionary ? distance : START + distance);
    const last = Math.min(end - LAST_LITERALS, isInDictionary ? START + distance : end);
    const stop = endOfMatch(view, at, distance, last);
    let from = at;
    while (from > first && bytes[from - 1] === bytes[from - 1 - distance]) from--;
    if (stop - from < shortestMatch) {
      // The places inside it would only find it again.
      step = Math.max(step, stop - at - 7);
      continue;
    }

    const length = stop - from - LEAST_MATCH;
    to = writeLiterals(workspace, literals, from - literals, length, to);
    view.setUint16(to, distance, true);
    to = writeLength(bytes, to + 2, length);
    literals = at = stop;
    step = 0;
  }
  return writeLiterals(workspace, literals, end - literals, 0, to);
}
