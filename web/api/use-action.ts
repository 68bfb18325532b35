import { useState } from 'react';
import { notice, type Notice } from '../state/notice.js';
import { token } from '../state/token.js';
import { asApiError, type ApiError } from './client.js';
import { refresh } from './use-query.js';

interface Action {
  /** Does the work once at a time. If it gives a notice, that is shown and the screen is reloaded. */
  run: (work: () => Promise<Notice | undefined>) => Promise<void>;
  busy: boolean;
  error?: ApiError;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  const run: Action['run'] = async (work) => {
    if (state.busy) return;
    setState({ busy: true });
    try {
      const outcome = await work();
      setState({ busy: false });
      // A notice is private, and the curator may have signed out while the work went on.
      if (!outcome || token.get() === undefined) return;
      notice.set(outcome);
      refresh();
    } catch (error) {
      setState({ busy: false, error: asApiError(error) });
    }
  };
  return { ...state, run };
}
