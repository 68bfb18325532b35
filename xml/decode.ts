import {
  decode,
  decodeChunks,
  isKnownEncoding,
  namesUtf8,
  statedEncoding,
  type EncodingHints,
} from '../text/decode.js';
import { peek, type Chunks } from '../text/peek.js';
import { validUtf8 } from '../text/utf8.js';
import { XmlError } from './limits.js';
import { DECLARATION_WINDOW, documentStart } from './prolog.js';
import { mendStrayBytes } from './stray-bytes.js';

const DECLARED_NAME = /^<\?xml\s.*?encoding\s*=\s*["']([^\s"']+)["']/s;

/** The tag that the document starts with. Only there does a declaration count. */
function firstTag(head: Buffer): Buffer {
  const start = documentStart(decode(head.subarray(0, DECLARATION_WINDOW), 'latin1'));
  return head.subarray(start, head.indexOf('>', start) + 1);
}

async function encodingOf(head: Buffer, hints: EncodingHints): Promise<string> {
  const tag = firstTag(head);
  const { encoding, isDefault } = await statedEncoding(head, hints, tag);
  // To read on past a name that the library ignores would garble the text.
  const ignored = isDefault ? DECLARED_NAME.exec(decode(tag))?.[1] : undefined;
  if (ignored === undefined && isKnownEncoding(encoding)) return encoding;
  throw new XmlError(
    `the declared encoding "${ignored ?? encoding}" is not one that Sheaf knows in XML; ` +
      `give the true one as the source's "encoding"`,
  );
}

/** An XML document as text, a piece at a time. Throws `XmlError`. */
export async function* decodeXml(chunks: Chunks, hints: EncodingHints): AsyncGenerator<string> {
  const [head, whole, close] = await peek(chunks, DECLARATION_WINDOW);
  try {
    const encoding = await encodingOf(head, hints);
    const bytes = namesUtf8(encoding) ? validUtf8(whole, mendStrayBytes) : whole;
    yield* decodeChunks(bytes, encoding);
  } finally {
    await close();
  }
}
