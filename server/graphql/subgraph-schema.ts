import { buildSubgraphSchema } from '@apollo/subgraph';
import {
  parse,
  printSchema,
  visit,
  type ConstDirectiveNode,
  type DocumentNode,
  type GraphQLSchema,
  type ObjectTypeDefinitionNode,
} from 'graphql';
import { createResolversMap } from 'type-graphql';
import { checkReferences, ENTITIES, SHAREABLE } from '../../resolvers/entities.js';
import { countAnswers } from './answer-size.js';
import { publicSchema } from './schemas.js';

/** The oldest version with all that is used here, so that the most routers can compose it. */
const LINK = `extend schema @link(url: "https://specs.apollo.dev/federation/v2.0", import: ["@key", "@shareable"])`;

function directivesOf(type: string): readonly ConstDirectiveNode[] | undefined {
  const keys = ENTITIES[type]?.keys.map((fields) => `@key(fields: "${fields}")`) ?? [];
  const source = `type ${type} ${keys.join(' ')} ${SHAREABLE.includes(type) ? '@shareable' : ''}`;
  return (parse(source).definitions[0] as ObjectTypeDefinitionNode).directives;
}

/** The public schema with its Federation 2 directives. */
export function subgraphTypeDefs(): DocumentNode {
  return visit(parse(`${LINK}\n${printSchema(publicSchema())}`), {
    ObjectTypeDefinition: (node) => ({ ...node, directives: directivesOf(node.name.value) }),
  });
}

let built: GraphQLSchema | undefined;

/** The public schema with `_service` and `_entities`. */
export function subgraphSchema(): GraphQLSchema {
  if (built) return built;
  const resolvers: Record<string, object> = createResolversMap(publicSchema());
  for (const [type, { resolve }] of Object.entries(ENTITIES)) {
    resolvers[type] = { ...resolvers[type], __resolveReference: resolve };
  }
  type Module = Extract<Parameters<typeof buildSubgraphSchema>[0], unknown[]>[number];
  built = buildSubgraphSchema([{ typeDefs: subgraphTypeDefs(), resolvers } as Module]);
  const entities = built.getQueryType()?.getFields()._entities;
  const resolve = entities?.resolve;
  if (!resolve) throw new Error('The subgraph has no _entities field.');
  entities.resolve = (root, args: { representations: unknown[] }, ...rest) => {
    checkReferences(args.representations);
    return resolve(root, args, ...rest);
  };
  return countAnswers(built);
}
