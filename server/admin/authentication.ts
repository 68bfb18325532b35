import { GraphQLError } from 'graphql';
import type { Context } from '../../loaders/context.js';
import { SheafError } from '../../model/errors.js';
import { ADMIN_TOKEN } from '../../model/log.js';
import { hashOfToken, mentionsToken, type StoredToken } from '../../model/token.js';
import { bearerOf, isSame } from '../bearer-token.js';
import { refuse, type Answer, type Engine, type Question } from '../graphql/exchange.js';
import { createGateway, type Graph } from '../graphql/gateway.js';
import type { GraphqlOptions } from '../graphql/options.js';
import { publicSchema } from '../graphql/schemas.js';
import type { Services } from '../services.js';
import type { OpenCuration } from './curation.js';
import { createDraftGateway, namesDraft } from './draft-gateway.js';
import { rootFieldsOf } from './root-fields.js';

function turnAway(isOn: boolean): Answer {
  if (!isOn) {
    const message =
      'Private fields are off: give a curator a token with "sheaf token add NAME", or start Sheaf with SHEAF_ADMIN_TOKEN set.';
    return refuse(403, new GraphQLError(message, { extensions: { code: 'FORBIDDEN' } }));
  }
  const message =
    'Private fields need a curator\'s token or the admin token, as "Authorization: Bearer TOKEN".';
  const error = new GraphQLError(message, { extensions: { code: 'UNAUTHENTICATED' } });
  return refuse(401, error, { 'www-authenticate': 'Bearer' });
}

/** Introspection is answered to anyone, and shows a curator the private fields too. */
async function needOf(
  question: Question,
  hasToken: boolean,
  graph: Graph,
): Promise<'private' | 'introspection' | 'public'> {
  if (namesDraft(question)) return 'private';
  const fields = rootFieldsOf(question, hasToken ? /admin|mutation|__/ : /admin|mutation/);
  if (fields.length === 0) return 'public';
  if (fields.every(({ name }) => name.startsWith('__'))) {
    return hasToken ? 'introspection' : 'public';
  }
  const { adminSchema } = await import('./schema.js');
  // A subgraph may have a mutation of a newer private one's name. All but curators mean that one.
  const open = hasToken ? publicSchema() : await graph.schema(question);
  const isPrivate = fields.some(({ operation, name }) => {
    const [forCurators, forAll] = [adminSchema(), open].map(
      (schema) => schema.getRootType(operation)?.getFields()[name],
    );
    return forCurators !== undefined && forAll === undefined;
  });
  return isPrivate ? 'private' : 'public';
}

/**
 * The one check on tokens. Private fields are in a schema of their own, which is reached only
 * through it: a request that it does not know for private meets a schema without them. That schema
 * is never composed, so nothing of such a request is forwarded. Both load when first needed.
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

  const isAdminToken = (token: string): boolean => !!adminToken && isSame(token, adminToken);

  async function authorOf(token: string): Promise<string | undefined> {
    if (isAdminToken(token)) return ADMIN_TOKEN;
    if (!mentionsToken(token)) return undefined;
    return (await storedTokens()).find(({ hash }) => isSame(hash, hashOfToken(token)))?.name;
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
    return turnAway(!!adminToken || mentionsToken(token) || (await storedTokens()).length > 0);
  }

  function cannotCheck(error: unknown): Answer {
    if (!(error instanceof SheafError)) throw error;
    services.logger.warn(`Cannot check a token: ${error.message}`);
    const message = 'The store cannot be read, so the token cannot be checked.';
    return refuse(503, new GraphQLError(message, { extensions: { code: 'STORE_UNAVAILABLE' } }));
  }

  return {
    async answer(question) {
      const token = bearerOf(question) ?? '';
      const need = await needOf(
        question,
        token !== '' && (mentionsToken(token) || isAdminToken(token)),
        graph,
      );
      if (need === 'public') return gateway.answer(question);
      const answer = await answerPrivately(question, token, need === 'private').catch(cannotCheck);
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
