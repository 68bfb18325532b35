import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

const gzipAsync = promisify(gzip);

/** Whether an `Accept-Encoding` header takes gzip at least as gladly as no encoding. */
export function prefersGzip(header: string | undefined): boolean {
  const weights = new Map<string, number>();
  for (const entry of header?.toLowerCase().split(',') ?? []) {
    const [coding = '', ...parameters] = entry.replace(/\s/g, '').split(';');
    const weight = parameters.find((parameter) => parameter.startsWith('q='))?.slice(2);
    weights.set(coding === 'x-gzip' ? 'gzip' : coding, Number(weight ?? 1));
  }
  const weight = weights.get('gzip') ?? weights.get('*') ?? 0;
  return weight > 0 && weight >= (weights.get('identity') ?? weights.get('*') ?? 0);
}

/** Level 1 costs a third of the default level, for about a quarter more bytes. */
export function compress(bytes: Buffer): Promise<Buffer> {
  // Each chunk of output is one trip to the thread pool.
  return gzipAsync(bytes, { level: 1, chunkSize: Math.max(bytes.length >>> 2, 4096) });
}
