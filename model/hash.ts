import { hash } from 'node:crypto';

export function sha256(text: string): string {
  return hash('sha256', text);
}

/** Each call into the hash costs as much as a kilobyte of input, so values are first put together here. */
const reused = Buffer.allocUnsafeSlow(128 * 1024);

/** A short digest of several values, for telling whether any has changed. */
export function fingerprint(...values: (string | Buffer | undefined)[]): string {
  let most = 0;
  // A character takes at most three bytes.
  for (const value of values) most += 3 * (value?.length ?? 0) + 1;
  const bytes = most <= reused.length ? reused : Buffer.allocUnsafeSlow(sizeOf(values));
  let end = 0;
  for (const value of values) {
    if (value) end += typeof value === 'string' ? bytes.write(value, end) : value.copy(bytes, end);
    bytes[end++] = 0;
  }
  return hash('sha256', bytes.subarray(0, end), 'base64url').slice(0, 20);
}

const sizeOf = (values: (string | Buffer | undefined)[]): number =>
  values.reduce((sum, value = '') => sum + Buffer.byteLength(value) + 1, 0);
