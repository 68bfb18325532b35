import { createContext } from '../../loaders/context.js';
import { SheafError } from '../../model/errors.js';
import type { ReadStore } from '../../store/read-store.js';
import { type Engine, type Question, refuseAs } from '../graphql/exchange.js';
import { createGateway } from '../graphql/gateway.js';
import { publicSchema } from '../graphql/schemas.js';
import type { Services } from '../services.js';
import type { OpenCuration } from './curation.js';

const DRAFT_HEADER = 'sheaf-draft';

export const namesDraft = ({ headers }: Question): boolean => DRAFT_HEADER in headers;

/** A name that is not ASCII comes percent-encoded. */
function draftNamedBy({ headers }: Question): string {
  const name = String(headers[DRAFT_HEADER]);
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Answers a curator's public queries as they would be answered if one draft were all that is public. */
export function createDraftGateway(services: Services, curation: OpenCuration): Engine {
  const stores = new WeakMap<Question, ReadStore>();
  const gateway = createGateway(
    { schema: publicSchema, close: () => undefined },
    (question) => {
      const store = stores.get(question);
      if (!store) throw new Error('a question reached the gateway of drafts without a preview');
      return createContext({ ...services, store, requestId: question.requestId });
    },
    services.logger,
  );
  return {
    async answer(question) {
      try {
        return await curation.readDraft(draftNamedBy(question), (store) => {
          stores.set(question, store);
          return gateway.answer(question);
        });
      } catch (error) {
        if (!(error instanceof SheafError)) throw error;
        return refuseAs(200, error.code, error.message);
      }
    },
    close: () => gateway.close(),
  };
}
