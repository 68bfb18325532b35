import {
  Kind,
  visit,
  type ConstDirectiveNode,
  type DefinitionNode,
  type DocumentNode,
  type FieldDefinitionNode,
  type ObjectTypeDefinitionNode,
  type ObjectTypeExtensionNode,
} from 'graphql';

type ObjectNode = ObjectTypeDefinitionNode | ObjectTypeExtensionNode;

export const isObject = (node: DefinitionNode): node is ObjectNode =>
  node.kind === Kind.OBJECT_TYPE_DEFINITION || node.kind === Kind.OBJECT_TYPE_EXTENSION;

export const named = (
  node: { directives?: readonly ConstDirectiveNode[] },
  name: string,
): ConstDirectiveNode[] =>
  (node.directives ?? []).filter((each) => [name, `federation__${name}`].includes(each.name.value));

/** Entities and root types: those whose fields can come from several services. */
export function meetingPoints({ definitions }: DocumentNode): string[] {
  const entities = definitions.filter(isObject).filter((node) => named(node, 'key').length > 0);
  return ['Query', 'Mutation', ...entities.map((node) => node.name.value)];
}

/** Key fields, and those that an interface of the type obliges it to have as they are. */
function fixedFields({ definitions }: DocumentNode, type: string): string[] {
  const parts = definitions.filter(isObject).filter((node) => node.name.value === type);
  const keys = parts
    .flatMap((node) => named(node, 'key'))
    .flatMap((key) => key.arguments ?? [])
    .flatMap(({ value }) => (value.kind === Kind.STRING ? value.value.split(/\W+/) : []));
  const interfaces = parts.flatMap((node) => node.interfaces ?? []).map(({ name }) => name.value);
  const inherited = definitions.flatMap((node) =>
    node.kind === Kind.INTERFACE_TYPE_DEFINITION && interfaces.includes(node.name.value)
      ? (node.fields ?? [])
      : [],
  );
  return [...keys, ...inherited.map(({ name }) => name.value)];
}

/**
 * Makes nullable what a subgraph adds to types that others have too. A null in a non-null field
 * spreads upwards, so otherwise one service's outage would wipe out the whole page of records.
 */
export function loosen(document: DocumentNode, sharedTypes: ReadonlySet<string>): DocumentNode {
  const loosenType = (node: ObjectNode): ObjectNode => {
    if (!sharedTypes.has(node.name.value)) return node;
    const fixed = fixedFields(document, node.name.value);
    const loosenField = (field: FieldDefinitionNode): FieldDefinitionNode => {
      const { type, name } = field;
      const isShared = named(field, 'external').length > 0 || named(field, 'shareable').length > 0;
      return type.kind !== Kind.NON_NULL_TYPE || isShared || fixed.includes(name.value)
        ? field
        : { ...field, type: type.type };
    };
    return { ...node, fields: node.fields?.map(loosenField) };
  };
  return visit(document, { ObjectTypeDefinition: loosenType, ObjectTypeExtension: loosenType });
}
