import { isAscii, isUtf8, transcode } from 'node:buffer';

/** How many bytes the UTF-8 character that starts with this byte has. */
export function sequenceLength(lead: number): number {
  if (lead < 0xc2 || lead > 0xf4) return 1;
  return lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/** Bytes that are partly UTF-8 are damaged. To read them in another encoding would garble the rest. */
export function isDamagedUtf8(bytes: Buffer): boolean {
  return !isUtf8(bytes) && /[\u0080-\uFFFC]/.test(bytes.toString());
}

/** Where the character starts that this byte of valid UTF-8 is part of. */
export function characterStart(bytes: Buffer, index: number): number {
  let start = index;
  while (((bytes[start] ?? 0) & 0xc0) === 0x80) start--;
  return start;
}

/** Once valid UTF-8 has a letter that is not ASCII, Node 20's `toString` takes three times as long. */
export function textOfValidUtf8(bytes: Buffer): string {
  return isAscii(bytes)
    ? bytes.toString()
    : transcode(bytes, 'utf8', 'utf16le').toString('utf16le');
}

/**
 * Passes on chunks of valid UTF-8. A chunk that has other bytes goes through `onDamage`, which
 * mends it or throws. Chunks are cut again between characters, so that each can be judged alone.
 */
export async function* validUtf8(
  chunks: AsyncIterable<Buffer>,
  onDamage: (bytes: Buffer) => Buffer,
): AsyncGenerator<Buffer> {
  const checked = (bytes: Buffer): Buffer => (isUtf8(bytes) ? bytes : onDamage(bytes));
  let carried: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = carried.length > 0 ? Buffer.concat([carried, chunk]) : chunk;
    let end = bytes.length;
    for (let back = 1; back <= 3 && back <= bytes.length; back++) {
      if (sequenceLength(bytes[bytes.length - back] ?? 0) > back) end = bytes.length - back;
    }
    carried = Buffer.from(bytes.subarray(end));
    yield checked(bytes.subarray(0, end));
  }
  yield checked(carried);
}

const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

/** For chunks as `validUtf8` gives them, which never cut the mark in two. */
export async function* withoutByteOrderMark(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const { length } = BYTE_ORDER_MARK;
  let isAtStart = true;
  for await (const chunk of chunks) {
    const isMarked = isAtStart && BYTE_ORDER_MARK.equals(chunk.subarray(0, length));
    isAtStart &&= chunk.length === 0;
    yield isMarked ? chunk.subarray(length) : chunk;
  }
}
