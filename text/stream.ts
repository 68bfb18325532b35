import {
  decode,
  decodeChunks,
  decodeUtf8Chunks,
  detectEncoding,
  isKnownEncoding,
  namesUtf8,
  statedEncoding,
  type EncodingHints,
} from './decode.js';
import { peek, type Chunks } from './peek.js';

/** How much of a file the detector sees. */
const SAMPLE_SIZE = 1024 * 1024;

/** The input cannot be read as text. The message reads on from the input's name. */
export class TextError extends Error {}

/** Stops at a byte that is not UTF-8, since the letter that it stood for would be lost. */
async function* decodeUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let line = 1;
  const countLines = (text: string): void => {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) line++;
  };
  const refuse = (bytes: Buffer): never => {
    countLines(decode(bytes).split('\uFFFD', 1).join(''));
    throw new TextError(
      `line ${line} has a byte that is not UTF-8; give the true encoding as the source's "encoding"`,
    );
  };
  for await (const text of decodeUtf8Chunks(chunks, refuse)) {
    countLines(text);
    yield text;
  }
}

/**
 * Text of any size that declares no encoding, such as a table or JSON, a piece at a time. Without
 * a hint the encoding is detected, and `warn` is told if that was a guess. Throws `TextError`.
 */
export async function* readTextStream(
  chunks: Chunks,
  hints: EncodingHints,
  warn: (message: string) => void,
): AsyncGenerator<string> {
  const [head, whole, close] = await peek(chunks, SAMPLE_SIZE);
  const isStated = (hints.encoding ?? hints.charset) !== undefined;
  const encoding = isStated ? await statedEncoding(head, hints) : detectEncoding(head);
  if (encoding === undefined || !isKnownEncoding(encoding)) {
    await close();
    throw new TextError(
      encoding ? `Sheaf does not know the encoding "${encoding}"` : 'it is not text',
    );
  }
  if (!isStated && !/^utf/i.test(encoding)) {
    warn(`not UTF-8, and read as ${encoding}; if that is wrong, set the source's "encoding"`);
  }
  yield* namesUtf8(encoding) ? decodeUtf8(whole) : decodeChunks(whole, encoding);
}
