import { messageOf, SheafError } from '../model/errors.js';
import { sendJson } from './http/send-json.js';
import type { Route, Services } from './services.js';
import { endsWithin } from './ends-within.js';

const TIMEOUT_MS = 3000;

/** Never looks at the store: restarting Sheaf would not mend it. */
export const aliveRoute: Route = async (_request, response) => {
  sendJson(response, 200, { status: 'alive' });
};

export function createReadyRoute({ store }: Services): Route {
  return async (_request, response, requestId) => {
    const reader = store.forRequest(requestId);
    // Every OAI-PMH response needs its date, which a store may be unable to give while it can be read.
    const checks = Promise.all([reader.ping(), reader.responseDate()]);
    const cause = await endsWithin(TIMEOUT_MS, checks).then(
      (answered) => (answered ? undefined : `no answer within ${TIMEOUT_MS / 1000} s`),
      messageOf,
    );
    if (cause !== undefined) throw new SheafError('STORE_UNAVAILABLE', `Not ready: ${cause}`);
    sendJson(response, 200, { status: 'ready' });
  };
}
