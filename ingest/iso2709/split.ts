/* eslint-disable no-control-regex -- ISO 2709 separates its parts with control characters */
import type { Chunks } from '../../text/peek.js';

/** The bytes of one record, whole or not. */
export interface Piece {
  /** A character for each byte. */
  bytes: string;
  /** Where it starts in the input. */
  offset: number;
  /** The input ended before the record did. */
  isCutShort?: boolean;
}

/** A leader and the directory's first entry, which a leader that is quoted in a field lacks. */
export const RECORD_START = /\d{5}[a-z ][a-z][ -~]{3}22\d{5}[ -~]{3}45[ -~]{2}\w{3}\d{9}/;

/** A record ends at its terminators, or where the next one starts if it has lost them. */
const BOUNDARY = new RegExp(`\\x1E\\x1D|(?=${RECORD_START.source})`, 'g');

/** Line breaks, padding, byte-order marks and DOS's end of file. Spaces may begin a leader. */
const GAP = /(?:[\0\t\r\n\x1A\x1D]|\xEF\xBB\xBF){0,4096}/y;

/** Ten times what the format allows a record. Longer damage is handed on in several pieces. */
const LONGEST_PIECE = 1_000_000;

function pastGap(text: string, from: number): number {
  for (let at = from; ; at = GAP.lastIndex) {
    GAP.lastIndex = at;
    if (!GAP.exec(text)?.[0]) return at;
  }
}

/** Cuts a stream into records. It never trusts a stated length, which could swallow the next one. */
export async function* split(chunks: Chunks): AsyncGenerator<Piece[]> {
  let [rest, offset] = ['', 0];
  for await (const chunk of chunks) {
    rest += chunk.toString('latin1');
    const pieces: Piece[] = [];
    let start = pastGap(rest, 0);
    for (;;) {
      BOUNDARY.lastIndex = start + 1;
      let end = BOUNDARY.test(rest) ? BOUNDARY.lastIndex : undefined;
      if (rest.length - start > 2 * LONGEST_PIECE) end ??= start + LONGEST_PIECE;
      if (end === undefined) break;
      pieces.push({ bytes: rest.slice(start, end), offset: offset + start });
      start = pastGap(rest, end);
    }
    [rest, offset] = [rest.slice(start), offset + start];
    yield pieces;
  }
  if (rest !== '') yield [{ bytes: rest, offset, isCutShort: !rest.includes('\x1D') }];
}
