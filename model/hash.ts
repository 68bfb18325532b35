import { createHash, hash } from 'node:crypto';

export function sha256(text: string): string {
  return hash('sha256', text);
}

/** A short digest of several values, for telling whether any has changed. */
export function fingerprint(...values: (string | Buffer | undefined)[]): string {
  // Each call into the hash costs as much as a kilobyte of input, so neighbouring texts go together.
  let text = '';
  let running: ReturnType<typeof createHash> | undefined;
  for (const value of values) {
    if (typeof value === 'object') {
      (running ??= createHash('sha256')).update(text).update(value);
      text = '\0';
    } else text += `${value ?? ''}\0`;
  }
  const digest = running?.update(text).digest('base64url') ?? hash('sha256', text, 'base64url');
  return digest.slice(0, 20);
}
