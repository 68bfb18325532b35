import {
  decode,
  decodeChunks,
  decodeUtf8Chunks,
  isKnownEncoding,
  namesUtf8,
  statedEncoding,
  type EncodingHints,
} from '../text/decode.js';
import { peek, type Chunks } from '../text/peek.js';
import { XmlError } from './limits.js';
import { DECLARATION_WINDOW, documentStart } from './prolog.js';
import { mendStrayBytes } from './stray-bytes.js';

const DECLARED_NAME = /^<\?xml\s.*?encoding\s*=\s*["']\s*([^\s"']+)\s*["']/is;

/** The tag that the document starts with. Only there does a declaration count. */
function firstTag(head: Buffer): Buffer {
  const start = documentStart(decode(head.subarray(0, DECLARATION_WINDOW), 'latin1'));
  return head.subarray(start, head.indexOf('>', start) + 1);
}

/** `head` has the document's first `DECLARATION_WINDOW` bytes. Throws `XmlError`. */
export async function encodingOf(head: Buffer, hints: EncodingHints): Promise<string> {
  const bytes = firstTag(head);
  const name = DECLARED_NAME.exec(decode(bytes))?.[1];
  const encoding = await statedEncoding(head, hints, { bytes, name });
  if (isKnownEncoding(encoding)) return encoding;
  throw new XmlError(
    `the declared encoding "${encoding}" is not one that Sheaf knows; ` +
      `give the true one as the source's "encoding"`,
  );
}

/** An XML document as text, a piece at a time. Throws `XmlError`. */
export async function* decodeXml(chunks: Chunks, hints: EncodingHints): AsyncGenerator<string> {
  const [head, whole, close] = await peek(chunks, DECLARATION_WINDOW);
  try {
    const encoding = await encodingOf(head, hints);
    yield* namesUtf8(encoding)
      ? decodeUtf8Chunks(whole, mendStrayBytes)
      : decodeChunks(whole, encoding);
  } finally {
    await close();
  }
}
