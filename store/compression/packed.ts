import { crc32 } from 'node:zlib';
import { SheafError } from '../../model/errors.js';
import { DICTIONARY } from './dictionary.js';
import { compressBlock, expandBlock, largestBlock, SPARE, viewOf } from './lz4.js';

// A packed text is `MARK`, an LZ4 block, the text's length and a CRC-32 of all those.

/** No UTF-8 has this byte. */
const MARK = 0xf8;
const TRAILER = 8;
/**
 * The CRC-32 of any bytes that end in their own. We also start from it, so that any number of
 * packed texts can be checked end to end in one call.
 */
const SOUND = 0x2144df1c;

/** Format version 1 stored plain text, which stays until its row is next written. */
export type Stored = Uint8Array | string;

interface Room {
  bytes: Buffer;
  view: DataView;
}

function roomOf(size: number, start?: Buffer): Room {
  const bytes = Buffer.allocUnsafe(size + SPARE);
  start?.copy(bytes);
  return { bytes, view: viewOf(bytes) };
}

/** Most texts are worked on in the same memory. A large one gets its own, which is then freed. */
function reusedRoom(start?: Buffer): (size: number) => Room {
  const usual = 256 * 1024;
  const room = roomOf(usual, start);
  return (size) => (size <= usual ? room : roomOf(size, start));
}

const textRoom = reusedRoom(DICTIONARY);
const resultRoom = reusedRoom();

/** Each later text takes little room for what the earlier ones say, and needs them to be unpacked. */
export function packTogether(...texts: (Buffer | string)[]): Uint8Array[] {
  let size = DICTIONARY.length;
  for (const text of texts) size += Buffer.byteLength(text);
  const input = textRoom(size);
  const { bytes, view } = resultRoom(1 + largestBlock(size) + TRAILER);
  let end = DICTIONARY.length;
  return texts.map((text) => {
    const start = end;
    end +=
      typeof text === 'string' ? input.bytes.write(text, start) : text.copy(input.bytes, start);
    bytes[0] = MARK;
    const blockEnd = compressBlock(input.view, start, end, view, 1);
    view.setUint32(blockEnd, end - DICTIONARY.length, true);
    view.setUint32(blockEnd + 4, crc32(bytes.subarray(0, blockEnd + 4), SOUND), true);
    // With memory of its own, since a view would take all that it is part of to another thread.
    return new Uint8Array(bytes.subarray(0, blockEnd + TRAILER));
  });
}

export const pack = (text: Buffer | string): Uint8Array => packTogether(text)[0] as Uint8Array;

function damaged(): SheafError {
  const message =
    'the store is damaged: a compressed record cannot be read; restore it from a backup';
  return new SheafError('STORE_UNAVAILABLE', message);
}

function check(packed: Uint8Array): void {
  if (packed[0] !== MARK || crc32(packed, SOUND) !== SOUND) throw damaged();
}

/** Of the text that is packed up to `end`, with those that were packed before it. */
const lengthOf = (packed: DataView, end: number): number => packed.getUint32(end - TRAILER, true);

/** `earlier` is the text that it was packed together with, if any. */
export function unpack(stored: Stored, earlier?: Stored | null): string {
  if (typeof stored === 'string') return stored;
  const parts = earlier instanceof Uint8Array ? [earlier, stored] : [stored];
  parts.forEach(check);
  const length = lengthOf(viewOf(stored), stored.length);
  const { bytes, view } = resultRoom(length);
  let [start, end] = [0, 0];
  try {
    for (const part of parts) {
      start = end;
      end = expandBlock(viewOf(part), 1, part.length - TRAILER, view, 0, start);
    }
  } catch {
    throw damaged();
  }
  // Each is sound, but they may not belong together.
  if (end !== length) throw damaged();
  return bytes.toString('utf8', start, end);
}

const XML_START = '<'.charCodeAt(0);

/** XML texts that lie end to end, each packed alone or plain. A size of null stands for none. */
export function unpackEach(
  stored: Buffer,
  sizes: readonly (number | null)[],
): (Buffer | undefined)[] {
  const source = viewOf(stored);
  const isSound = crc32(stored, SOUND) === SOUND;
  let [end, length] = [0, 0];
  for (const size of sizes) {
    if (size === null) continue;
    end += size;
    if (size > 0 && stored[end - size] === XML_START) continue;
    if (!isSound || size === 0) check(stored.subarray(end - size, end));
    length += lengthOf(source, end);
  }
  const { bytes, view } = roomOf(length);
  let [from, to] = [0, 0];
  return sizes.map((size) => {
    if (size === null) return undefined;
    const start = from;
    from += size;
    if (stored[start] === XML_START) return stored.subarray(start, from);
    return bytes.subarray(to, (to = expandBlock(source, start + 1, from - TRAILER, view, to, to)));
  });
}
