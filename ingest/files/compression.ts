import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { SheafError } from '../../model/errors.js';
import { peek, type Peeked } from '../../text/peek.js';

/** Records seldom shrink to less than a hundredth. The ratio applies beyond the free size. */
const LIMITS = { ratio: 500, freeSize: 32 * 1024 * 1024 } as const;

const CHUNK_SIZE = 64 * 1024;

/** Enough for the signature of any kind of file that we tell by its start. A MARC leader has 24. */
export const SIGNATURE_SIZE = 32;

export function checkExpansion(expanded: number, compressed: number): void {
  const { ratio, freeSize } = LIMITS;
  if (expanded <= freeSize || expanded <= ratio * compressed) return;
  throw new SheafError('BAD_INPUT', `decompression passed the limit of ${ratio} times the input`);
}

/** Decompresses within the limit: gzip, unless another inflater is given. */
export async function* inflate(
  chunks: AsyncIterable<Buffer>,
  create = createGunzip,
): AsyncGenerator<Buffer> {
  const inflater = create({ chunkSize: CHUNK_SIZE });
  let expanded = 0;
  // An error reaches the loop below, through the inflater.
  for await (const chunk of pipeline(Readable.from(chunks), inflater, () => undefined)) {
    checkExpansion((expanded += (chunk as Buffer).length), inflater.bytesWritten);
    yield chunk as Buffer;
  }
}

export const starts = (head: Buffer, hex: string): boolean =>
  head.toString('hex', 0, 4).startsWith(hex);

export const isGzip = (head: Buffer): boolean => head[0] === 0x1f && head[1] === 0x8b;

/** As `peek`, through gzip where there is any. That is told by content: files are named every way. */
export async function peekInside(stream: AsyncIterable<Buffer>): Promise<Peeked> {
  const peeked = await peek(stream, SIGNATURE_SIZE);
  const [head, whole] = peeked;
  return isGzip(head) ? peek(inflate(whole), SIGNATURE_SIZE) : peeked;
}
