import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

function encodingOf(bytes: Buffer): string {
  const head = bytes.toString('hex', 0, 4);
  if (/^(?:fffe|..00)0000/.test(head)) return 'utf-32le';
  if (head.startsWith('0000')) return 'utf-32be';
  // Without a byte-order mark, the zero half of a first ASCII character tells the order.
  if (/^(?:fffe|..00)/.test(head)) return 'utf-16le';
  if (/^(?:feff|00)/.test(head)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** A file that declares no encoding, as editors save it. It comes with `\n` between its lines. */
export function decodeText(bytes: Buffer): string {
  const text = iconv.decode(bytes, encodingOf(bytes));
  // eslint-disable-next-line no-control-regex -- DOS tools end a file with Ctrl-Z.
  return text.replace(/\r+\n|\r/g, '\n').replace(/\x1a\s*$/, '');
}
