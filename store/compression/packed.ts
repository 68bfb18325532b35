import { crc32 } from 'node:zlib';
import { SheafError } from '../../model/errors.js';
import type { Bytes } from '../../model/record.js';
import { compressBlock, expandBlock, largestBlock, Workspace } from './lz4.js';

// A packed text is `MARK`, an LZ4 block, the text's length and a CRC-32 of all those.

/** No UTF-8 has this byte. */
const MARK = 0xf8;
const TRAILER = 8;
/**
 * The CRC-32 of any bytes that end in their own. We also start from it, so that any number of
 * packed texts can be checked end to end in one call.
 */
const SOUND = 0x2144df1c;

/** A list expands hundreds of renderings at once, and pays for each match. */
const SHORTEST_MATCH = { inRendering: 24, inText: 8 };

const { START } = Workspace;

/** Format version 1 stored plain text, which stays until its row is next written. */
export type Stored = Buffer | string;

const reused = new Workspace(256 * 1024);

/** A large text gets memory of its own, which is then freed. */
const workspaceUpTo = (end: number): Workspace => (end <= reused.end ? reused : new Workspace(end));

/** Measuring costs as much as writing, so a short text gets room for the widest characters. */
const mostBytesOf = (text: Buffer | string): number =>
  typeof text === 'string' && text.length < 20_000 ? 3 * text.length : Buffer.byteLength(text);

const SLAB_SIZE = 32 * 1024;
let slab = Buffer.alloc(0);

/**
 * Memory for each text alone is slow to get and to free. Node's own pool would not do: a view takes
 * all that it is part of to another thread, and there the plain renderings lie between.
 */
function copyOf(packed: Buffer): Buffer {
  const { length } = packed;
  if (length > slab.length) slab = Buffer.allocUnsafeSlow(Math.max(length, SLAB_SIZE));
  const copy = slab.subarray(0, packed.copy(slab));
  slab = slab.subarray(length);
  return copy;
}

/**
 * A buffer is a rendering. Each later text takes little room for what the earlier ones say, and
 * needs them to be unpacked.
 */
export function packTogether(...texts: (Buffer | string)[]): Uint8Array[] {
  let size = 0;
  for (const text of texts) size += mostBytesOf(text);
  const mark = START + size;
  const workspace = workspaceUpTo(mark + 1 + largestBlock(size) + TRAILER);
  const { bytes, view } = workspace;
  let end = START;
  const packed: Uint8Array[] = [];
  for (const text of texts) {
    const start = end;
    const isText = typeof text === 'string';
    end += isText ? bytes.write(text, start) : text.copy(bytes, start);
    const shortest = isText ? SHORTEST_MATCH.inText : SHORTEST_MATCH.inRendering;
    bytes[mark] = MARK;
    const trailer = compressBlock(workspace, start, end, mark + 1, shortest);
    view.setUint32(trailer, end - START, true);
    view.setUint32(trailer + 4, crc32(bytes.subarray(mark, trailer + 4), SOUND), true);
    packed.push(copyOf(bytes.subarray(mark, trailer + TRAILER)));
  }
  return packed;
}

export const pack = (text: Buffer | string): Uint8Array => packTogether(text)[0] as Uint8Array;

export const isPacked = (bytes: Uint8Array): boolean => bytes[0] === MARK;

function damaged(): SheafError {
  const message =
    'the store is damaged: a compressed record cannot be read; restore it from a backup';
  return new SheafError('STORE_UNAVAILABLE', message);
}

function check(packed: Buffer): void {
  if (packed[0] !== MARK || crc32(packed, SOUND) !== SOUND) throw damaged();
}

/** Of the text, with those that were packed before it. */
const lengthOf = (packed: Buffer): number => packed.readUInt32LE(packed.length - TRAILER);

/** Expands a sound block at `to`. The texts that it was packed with stand from `start`. */
function expand(workspace: Workspace, packed: Buffer, start: number, to: number): number {
  workspace.bytes.set(packed, START);
  return expandBlock(workspace, START + 1, START + packed.length - TRAILER, start, to);
}

/** `earlier` is the text that it was packed together with, if any. */
export function unpack(
  stored: Stored,
  earlier?: Stored | null,
  encoding: BufferEncoding = 'utf8',
): string {
  if (typeof stored === 'string') return stored;
  const first = Buffer.isBuffer(earlier) ? earlier : undefined;
  check(stored);
  if (first) check(first);
  const start = START + Math.max(stored.length, first?.length ?? 0);
  const end = start + lengthOf(stored);
  const workspace = workspaceUpTo(end);
  // Each is sound, but they may not belong together.
  try {
    const from = first ? expand(workspace, first, start, start) : start;
    const isWhole = expand(workspace, stored, start, from) === end;
    if (isWhole) return workspace.bytes.toString(encoding, from, end);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw damaged();
}

/** It is expanded on its way into a response, which saves writing and reading a page once more. */
class PackedRendering implements Bytes {
  readonly length: number;

  constructor(private readonly packed: Buffer) {
    this.length = lengthOf(packed);
  }

  copy(target: Buffer, at: number): number {
    const { packed, length } = this;
    const start = START + packed.length;
    const workspace = workspaceUpTo(start + length);
    expand(workspace, packed, start, start);
    target.set(new Uint8Array(workspace.memory, start, length), at);
    return length;
  }

  toString(): string {
    return unpack(this.packed);
  }
}

const XML_START = '<'.charCodeAt(0);

/** Renderings that lie end to end, each packed or plain. A size of null stands for none. */
export function splitRenderings(
  stored: Buffer,
  sizes: readonly (number | null)[],
): (Bytes | undefined)[] {
  const areSound = stored[0] === MARK && crc32(stored, SOUND) === SOUND;
  let at = 0;
  return sizes.map((size) => {
    if (size === null) return undefined;
    const bytes = stored.subarray(at, (at += size));
    if (bytes[0] === XML_START) return bytes;
    if (!areSound || size === 0) check(bytes);
    return new PackedRendering(bytes);
  });
}
