import {
  Kind,
  OperationTypeNode,
  valueFromASTUntyped,
  type ConstDirectiveNode,
  type DefinitionNode,
  type DocumentNode,
  type ObjectTypeDefinitionNode,
  type ObjectTypeExtensionNode,
} from 'graphql';

// Helpers for reading a schema's text, as parsed.

export type ObjectNode = ObjectTypeDefinitionNode | ObjectTypeExtensionNode;

export interface HasDirectives {
  readonly directives?: readonly ConstDirectiveNode[];
}

/** Our own subgraph's name, which no remote one may take. */
export const OURS = 'sheaf';

export interface Subgraph {
  name: string;
  typeDefs: DocumentNode;
}

export const isObject = (node: DefinitionNode): node is ObjectNode =>
  node.kind === Kind.OBJECT_TYPE_DEFINITION || node.kind === Kind.OBJECT_TYPE_EXTENSION;

export const named = (node: HasDirectives, name: string): ConstDirectiveNode[] =>
  (node.directives ?? []).filter((each) => [name, `federation__${name}`].includes(each.name.value));

export const isExternal = (node: HasDirectives): boolean => named(node, 'external').length > 0;

export function argumentOf(directive: ConstDirectiveNode, name: string): unknown {
  const argument = directive.arguments?.find((each) => each.name.value === name);
  return argument && valueFromASTUntyped(argument.value);
}

/** The fields that a `@key` names. */
export const fieldsOfKey = (key: unknown): string[] =>
  typeof key === 'string' ? (key.match(/\w+/g) ?? []) : [];

const schemaNodes = ({
  definitions,
}: DocumentNode): Extract<DefinitionNode, { operationTypes?: unknown }>[] =>
  definitions.filter(
    (node) => node.kind === Kind.SCHEMA_DEFINITION || node.kind === Kind.SCHEMA_EXTENSION,
  );

/** The parts of `Query` or `Mutation`, to which a schema may give another name. */
export function rootParts(document: DocumentNode, operation: OperationTypeNode): ObjectNode[] {
  const declared = schemaNodes(document)
    .flatMap(({ operationTypes = [] }) => operationTypes)
    .find((each) => each.operation === operation);
  const usual = operation === OperationTypeNode.QUERY ? 'Query' : 'Mutation';
  const name = declared?.type.name.value ?? usual;
  return document.definitions.filter(isObject).filter((node) => node.name.value === name);
}

/** Every name that a Federation directive may have in a subgraph, since `@link` can rename it. */
export function spellingsOf(document: DocumentNode, directive: string): string[] {
  const spellings = [directive, `federation__${directive}`];
  for (const link of schemaNodes(document).flatMap((node) => named(node, 'link'))) {
    const prefix = argumentOf(link, 'as');
    if (typeof prefix === 'string') spellings.push(`${prefix}__${directive}`);
    for (const imported of [argumentOf(link, 'import')].flat()) {
      const { name, as } = (imported ?? {}) as { name?: unknown; as?: unknown };
      if (name === `@${directive}` && typeof as === 'string') spellings.push(as.slice(1));
    }
  }
  return spellings;
}
