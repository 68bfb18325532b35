import { keepPreviousData, QueryClient, useQuery as useCachedQuery } from '@tanstack/react-query';
import { useContext } from 'react';
import { PreviewedDraft } from '../state/previewed-draft.js';
import { asApiError, isPrivate, request, type ApiError, type Operation } from './client.js';

export interface Query<Data> {
  /** While `loading`, the answer to the previous variables, so that a screen keeps its focus. */
  data?: Data;
  error?: ApiError;
  loading: boolean;
}

interface Options<Data> {
  skip?: boolean;
  /** Milliseconds until it is asked again. */
  refetchInterval?: (data: Data | undefined) => number;
}

/**
 * A cached answer is shown while the server is asked again, so that Back finds a page as long as it
 * was left. A failure is shown at once, with a button to try again, and a list does not change
 * under the reader when she returns to the tab.
 */
const cache = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: 'always' },
  },
});

/** Forgets the answers that are not on the screen, and asks again for those that are. */
export function refresh(): void {
  cache.removeQueries({ type: 'inactive' });
  void cache.invalidateQueries();
}

/** Forgets the answers that needed a token. */
export function forgetPrivateAnswers(): void {
  cache.removeQueries({
    predicate: ({ queryKey: [query, , draft] }) => Boolean(draft) || isPrivate(String(query)),
  });
}

export function useQuery<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  { skip = false, refetchInterval }: Options<Data> = {},
): Query<Data> {
  const draft = useContext(PreviewedDraft);
  const { data, error, isPending, isPlaceholderData } = useCachedQuery<Data>(
    {
      queryKey: [operation.toString(), variables, draft],
      queryFn: ({ signal }) => request(operation, variables, { signal, draft }),
      enabled: !skip,
      placeholderData: keepPreviousData,
      refetchInterval: refetchInterval && (({ state }) => refetchInterval(state.data)),
    },
    cache,
  );
  if (skip) return { loading: false };
  if (error) return { error: asApiError(error), loading: false };
  return { data, loading: isPending || isPlaceholderData };
}

/** For a screen whose buttons must not act on the previous variables' answer while the next loads. */
export const withoutPrevious = <Data>(query: Query<Data>): Query<Data> =>
  query.loading ? { loading: true } : query;
