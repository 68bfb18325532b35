import { createReadStream } from 'node:fs';
import { messageOf, SheafError } from '../../model/errors.js';
import { splitDocuments } from '../../store/docstore/split.js';
import { decodeChunks, detectEncoding } from '../../text/decode.js';
import { peek } from '../../text/peek.js';
import { peekInside } from '../files/compression.js';
import type { Found, StudyOrigin } from './studies.js';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder; name the dump itself',
  EACCES: 'this user may not read it',
  Z_BUF_ERROR: 'its gzip data is cut off',
  Z_DATA_ERROR: 'its gzip data is damaged',
};

/** Enough for the detector to tell UTF-16 that has no byte-order mark. */
const SAMPLE_SIZE = 4096;

function otherKind(head: Buffer): string | undefined {
  const mark = head.toString('latin1', 0, 16);
  if (mark.startsWith('SQLite format 3\0')) return 'a SQLite database, not a DocStore dump';
  return mark.startsWith('PK\x03\x04') ? 'a zip archive; unpack the dump first' : undefined;
}

/**
 * Documents are cut apart as bytes, which UTF-16 does not allow. PowerShell saves a command's output
 * so. Any other dump is decoded a document at a time, so that a damaged byte spoils only one.
 */
async function* withoutWideEncoding(file: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const [, inflated] = await peekInside(file);
  const [head, chunks, close] = await peek(inflated, SAMPLE_SIZE);
  try {
    const kind = otherKind(head);
    if (kind) throw new Error(`it is ${kind}`);
    const encoding = detectEncoding(head) ?? '';
    if (!/^utf-(?:16|32)/i.test(encoding)) yield* chunks;
    else for await (const text of decodeChunks(chunks, encoding)) yield Buffer.from(text);
  } finally {
    await close();
  }
}

/** Studies as JSON Lines, back to back or in one array, gzipped or not. `-` is standard input. */
export function openDump(path: string): StudyOrigin {
  const name = path === '-' ? 'standard input' : path;
  async function* documents(): AsyncGenerator<Found> {
    try {
      const text = withoutWideEncoding(path === '-' ? process.stdin : createReadStream(path));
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
