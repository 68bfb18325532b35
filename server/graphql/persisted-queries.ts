import { createHash } from 'node:crypto';
import { mediaTypeOf, type Ask, type Question, refuseAs } from './exchange.js';
import { LIMITS } from './limits.js';

// Automatic persisted queries, as Apollo's clients send them: first a query's hash alone, and with
// the query if the hash is not known.

const MOST_QUERIES = 1000;
const MOST_CHARACTERS = 5_000_000;

/** Queries by their hash. The one that was used longest ago goes first. */
export class PersistedQueries {
  private readonly queries = new Map<string, string>();
  private characters = 0;

  get(hash: string): string | undefined {
    return this.queries.get(hash);
  }

  keep(hash: string, query: string): void {
    if (!this.queries.delete(hash)) this.characters += query.length;
    this.queries.set(hash, query);
    for (const [oldest, { length }] of this.queries) {
      if (this.queries.size <= MOST_QUERIES && this.characters <= MOST_CHARACTERS) return;
      this.queries.delete(oldest);
      this.characters -= length;
    }
  }
}

interface Params {
  query?: unknown;
  extensions?: { persistedQuery?: { version?: unknown; sha256Hash?: unknown } | null } | null;
}

/** Undefined for most requests, and for a malformed one, which the endpoint reports. */
function paramsOf({ method, search, headers, body }: Question): Params | null | undefined {
  if (!(method === 'GET' ? search : body).includes('persistedQuery')) return undefined;
  try {
    if (method === 'POST') {
      return mediaTypeOf(headers).endsWith('json')
        ? (JSON.parse(body) as Params | null)
        : undefined;
    }
    const given = new URLSearchParams(search);
    const extensions = JSON.parse(given.get('extensions') ?? 'null') as Params['extensions'];
    return { query: given.get('query'), extensions };
  } catch {
    return undefined;
  }
}

/** The request as a client would send it that persists nothing. */
function withQuery(question: Question, params: Params, query: string): Question {
  const extensions = { ...params.extensions, persistedQuery: undefined };
  if (question.method === 'POST') {
    return { ...question, body: JSON.stringify({ ...params, query, extensions }) };
  }
  const search = new URLSearchParams(question.search);
  search.set('query', query);
  search.set('extensions', JSON.stringify(extensions));
  return { ...question, search: `?${search.toString()}` };
}

/** The hash is replaced by its query first, so that limits and tokens are checked as for any other. */
export function withPersistedQueries(ask: Ask, known: PersistedQueries): Ask {
  return async (question) => {
    const params = paramsOf(question);
    const persisted = params?.extensions?.persistedQuery;
    if (!params || !persisted) return ask(question);
    const { version, sha256Hash } = persisted;
    if (version !== 1 || typeof sha256Hash !== 'string') {
      return refuseAs(400, 'BAD_REQUEST', 'A persistedQuery needs "version": 1 and a sha256Hash.');
    }
    const hash = sha256Hash.toLowerCase();
    const given = params.query === '' ? undefined : params.query;
    const query = given ?? known.get(hash);
    // Clients look for these very words.
    if (query === undefined)
      return refuseAs(200, 'PERSISTED_QUERY_NOT_FOUND', 'PersistedQueryNotFound');
    if (typeof query !== 'string')
      return refuseAs(400, 'BAD_REQUEST', 'The query must be a string.');
    if (query === given && createHash('sha256').update(query).digest('hex') !== hash) {
      return refuseAs(400, 'BAD_REQUEST', 'The sha256Hash is not that of the query.');
    }
    const answer = await ask(withQuery(question, params, query));
    if (answer.status < 400 && query.length <= LIMITS.queryLength.most) known.keep(hash, query);
    return answer;
  };
}
