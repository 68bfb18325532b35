import { isUtf8 } from 'node:buffer';
import { decode } from '../text/decode.js';
import { sequenceLength } from '../text/utf8.js';

/** Stands before each character that was guessed. XML forbids it, so no real text has it. */
export const GUESSED = '\uFFFF';

export const GUESS_WARNING =
  'a byte that is not UTF-8 was read as Windows-1252; declare the true encoding';

/** Mends damaged UTF-8. A stray byte nearly always comes from text saved as Windows-1252. */
export function mendStrayBytes(bytes: Buffer): Buffer {
  const parts: Buffer[] = [];
  let start = 0;
  for (let at = 0; at < bytes.length;) {
    const lead = bytes[at] ?? 0;
    const length = sequenceLength(lead);
    if (lead < 0x80 || (length > 1 && isUtf8(bytes.subarray(at, at + length)))) {
      at += length;
      continue;
    }
    const guess = decode(bytes.subarray(at, at + 1), 'windows-1252');
    parts.push(bytes.subarray(start, at), Buffer.from(GUESSED + guess));
    start = ++at;
  }
  return Buffer.concat([...parts, bytes.subarray(start)]);
}
