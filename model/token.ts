import { randomBytes } from 'node:crypto';
import { sha256 } from './hash.js';
import type { Seconds } from './time.js';

/** What the store keeps of a curator's bearer token. */
export interface StoredToken {
  name: string;
  hash: string;
  createdAt: Seconds;
}

/** The prefix lets us tell a curator's token from one that is meant for another service. */
const TOKEN = /sheaf_[\w-]{43}/;

export const newToken = (): string => `sheaf_${randomBytes(32).toString('base64url')}`;

/** A token has 256 random bits, so it needs no salt and no slow hash. */
export const hashOfToken = (token: string): string => sha256(token);

/** Whether the text holds something of a token's form, be it valid or revoked. */
export const mentionsToken = (text: string): boolean => TOKEN.test(text);
