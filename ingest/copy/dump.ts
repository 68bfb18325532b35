import { createReadStream } from 'node:fs';
import { messageOf, SheafError } from '../../model/errors.js';
import { splitDocuments } from '../../store/docstore/split.js';
import { peekInside } from '../files/compression.js';
import type { Found, StudyOrigin } from './studies.js';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder; name the dump itself',
  EACCES: 'this user may not read it',
  Z_BUF_ERROR: 'its gzip data is cut off',
  Z_DATA_ERROR: 'its gzip data is damaged',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'its UTF-16 text is damaged or cut off',
};

function otherKind(mark: string): string | undefined {
  if (mark.startsWith('SQLite format 3\0')) return 'a SQLite database, not a DocStore dump';
  return mark.startsWith('PK\x03\x04') ? 'a zip archive; unpack the dump first' : undefined;
}

/** PowerShell saves a command's output as UTF-16. */
function wideEncoding(mark: string): string | undefined {
  if (mark.startsWith('\xFE\xFF') || mark.startsWith('\0')) return 'utf-16be';
  return mark.startsWith('\xFF\xFE') || mark[1] === '\0' ? 'utf-16le' : undefined;
}

async function* asUtf8(file: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const [head, chunks] = await peekInside(file);
  const mark = head.toString('latin1');
  const [kind, encoding] = [otherKind(mark), wideEncoding(mark)];
  const decoder = encoding && new TextDecoder(encoding, { fatal: true });
  for await (const chunk of chunks) {
    if (kind) throw new Error(`it is ${kind}`);
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  if (decoder) yield Buffer.from(decoder.decode());
}

/** Studies as JSON Lines, back to back or in one array, gzipped or not. `-` is standard input. */
export function openDump(path: string): StudyOrigin {
  const name = path === '-' ? 'standard input' : path;
  async function* documents(): AsyncGenerator<Found> {
    try {
      const text = asUtf8(path === '-' ? process.stdin : createReadStream(path));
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
