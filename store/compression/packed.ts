import { crc32 } from 'node:zlib';
import { SheafError } from '../../model/errors.js';
import { bufferOf, type Bytes } from '../../model/record.js';
import { expandBlock, viewOf } from './expand.js';
import { compressBlock, largestBlock, Workspace } from './lz4.js';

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

type Text = Buffer | string;

/** Each later text takes little room for what the earlier ones say, and needs them to be unpacked. */
function packAll(texts: Text[], shortestInFirst: number): Uint8Array[] {
  let size = 0;
  for (const text of texts) size += mostBytesOf(text);
  const mark = START + size;
  const workspace = workspaceUpTo(mark + 1 + largestBlock(size) + TRAILER);
  const { bytes, view } = workspace;
  let end = START;
  const packed: Uint8Array[] = [];
  for (const text of texts) {
    const start = end;
    end += typeof text === 'string' ? bytes.write(text, start) : text.copy(bytes, start);
    const shortest = packed.length === 0 ? shortestInFirst : SHORTEST_MATCH.inText;
    bytes[mark] = MARK;
    const trailer = compressBlock(workspace, start, end, mark + 1, shortest);
    view.setUint32(trailer, end - START, true);
    view.setUint32(trailer + 4, crc32(bytes.subarray(mark, trailer + 4), SOUND), true);
    packed.push(copyOf(bytes.subarray(mark, trailer + TRAILER)));
  }
  return packed;
}

export const packTogether = (rendering: Buffer, text: Text): Uint8Array[] =>
  packAll([rendering, text], SHORTEST_MATCH.inRendering);

export const pack = (text: Text): Uint8Array =>
  packAll([text], SHORTEST_MATCH.inText)[0] as Uint8Array;

export const isPacked = (bytes: Uint8Array): boolean => bytes[0] === MARK;

function damaged(): SheafError {
  const message =
    'the store is damaged: a compressed record cannot be read; restore it from a backup';
  return new SheafError('STORE_UNAVAILABLE', message);
}

function check(packed: Buffer): void {
  if (packed[0] !== MARK || crc32(packed, SOUND) !== SOUND) throw damaged();
}

/** Expands a sound text at `to`. Those that it was packed with stand before it, from 0. */
const expand = (packed: Buffer, target: DataView, to: number): number =>
  expandBlock(viewOf(packed), 1, packed.length - TRAILER, target, 0, to);

const scratch = Buffer.allocUnsafeSlow(256 * 1024);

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
  // The length counts the earlier text too.
  const end = stored.readUInt32LE(stored.length - TRAILER);
  const bytes = end <= scratch.length ? scratch : Buffer.allocUnsafeSlow(end);
  const target = targetView(bytes);
  // Each is sound, but they may not belong together.
  try {
    const from = first ? expand(first, target, 0) : 0;
    if (expand(stored, target, from) === end) return bytes.toString(encoding, from, end);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw damaged();
}

const targetViews = new WeakMap<Buffer, DataView>();

/** A whole page goes into one buffer, and finding its view costs less than making one. */
function targetView(target: Buffer): DataView {
  let view = targetViews.get(target);
  if (!view) targetViews.set(target, (view = viewOf(target)));
  return view;
}

/** It is expanded on its way into a response, which saves writing and reading a page once more. */
class PackedRendering implements Bytes {
  readonly length: number;

  constructor(
    private readonly page: DataView,
    private readonly start: number,
    private readonly end: number,
  ) {
    this.length = page.getUint32(end - TRAILER, true);
  }

  copy(target: Buffer, at: number): number {
    expandBlock(this.page, this.start + 1, this.end - TRAILER, targetView(target), at, at);
    return this.length;
  }

  toString(): string {
    return bufferOf(this).toString();
  }
}

const XML_START = '<'.charCodeAt(0);

/** Renderings that lie end to end, each packed or plain. A size of null stands for none. */
export function splitRenderings(
  stored: Buffer,
  sizes: readonly (number | null)[],
): (Bytes | undefined)[] {
  const areSound = stored[0] === MARK && crc32(stored, SOUND) === SOUND;
  const page = viewOf(stored);
  let end = 0;
  return sizes.map((size) => {
    if (size === null) return undefined;
    const start = end;
    end += size;
    if (size > 0 && stored[start] === XML_START) return stored.subarray(start, end);
    if (!areSound || size === 0) check(stored.subarray(start, end));
    return new PackedRendering(page, start, end);
  });
}
