import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { routeUrl } from '../state/address.js';
import { refuseToken, token } from '../state/token.js';
import { asSentence } from '../text/messages.js';

export type Operation<Data, Variables> = DocumentTypeDecoration<Data, Variables> & {
  toString(): string;
};

export class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

interface Answer<Data> {
  data?: Data | null;
  errors?: { message: string; extensions?: { code?: string } }[];
}

export const asApiError = (error: unknown): ApiError =>
  error instanceof ApiError ? error : new ApiError(String(error));

/** A public request may be forwarded to other services, so only a private one has the token. */
export const isPrivate = (query: string): boolean => /^\s*mutation\b|\badmin \{/.test(query);

/** How long a visitor waits for an answer to begin. A curator's work may rightly take longer. */
const TIMEOUT_SECONDS = 20;

/** Ends a request that gets no answer, since a browser allows only six to one server at a time. */
async function post(init: RequestInit, isTimed: boolean): Promise<Response> {
  const stop = new AbortController();
  init.signal?.addEventListener('abort', () => stop.abort());
  const late = new ApiError(`The server did not answer within ${TIMEOUT_SECONDS} seconds.`);
  const timer = isTimed ? setTimeout(() => stop.abort(late), TIMEOUT_SECONDS * 1000) : undefined;
  try {
    return await fetch(routeUrl('graphql'), { ...init, method: 'POST', signal: stop.signal });
  } catch {
    if (stop.signal.reason === late) throw late;
    throw new ApiError('The server cannot be reached. Check your connection.');
  } finally {
    clearTimeout(timer);
  }
}

interface RequestOptions {
  signal?: AbortSignal;
  bearer?: string;
  /** The draft source to ask about, in place of the public catalogue. */
  draft?: string;
}

export async function request<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: Variables,
  { signal, bearer = token.get(), draft }: RequestOptions = {},
): Promise<Data> {
  const query = operation.toString();
  const init = {
    headers: {
      'content-type': 'application/json',
      // A subgraph may have replaced one of the fields that the console asks for.
      'sheaf-fields': 'own',
      ...(draft && { 'sheaf-draft': encodeURIComponent(draft) }),
      ...((draft ?? isPrivate(query)) && bearer && { authorization: `Bearer ${bearer}` }),
    },
    body: JSON.stringify({ query, variables }),
    signal,
  };
  const response = await post(init, !draft && !isPrivate(query));
  const { data, errors = [] } = (await response.json().catch(() => ({}))) as Answer<Data>;
  const [error] = errors;
  if (error?.extensions?.code === 'UNAUTHENTICATED') {
    refuseToken();
    throw new ApiError(
      'The server no longer accepts your token. Sign in again.',
      'UNAUTHENTICATED',
    );
  }
  if (error) throw new ApiError(asSentence(error.message), error.extensions?.code);
  if (!data) throw new ApiError(`The server gave no usable answer (HTTP ${response.status}).`);
  return data;
}
