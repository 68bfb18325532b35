import type { Context } from '../../loaders/context.js';
import { SheafError } from '../../model/errors.js';
import { ADMIN_TOKEN } from '../../model/log.js';
import { hashOfToken, mentionsToken, type StoredToken } from '../../model/token.js';
import { bearerOf, isSameSecret } from '../http/bearer-token.js';
import { type Answer, type Engine, type Question, refuseAs } from '../graphql/exchange.js';
import { createGateway, type Graph } from '../graphql/gateway.js';
import type { GraphqlOptions } from '../graphql/options.js';
import type { Services } from '../services.js';
import { classifyRequest } from './classify-request.js';
import type { OpenCuration } from './curation.js';
import { createDraftGateway, namesDraft } from './draft-gateway.js';

function refuseAccess(acceptsTokens: boolean): Answer {
  if (!acceptsTokens) {
    const message =
      'Private fields are off: give a curator a token with "sheaf token add NAME", or start Sheaf with SHEAF_ADMIN_TOKEN set.';
    return refuseAs(403, 'FORBIDDEN', message);
  }
  const message =
    'Private fields need a curator\'s token or the admin token, as "Authorization: Bearer TOKEN".';
  return refuseAs(401, 'UNAUTHENTICATED', message, { 'www-authenticate': 'Bearer' });
}

/**
 * The only place where tokens are checked. Private fields are in a schema of their own, and only a
 * request with a valid token runs on it. Every other request runs on a schema without them. The
 * private schema is never composed, so nothing of a private request is forwarded to a subgraph.
 */
export function withAdmin(
  graph: Graph,
  services: Services,
  contextFor: (question: Question) => Context,
  { adminToken, curation: settings }: GraphqlOptions,
): Engine {
  const gateway = createGateway(graph, contextFor, services.logger);
  const authors = new WeakMap<Question, string>();
  let engine: Promise<Engine> | undefined;
  let draftEngine: Engine | undefined;
  let opened: Promise<OpenCuration> | undefined;
  const curation = (): Promise<OpenCuration> =>
    (opened ??= import('./curation.js').then((each) => each.openCuration(services, settings)));

  async function openEngine(): Promise<Engine> {
    const { adminSchema } = await import('./schema.js');
    const open = await curation();
    const contextOf = (question: Question): object => {
      const author = authors.get(question);
      return { ...contextFor(question), author, curation: open.signedBy(author) };
    };
    return createGateway(
      { schema: adminSchema, close: () => undefined },
      contextOf,
      services.logger,
    );
  }

  /** Read for each request, so that a revoked token is refused at once. */
  const storedTokens = async (): Promise<StoredToken[]> =>
    settings ? (await curation()).tokens() : [];

  const isAdminToken = (token: string): boolean => !!adminToken && isSameSecret(token, adminToken);

  async function authorOf(token: string): Promise<string | undefined> {
    if (isAdminToken(token)) return ADMIN_TOKEN;
    if (!mentionsToken(token)) return undefined;
    return (await storedTokens()).find(({ hash }) => isSameSecret(hash, hashOfToken(token)))?.name;
  }

  /** Undefined for introspection by someone who is no curator. */
  async function answerPrivately(
    question: Question,
    token: string,
    isNeeded: boolean,
  ): Promise<Answer | undefined> {
    const author = await authorOf(token);
    if (author !== undefined) {
      if (namesDraft(question)) {
        const open = await curation();
        return (draftEngine ??= createDraftGateway(services, open)).answer(question);
      }
      authors.set(question, author);
      return (await (engine ??= openEngine())).answer(question);
    }
    if (!isNeeded) return undefined;
    return refuseAccess(!!adminToken || mentionsToken(token) || (await storedTokens()).length > 0);
  }

  function cannotCheck(error: unknown): Answer {
    if (!(error instanceof SheafError)) throw error;
    services.logger.warn(`Cannot check a token: ${error.message}`);
    const message = 'The store cannot be read, so the token cannot be checked.';
    return refuseAs(503, 'STORE_UNAVAILABLE', message);
  }

  return {
    async answer(question) {
      const token = bearerOf(question) ?? '';
      const kind = await classifyRequest(
        question,
        token !== '' && (mentionsToken(token) || isAdminToken(token)),
        graph,
      );
      if (kind === 'public') return gateway.answer(question);
      const answer = await answerPrivately(question, token, kind === 'private').catch(cannotCheck);
      if (!answer) return gateway.answer(question);
      return { ...answer, headers: { ...answer.headers, 'cache-control': 'no-store' } };
    },
    async close() {
      await gateway.close();
      await (await engine)?.close();
      await draftEngine?.close();
      await (await opened)?.close();
    },
  };
}
