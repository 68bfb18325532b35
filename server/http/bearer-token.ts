import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Digests have one length, so the time taken tells nothing of either text. */
export const isSameSecret = (a: string, b: string): boolean =>
  timingSafeEqual(digest(a), digest(b));

export const bearerOf = ({ headers }: { headers: IncomingHttpHeaders }): string | undefined =>
  /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];
