import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { XmlError } from './limits.js';

/** Stands before each character that was guessed. XML forbids it, so no real text has it. */
export const GUESSED = '\uFFFF';

export const GUESS_WARNING =
  'a byte that is not UTF-8 was read as Windows-1252; declare the true encoding';

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

/** Enough for the declaration, even after debris such as a PHP warning. */
const SNIFF_SIZE = 2048;

/** Twice as much text is a large object to V8, with pages of its own that only a full collection frees. */
const PIECE_SIZE = 32 * 1024;

function sequenceLength(lead: number): number {
  if (lead < 0xc2 || lead > 0xf4) return 1;
  return lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/** A byte that is not UTF-8 nearly always comes from a file saved as Windows-1252. */
function decodeDamaged(bytes: Buffer): string {
  let decoded = '';
  let start = 0;
  for (let at = 0; at < bytes.length;) {
    const lead = bytes[at] ?? 0;
    const length = sequenceLength(lead);
    if (lead < 0x80 || (length > 1 && isUtf8(bytes.subarray(at, at + length)))) {
      at += length;
      continue;
    }
    decoded += bytes.toString('utf8', start, at) + GUESSED;
    decoded += iconv.decode(bytes.subarray(at, at + 1), 'windows-1252');
    start = ++at;
  }
  return decoded + bytes.toString('utf8', start);
}

function utf8Decoder(): Decoder {
  let carried: Buffer = Buffer.alloc(0);
  const decode = (bytes: Buffer): string =>
    isUtf8(bytes) ? bytes.toString() : decodeDamaged(bytes);
  return {
    write(chunk: Buffer): string {
      const bytes = carried.length > 0 ? Buffer.concat([carried, chunk]) : chunk;
      let end = bytes.length;
      for (let back = 1; back <= 3 && back <= bytes.length; back++) {
        if (sequenceLength(bytes[bytes.length - back] ?? 0) > back) end = bytes.length - back;
      }
      carried = Buffer.from(bytes.subarray(end));
      return decode(bytes.subarray(0, end));
    },
    end: (): string => decode(carried),
  };
}

const SIGNATURES: [hex: string, encoding: string][] = [
  ['efbbbf', 'utf-8'],
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
  ['3c00', 'utf-16le'],
  ['003c', 'utf-16be'],
];

/** A byte-order mark beats the declaration: editors change the one and leave the other. */
function encodingOf(head: Buffer): string {
  const hex = head.toString('hex', 0, 4);
  const signed = SIGNATURES.find(([signature]) => hex.startsWith(signature));
  if (signed) return signed[1];
  const declaration = /<\?xml\s[^>]*?encoding\s*=\s*["']([^"'>]+)["']/i;
  const declared = declaration.exec(head.toString('latin1', 0, SNIFF_SIZE))?.[1]?.trim() ?? 'utf-8';
  // Having read the declaration byte by byte, we know that the file is not in a wide encoding.
  if (/^(?:utf-?(?:8|16|32)|(?:us-)?ascii|unicode)/i.test(declared)) return 'utf-8';
  // Files that say Latin-1 use Windows' quotes and dashes where Latin-1 has control codes.
  return /^(?:iso[-_]?8859[-_]?1|latin-?1)$/i.test(declared) ? 'windows-1252' : declared;
}

function decoderFor(head: Buffer): Decoder {
  const encoding = encodingOf(head);
  if (encoding === 'utf-8') return utf8Decoder();
  const unknown = `the declared encoding "${encoding}" is not one that Sheaf knows`;
  if (!iconv.encodingExists(encoding)) throw new XmlError(unknown);
  return iconv.getDecoder(encoding);
}

/** Bytes to text, by the document's own byte-order mark or declaration. */
export async function* decode(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
): AsyncGenerator<string> {
  let head: Buffer = Buffer.alloc(0);
  let decoder: Decoder | undefined;
  for await (const chunk of chunks) {
    let bytes = chunk;
    if (!decoder) {
      bytes = head = Buffer.concat([head, chunk]);
      if (head.length < SNIFF_SIZE) continue;
      decoder = decoderFor(head);
    }
    for (let at = 0; at < bytes.length; at += PIECE_SIZE) {
      yield decoder.write(bytes.subarray(at, at + PIECE_SIZE));
    }
  }
  if (!decoder) {
    decoder = decoderFor(head);
    yield decoder.write(head);
  }
  yield decoder.end() ?? '';
}
