/**
 * Where bytes from outside become text. A library names the encoding (`encoding-sniffer` for XML,
 * `jschardet` for text that declares none), and `iconv-lite` decodes it, unless it is a stream
 * of UTF-8. The first two are loaded on first use, because most commands need only one, or neither.
 */
import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import iconv from 'iconv-lite';
import type * as Jschardet from 'jschardet';
import { characterStart, textOfValidUtf8, validUtf8, withoutByteOrderMark } from './utf8.js';

export interface EncodingHints {
  /** The source's `encoding`. Only a byte-order mark overrides it. */
  encoding?: string;
  /** From the `Content-Type` of an HTTP response. An XML declaration overrides it. */
  charset?: string;
}

/**
 * What the detector chooses from. With more code pages it takes short Windows-1252 texts for Greek
 * or Cyrillic, so a source that uses another one names it.
 */
const DETECTED_ENCODINGS = [
  ...['utf-8', 'utf-8-sig', 'windows-1252'],
  ...['utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'utf-32-le', 'utf-32-be'],
];

/**
 * Names in a declaration that the WHATWG Encoding Standard lacks, or to which it gives a meaning
 * that garbles real files.
 */
const DECLARED_ALIASES: [name: RegExp, encoding: string][] = [
  // UTF-8 includes ASCII. A declaration that could be read byte by byte is not in a wide encoding.
  [/^(?:(?:us-)?ascii|utf-?(?:8|16|32)|unicode)/i, 'utf-8'],
  // Files that say Latin-1 have Windows' quotes and dashes where Latin-1 has control codes.
  [/^(?:latin-1|iso[-_]?8859[-_]?1)$/i, 'windows-1252'],
];

/** The byte-order marks that this standard lacks. */
const UTF_32_MARKS = new Map([
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
]);

/**
 * Bytes decoded at a time. V8 would treat a string twice as long as a large object, which only a
 * full collection frees.
 */
const PIECE_SIZE = 32 * 1024;

export const isKnownEncoding = (name: string): boolean => iconv.encodingExists(name);

/** The libraries spell this name in several ways. */
export const namesUtf8 = (encoding: string): boolean => /^utf-?8$/i.test(encoding);

/** A whole text in a known encoding, without its byte-order mark. */
export const decode = (bytes: Buffer, encoding = 'utf-8'): string => iconv.decode(bytes, encoding);

/** As `decode`, a piece at a time. A chunk may end in the middle of a character; a piece does not. */
export async function* decodeChunks(
  chunks: AsyncIterable<Buffer>,
  encoding: string,
): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(encoding);
  // The library may split a surrogate pair of big-endian UTF-16.
  let highSurrogate = '';
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_SIZE) {
      const piece = highSurrogate + decoder.write(chunk.subarray(at, at + PIECE_SIZE));
      highSurrogate = /[\uD800-\uDBFF]/.exec(piece.slice(-1))?.[0] ?? '';
      yield highSurrogate ? piece.slice(0, -1) : piece;
    }
  }
  yield highSurrogate + (decoder.end() ?? '');
}

/** The same for UTF-8. A chunk that has other bytes goes through `onDamage`, which mends it or throws. */
export async function* decodeUtf8Chunks(
  chunks: AsyncIterable<Buffer>,
  onDamage: (bytes: Buffer) => Buffer,
): AsyncGenerator<string> {
  for await (const chunk of withoutByteOrderMark(validUtf8(chunks, onDamage))) {
    yield* textsOfValidUtf8([chunk]);
  }
}

/** For chunks as `validUtf8` gives them. */
export function* textsOfValidUtf8(chunks: readonly Buffer[]): Generator<string> {
  for (const chunk of chunks) {
    for (let start = 0, end; start < chunk.length; start = end) {
      end = characterStart(chunk, start + PIECE_SIZE);
      yield textOfValidUtf8(chunk.subarray(start, end));
    }
  }
}

/** The tag that an XML document starts with. */
interface Declaration {
  bytes: Buffer;
  /** The encoding that it names, as written. */
  name?: string;
}

/**
 * The encoding by the byte-order mark, the source, the XML declaration or the HTTP charset, in that
 * order, or else UTF-8. The library sees only the declaration, because it would also obey an HTML
 * `meta`, which in XML is only content. The result may be a name that no library knows.
 */
export async function statedEncoding(
  head: Buffer,
  { encoding, charset = '' }: EncodingHints,
  { bytes, name }: Declaration = { bytes: Buffer.alloc(0) },
): Promise<string> {
  const { getBOMEncoding, labelToName } = await import('@exodus/bytes/encoding-lite.js');
  const marked = UTF_32_MARKS.get(head.toString('hex', 0, 4)) ?? getBOMEncoding(head);
  const alias = DECLARED_ALIASES.find(([pattern]) => pattern.test(name ?? ''))?.[1];
  const given = marked ?? encoding ?? alias;
  // A source or a declaration may name an encoding that browsers lack, such as a DOS code page.
  if (given) return labelToName(given) ?? given;
  const { ResultType, Sniffer } = await import('encoding-sniffer/sniffer');
  const sniffer = new Sniffer({ defaultEncoding: labelToName(charset) ?? 'utf-8' });
  sniffer.write(bytes);
  return name && sniffer.resultType === ResultType.DEFAULT ? name : sniffer.encoding;
}

/** The likeliest encoding of a text that starts so. Undefined if it is not text. */
export function detectEncoding(bytes: Buffer): string | undefined {
  // Plain UTF-8 is spared the detector, whose models take 0.2 CPU s and 45 MB to load.
  if (isUtf8(bytes) && !bytes.includes(0)) return 'utf-8';
  const { chardet } = createRequire(import.meta.url)('jschardet') as typeof Jschardet;
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: DETECTED_ENCODINGS,
    maxBytes: bytes.length + 1,
  });
  // "sig" is the byte-order mark.
  return encoding?.replace(/-sig$/i, '');
}

/** A whole file that declares no encoding, as editors save it. Undefined if it is not text. */
export function decodeText(bytes: Buffer): string | undefined {
  const encoding = detectEncoding(bytes);
  return encoding && decode(bytes, encoding);
}
