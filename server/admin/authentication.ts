import { createHash, timingSafeEqual } from 'node:crypto';
import { GraphQLError } from 'graphql';
import type { Context } from '../../loaders/context.js';
import { refuse, type Answer, type Engine, type Question } from '../graphql/exchange.js';
import { createGateway } from '../graphql/gateway.js';
import type { GraphqlOptions } from '../graphql/options.js';
import { publicSchema } from '../graphql/schemas.js';
import type { Services } from '../services.js';
import type { OpenCuration } from './curation.js';
import { rootFieldsOf } from './root-fields.js';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Digests have one length, so the time taken tells nothing of the token. */
function bears({ headers }: Question, token: string | undefined): boolean {
  const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];
  return !!token && given !== undefined && timingSafeEqual(digest(given), digest(token));
}

function turnAway(token: string | undefined): Answer {
  if (!token) {
    const message = 'Private fields are off: start Sheaf with SHEAF_ADMIN_TOKEN set.';
    return refuse(403, new GraphQLError(message, { extensions: { code: 'FORBIDDEN' } }));
  }
  const message = 'Private fields need the admin token, as "Authorization: Bearer TOKEN".';
  const error = new GraphQLError(message, { extensions: { code: 'UNAUTHENTICATED' } });
  return refuse(401, error, { 'www-authenticate': 'Bearer' });
}

async function isPrivate(question: Question, isCurator: boolean): Promise<boolean> {
  const fields = rootFieldsOf(question, isCurator ? /admin|mutation|__/ : /admin|mutation/);
  if (fields.length === 0) return false;
  if (fields.every(({ name }) => name.startsWith('__'))) return isCurator;
  const { adminSchema } = await import('./schema.js');
  return fields.some(({ operation, name }) => {
    const [forCurators, forAll] = [adminSchema(), publicSchema()].map(
      (schema) => schema.getRootType(operation)?.getFields()[name],
    );
    return forCurators !== undefined && forAll === undefined;
  });
}

/**
 * The one check on the admin token. Private fields are in a schema of their own, which is reached
 * only through it: a request that it does not know for private meets a schema without them. That
 * schema is never composed, so nothing of such a request is forwarded. Both load when first needed.
 */
export function withAdmin(
  gateway: Engine,
  services: Services,
  contextFor: (question: Question) => Context,
  { adminToken, curation: settings }: GraphqlOptions,
): Engine {
  let engine: Promise<Engine> | undefined;
  let curation: OpenCuration | undefined;
  const open = async (): Promise<Engine> => {
    const { adminSchema } = await import('./schema.js');
    const { openCuration } = await import('./curation.js');
    curation = openCuration(services, settings);
    return createGateway(
      { schema: adminSchema, close: () => undefined },
      (question) => ({ ...contextFor(question), curation }),
      services.logger,
    );
  };
  return {
    async answer(question) {
      const isCurator = bears(question, adminToken);
      if (!(await isPrivate(question, isCurator))) return gateway.answer(question);
      const answer = isCurator
        ? await (await (engine ??= open())).answer(question)
        : turnAway(adminToken);
      return { ...answer, headers: { ...answer.headers, 'cache-control': 'no-store' } };
    },
    async close() {
      await gateway.close();
      await (await engine)?.close();
      await curation?.close();
    },
  };
}
