import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { peekInside } from '../../ingest/files/compression.js';

const TEXT = '<records>Enough of them for more than a signature</records>';

test.each([
  ['plain text', Buffer.from(TEXT), TEXT],
  ['gzip', gzipSync(TEXT), TEXT],
  ['less than a signature', Buffer.from('<a/>'), '<a/>'],
  ['nothing', Buffer.alloc(0), ''],
])('a pipe that gives a byte at a time is read whole: %s', async (_name, bytes, text) => {
  const [head, whole] = await peekInside(Readable.from([...bytes].map((byte) => Buffer.of(byte))));
  expect(head.toString().slice(0, 16)).toBe(text.slice(0, 16));
  expect((await buffer(whole)).toString()).toBe(text);
});
