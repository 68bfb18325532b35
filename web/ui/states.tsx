import type { ReactNode } from 'react';
import type { ApiError } from '../api/client.js';
import { refresh, type Query } from '../api/use-query.js';

/** Asking again cannot help these: the question has to change. */
const MISTAKES = ['BAD_INPUT', 'BAD_CURSOR', 'NOT_FOUND', 'CONFLICT', 'UNSUPPORTED', 'USAGE'];

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

/** Why a form's action failed, if it did. */
export function ActionError({ error }: { error?: ApiError }): ReactNode {
  if (!error) return null;
  return (
    <p className="message bad" role="alert">
      {error.message}
    </p>
  );
}

export function Failure({ error, advice }: { error: ApiError; advice?: ReactNode }): ReactNode {
  return (
    <div className="message bad" role="alert">
      <p>
        {error.message} {advice}
      </p>
      {!MISTAKES.includes(error.code ?? '') && <button onClick={refresh}>Try again</button>}
    </div>
  );
}

interface Props<Data> {
  query: Query<Data>;
  /** Ends the sentence "Loading …". */
  what: string;
  /** What to do when it fails. */
  advice?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** Shows a query's answer, or that it is on its way, or why it failed. */
export function Loaded<Data>({ query, what, advice, children }: Props<Data>): ReactNode {
  if (query.error) return <Failure error={query.error} advice={advice} />;
  if (query.data !== undefined) return children(query.data);
  return (
    <p className="loading" role="status">
      Loading {what}…
    </p>
  );
}
