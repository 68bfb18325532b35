import { createHash } from 'node:crypto';

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** A short digest of several values, for telling whether any has changed. */
export function fingerprint(...values: (string | Buffer | undefined)[]): string {
  const hash = createHash('sha256');
  for (const value of values) hash.update(value ?? '').update('\0');
  return hash.digest().toString('base64url', 0, 15);
}
