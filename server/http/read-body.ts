import type { IncomingMessage } from 'node:http';
import { decode } from '../../text/decode.js';

type Body = { text: string } | { failure: 'too-large' | 'cut-short' };

/** A request's body as text. Bytes past the limit are dropped as they arrive. */
export function readBody(request: IncomingMessage, mostBytes: number): Promise<Body> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= mostBytes) chunks.push(chunk);
      else resolve({ failure: 'too-large' });
    });
    request.on('end', () => resolve({ text: decode(Buffer.concat(chunks)) }));
    request.on('error', () => resolve({ failure: 'cut-short' }));
  });
}
