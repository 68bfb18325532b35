import { subtle } from 'node:crypto';
import type { Answer, Ask } from './exchange.js';

/** Forwarded headers that say nothing of who asks. */
const IMPERSONAL = ['accept-language', 'x-request-id'];

/** Weak, because the gzipped answer has the same tag. */
async function etagOf(body: string | Buffer): Promise<string> {
  const digest = await subtle.digest('SHA-256', Buffer.from(body));
  return `W/"${Buffer.from(digest).toString('base64url')}"`;
}

/** The weak comparison of RFC 9110, section 13.1.2. */
function matches(ifNoneMatch: string, etag: string): boolean {
  const tags = ifNoneMatch.split(',').map((each) => each.trim());
  return tags.some((each) => each === '*' || each === etag || `W/${each}` === etag);
}

/**
 * Lets a client keep the answer to a GET. It must ask again before each use, and the query then runs
 * again, so a takedown shows at once. An answer with errors, or for one person, is not to be kept.
 */
export function withEtag(ask: Ask, forwardedHeaders: readonly string[]): Ask {
  const forwarded = [...new Set(forwardedHeaders.map((name) => name.toLowerCase()))];
  const personal = ['authorization', ...forwarded.filter((name) => !IMPERSONAL.includes(name))];
  const vary = forwarded.length > 0 ? { vary: forwarded.join(', ') } : undefined;
  return async (question): Promise<Answer> => {
    const answer = await ask(question);
    if (question.method !== 'GET') return answer;
    const isPrivate =
      answer.headers['cache-control'] === 'no-store' ||
      personal.some((name) => name in question.headers);
    if (isPrivate || answer.status !== 200 || answer.errors?.length) {
      return { ...answer, headers: { ...answer.headers, 'cache-control': 'no-store' } };
    }
    const headers = { ...vary, etag: await etagOf(answer.body), 'cache-control': 'no-cache' };
    return matches(question.headers['if-none-match'] ?? '', headers.etag)
      ? { status: 304, headers, body: '' }
      : { ...answer, headers: { ...answer.headers, ...headers } };
  };
}
