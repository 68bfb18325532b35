import {
  getNamedType,
  isAbstractType,
  Kind,
  parse,
  TypeInfo,
  visit,
  visitWithTypeInfo,
  type DocumentNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionNode,
} from 'graphql';
import type { Context } from '../../../loaders/context.js';
import { ENTITIES } from '../../../resolvers/entities.js';
import type { Join } from './joins.js';
import { fieldsOfKey } from './sdl.js';

// A subgraph may refer to a record that is unknown, hidden or deleted. Stitching would keep the
// reference, with nulls for our fields. So each reference's key is asked for and looked up.

/** Begins the aliases of those keys. */
const PREFIX = '_sheafKey_';
const TYPE = `${PREFIX}__typename`;

type Data = Record<string, unknown>;

/** Those of our entities that a value of this type may be. */
export function ourEntitiesOf(schema: GraphQLSchema, type: GraphQLNamedType): string[] {
  const types = isAbstractType(type) ? schema.getPossibleTypes(type) : [type];
  return types.map(({ name }) => name).filter((name) => Object.hasOwn(ENTITIES, name));
}

/** For each of our entities, a fragment with the first of our keys that a subgraph has. */
export function keyFragments(
  graph: string,
  joins: ReadonlyMap<string, Join>,
): Map<string, SelectionNode> {
  const fragments = new Map<string, SelectionNode>();
  for (const [type, { keys }] of Object.entries(ENTITIES)) {
    const known = joins.get(type)?.keys.flatMap((key) => (key.graph === graph ? key.fields : []));
    const key = keys.map(fieldsOfKey).find((fields) => fields.every((f) => known?.includes(f)));
    if (!key) continue;
    const fields = ['__typename', ...key].map((field) => `${PREFIX}${field}: ${field}`);
    const [operation] = parse(`{ ... on ${type} { ${fields.join(' ')} } }`).definitions;
    const [fragment] = (operation as OperationDefinitionNode).selectionSet.selections;
    if (fragment) fragments.set(type, fragment);
  }
  return fragments;
}

/** Makes the function that adds the keys to a query for one subgraph. */
export function keyAdder(
  graph: string,
  schema: GraphQLSchema,
  joins: ReadonlyMap<string, Join>,
): (document: DocumentNode) => DocumentNode {
  const fragments = keyFragments(graph, joins);
  if (fragments.size === 0) return (document) => document;
  return (document) => {
    const types = new TypeInfo(schema);
    const visitor = visitWithTypeInfo(types, {
      [Kind.FIELD]: {
        leave(field) {
          const [type, { selectionSet }] = [getNamedType(types.getType()), field];
          // `_entities` gives back what it was asked about.
          if (!type || !selectionSet || field.name.value === '_entities') return undefined;
          const keys = ourEntitiesOf(schema, type).flatMap((name) => fragments.get(name) ?? []);
          if (keys.length === 0) return undefined;
          const selections = [...selectionSet.selections, ...keys];
          return { ...field, selectionSet: { ...selectionSet, selections } };
        },
      },
    });
    return visit(document, visitor);
  };
}

/** Whether a key of one of our entities names something that is public. */
export async function isPublicKey(type: string, key: Data, context: Context): Promise<boolean> {
  const found = await ENTITIES[type]?.resolve(key, context);
  return found !== undefined && !('deleted' in found && found.deleted === true);
}

function isPublic(reference: Data, context: Context): Promise<boolean> {
  const key = Object.entries(reference)
    .filter(([name]) => name.startsWith(PREFIX))
    .map(([name, value]): [string, unknown] => [name.slice(PREFIX.length), value]);
  return isPublicKey(String(reference[TYPE]), Object.fromEntries(key), context);
}

/** Changes `data`: a reference to nothing public becomes null, or the error if the store fails. */
export async function dropUnknownReferences(
  data: unknown,
  context: Context,
  present: (error: unknown) => Error,
): Promise<void> {
  const checks: Promise<unknown>[] = [];
  const walk = (parent: unknown): void => {
    if (typeof parent !== 'object' || parent === null) return;
    const replace = (name: string, value: unknown): unknown => ((parent as Data)[name] = value);
    for (const [name, value] of Object.entries(parent as Data)) {
      if (typeof value !== 'object' || value === null) continue;
      if (TYPE in value) {
        checks.push(
          isPublic(value as Data, context).then(
            (isFound) => isFound || replace(name, null),
            (error: unknown) => replace(name, present(error)),
          ),
        );
      }
      walk(value);
    }
  };
  walk(data);
  await Promise.all(checks);
}
