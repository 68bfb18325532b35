import type { Question } from '../graphql/exchange.js';
import type { Graph } from '../graphql/gateway.js';
import { publicSchema } from '../graphql/schemas.js';
import { namesDraft } from './draft-gateway.js';
import { rootFieldsOf } from './root-fields.js';

/**
 * Whether a request asks for something private. Anyone may introspect, but a curator is shown the
 * private fields too.
 */
export async function classifyRequest(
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
  // A subgraph's mutation may share its name with a private one. Without a token, it is the one meant.
  const open = hasToken ? publicSchema() : await graph.schema(question);
  const isPrivate = fields.some(({ operation, name }) => {
    const [forCurators, forAll] = [adminSchema(), open].map(
      (schema) => schema.getRootType(operation)?.getFields()[name],
    );
    return forCurators !== undefined && forAll === undefined;
  });
  return isPrivate ? 'private' : 'public';
}
