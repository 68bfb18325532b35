import { useEffect, useState } from 'react';
import { cell } from '../state/cell.js';
import { asApiError, request, type ApiError, type Operation } from './client.js';

export interface Query<Data> {
  /** While `loading`, the answer to the variables before, so that a screen keeps its focus. */
  data?: Data;
  error?: ApiError;
  loading: boolean;
}

interface Options<Data> {
  skip?: boolean;
  /** Milliseconds until it is asked again. */
  again?: (data: Data | undefined) => number;
}

const MOST_REMEMBERED = 30;

/** Shown while the server is asked again, so that Back finds a page as long as it was left. */
const remembered = new Map<string, unknown>();
const generation = cell(0);

function remember(key: string, data: unknown): void {
  remembered.delete(key);
  remembered.set(key, data);
  for (const oldest of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(oldest);
}

/** Forgets every answer, and asks again for what is on the screen. */
export function refresh(): void {
  remembered.clear();
  generation.set(generation.get() + 1);
}

export function useQuery<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  { skip = false, again }: Options<Data> = {},
): Query<Data> {
  const key = operation.toString() + JSON.stringify(variables);
  const [last, setLast] = useState<{ key?: string; data?: Data; error?: ApiError }>({});
  const asked = generation.use();

  useEffect(() => {
    if (skip) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    let timer: number | undefined;
    const ask = async (): Promise<void> => {
      const answer = await request(operation, variables, { signal }).then(
        (data) => ({ data, error: undefined }),
        (error: unknown) => ({ data: undefined, error: asApiError(error) }),
      );
      if (signal.aborted) return;
      remember(key, answer.data);
      setLast({ key, ...answer });
      if (again) timer = setTimeout(() => void ask(), again(answer.data));
    };
    void ask();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [key, skip, asked]);

  if (skip) return { loading: false };
  if (last.key === key) return { data: last.data, error: last.error, loading: false };
  const known = remembered.get(key) as Data | undefined;
  return { data: known ?? last.data, loading: known === undefined };
}
