import {
  isTypeDefinitionNode,
  isTypeExtensionNode,
  OperationTypeNode,
  type DocumentNode,
} from 'graphql';
import { ENTITIES, SHAREABLE } from '../../../resolvers/entities.js';
import { publicSchema } from '../schemas.js';
import { argumentOf, fieldsOfKey, isExternal, isObject, named, rootParts } from './sdl.js';

/**
 * The private fields of the first release, which `/graphql` keeps for curators. The list is closed:
 * a subgraph may have a field of any later one's name already, and then the public gets that one.
 */
const PRIVATE_FIELDS: [OperationTypeNode, string, string[]][] = [
  [OperationTypeNode.QUERY, 'Query', ['admin']],
  [
    OperationTypeNode.MUTATION,
    'Mutation',
    [
      'discardQuarantine',
      'embargo',
      'harvestNow',
      'lift',
      'reprocess',
      'resolveQuarantine',
      'setRights',
      'takedown',
    ],
  ],
];

/** Which of them a subgraph has too, such as `Query.admin`. */
export function privateFieldsIn(document: DocumentNode): string[] {
  return PRIVATE_FIELDS.flatMap(([operation, type, names]) =>
    rootParts(document, operation)
      .flatMap(({ fields = [] }) => fields)
      .filter((field) => names.includes(field.name.value))
      .filter((field) => named(field, 'inaccessible').length === 0)
      .map(({ name }) => `${type}.${name.value}`),
  );
}

/** Whether a subgraph means our type: it gives one of our keys, or only our fields for `@requires`. */
function refersToOurs({ definitions }: DocumentNode, type: string): boolean {
  const parts = definitions.filter(isObject).filter(({ name }) => name.value === type);
  const keys = parts
    .flatMap((part) => named(part, 'key'))
    .map((key) => fieldsOfKey(argumentOf(key, 'fields')));
  const hasOurKey = ENTITIES[type]?.keys.some((ours) =>
    keys.some((theirs) => fieldsOfKey(ours).some((field) => theirs.includes(field))),
  );
  const isCopy =
    parts.length > 0 && parts.every((part) => isExternal(part) || part.fields?.every(isExternal));
  return hasOurKey === true || isCopy;
}

/** A subgraph's own types that have the name of one of ours. */
export function typesNamedAsOurs(document: DocumentNode): string[] {
  const names = document.definitions
    .filter((node) => isTypeDefinitionNode(node) || isTypeExtensionNode(node))
    .map(({ name }) => name.value);
  return [...new Set(names)].filter(
    (name) =>
      publicSchema().getType(name) &&
      !['Query', ...SHAREABLE].includes(name) &&
      !refersToOurs(document, name),
  );
}
