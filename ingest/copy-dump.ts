import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf, SheafError } from '../model/errors.js';
import { splitDocuments } from '../store/docstore/split.js';
import type { Found, StudyOrigin } from './copy-studies.js';

type Chunks = AsyncIterable<Buffer>;

const SQLITE = 'SQLite format 3\0';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder; name the dump itself',
  EACCES: 'this user may not read it',
  Z_BUF_ERROR: 'its gzip data is cut off',
  Z_DATA_ERROR: 'its gzip data is damaged',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'its UTF-16 text is damaged or cut off',
};

/** Chooses how to read a stream by its first bytes, which a pipe may deliver one at a time. */
async function* byStart(
  chunks: Chunks,
  choose: (start: Buffer, whole: Chunks) => Chunks,
): AsyncGenerator<Buffer> {
  const iterator = chunks[Symbol.asyncIterator]();
  try {
    let start = Buffer.alloc(0);
    while (start.length < SQLITE.length) {
      const next = await iterator.next();
      if (next.done) break;
      start = Buffer.concat([start, next.value]);
    }
    async function* whole(): AsyncGenerator<Buffer> {
      yield start;
      yield* { [Symbol.asyncIterator]: () => iterator };
    }
    yield* choose(start, whole());
  } finally {
    await iterator.return?.();
  }
}

function unzipped(start: Buffer, whole: Chunks): Chunks {
  const isGzip = start[0] === 0x1f && start[1] === 0x8b;
  // A failure reaches the reader of the last stream.
  return isGzip ? pipeline(whole, createGunzip(), () => undefined) : whole;
}

/** PowerShell saves a command's output as UTF-16. */
async function* asUtf8(start: Buffer, whole: Chunks): AsyncGenerator<Buffer> {
  const mark = start.toString('latin1', 0, SQLITE.length);
  if (mark === SQLITE) throw new Error('it is a SQLite database, not a DocStore dump');
  if (mark.startsWith('PK\x03\x04')) throw new Error('it is a zip archive; unpack the dump first');
  const isLittle = mark.startsWith('\xFF\xFE') || mark[1] === '\0';
  const isBig = mark.startsWith('\xFE\xFF') || mark.startsWith('\0');
  if (!isLittle && !isBig) {
    yield* whole;
    return;
  }
  const decoder = new TextDecoder(isBig ? 'utf-16be' : 'utf-16le', { fatal: true });
  for await (const chunk of whole) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** Studies as JSON Lines, back to back or in one array, gzipped or not. `-` is standard input. */
export function openDump(path: string): StudyOrigin {
  const name = path === '-' ? 'standard input' : path;
  async function* documents(): AsyncGenerator<Found> {
    try {
      const file: Chunks = path === '-' ? process.stdin : createReadStream(path);
      const text = byStart(byStart(file, unzipped), asUtf8);
      for await (const { bytes, line, number } of splitDocuments(text)) {
        yield { bytes, place: `${name}, line ${line}, document ${number}` };
      }
    } catch (error) {
      const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
      throw new SheafError('BAD_INPUT', `cannot copy ${name}: ${reason}`, { cause: error });
    }
  }
  return { name, documents: documents() };
}
