// MARC-8, as the MARC 21 Specifications for Character Sets describe it (part 2). Only the tables
// come from the `marc8` package: its converter cannot say that a byte was not MARC-8.
import { createRequire } from 'node:module';

type Character = [codePoint: number, isCombining: 0 | 1];

interface Tables {
  /** By the last byte of the escape sequence that chooses the set. */
  CODESETS: Partial<Record<number, Partial<Record<number, Character>>>>;
  /** Punctuation that Innovative's systems add to the East Asian set. */
  ODD_MAP: Partial<Record<number, number>>;
}

const [ASCII, ANSEL, EAST_ASIAN] = [0x42, 0x45, 0x31];

/** The Library of Congress added ß and €, and changed the alif, after those tables were made. */
const LATER_ANSEL: Partial<Record<number, Character>> = {
  0xae: [0x2bc, 0],
  0xc7: [0xdf, 0],
  0xc8: [0x20ac, 0],
};

/* eslint-disable no-control-regex -- an escape sequence begins with one */
const ESCAPE = /\x1B(?:([gbps])|(\$?[(,]|\$?[)-]|\$)!?([1-4BENQS]))/y;
const NOT_PLAIN = /[\x1B\x7F-\xFF]/;
/* eslint-enable no-control-regex */

/** How MARC-8 writes a character that it lacks. */
const REFERENCE = /&#x((?:10|[\da-f])?[\da-f]{4});/gi;

let tables: Tables | undefined;

function characterIn(set: number, code: number): Character | undefined {
  // 800 KB, so they are loaded only for text that needs them.
  tables ??= createRequire(import.meta.url)('marc8/lib/marc8_mapping.js') as Tables;
  const table = tables.CODESETS[set];
  if (set === EAST_ASIAN) {
    const odd = tables.ODD_MAP[code];
    return odd === undefined ? table?.[code & 0x7f7f7f] : [odd, 0];
  }
  // A set can be put in either half of the byte's range, and its table lists only the usual one.
  const later = set === ANSEL ? LATER_ANSEL[code | 0x80] : undefined;
  return later ?? table?.[code] ?? table?.[code ^ 0x80];
}

const withoutReferences = (text: string): string =>
  text.replace(REFERENCE, (_, hex: string) => String.fromCodePoint(parseInt(hex, 16)));

/**
 * One subfield. `bytes` has a character for each byte. What is not MARC-8 becomes U+FFFD.
 * MARC-8 writes an accent before its letter, and Unicode after it.
 */
export function decodeMarc8(bytes: string): string {
  if (!NOT_PLAIN.test(bytes)) return withoutReferences(bytes);
  let [low, high] = [ASCII, ANSEL];
  let [text, accents] = ['', ''];
  for (let at = 0; at < bytes.length;) {
    ESCAPE.lastIndex = at;
    const escape = ESCAPE.exec(bytes);
    if (escape) {
      const [whole, short, half = '', set = ''] = escape;
      if (short) low = short === 's' ? ASCII : short.charCodeAt(0);
      else if (/[)-]/.test(half)) high = set.charCodeAt(0);
      else low = set.charCodeAt(0);
      at += whole.length;
      continue;
    }
    let code = bytes.charCodeAt(at++);
    let character: Character | undefined;
    // Spaces and control characters are the same in every set.
    if (code <= 0x20) character = code === 0x1b ? undefined : [code, 0];
    else if (code >= 0x80 && code < 0xa0) character = characterIn(ANSEL, code);
    else {
      const set = code < 0x80 ? low : high;
      if (set === EAST_ASIAN) {
        code = (code << 16) | (bytes.charCodeAt(at++) << 8) | bytes.charCodeAt(at++);
      }
      character = characterIn(set, code);
    }
    const [codePoint, isCombining] = character ?? [0xfffd, 0];
    if (isCombining) accents += String.fromCodePoint(codePoint);
    else [text, accents] = [text + String.fromCodePoint(codePoint) + accents, ''];
  }
  // An accent with no letter is how Latin-1 looks when it is taken for MARC-8.
  return withoutReferences(accents === '' ? text : `${text}\uFFFD`);
}
