import { Kind, visit, type DocumentNode, type FieldDefinitionNode } from 'graphql';
import { isExternal, isObject, type HasDirectives } from './sdl.js';

/**
 * The fields that were added to an entity after the first release. A working subgraph may have a
 * field of the same name already, so ours gives way to it. List every new field of an entity here.
 */
const YIELDING_FIELDS: ReadonlySet<string> = new Set([
  'Record.dataProvider',
  'Record.landingPage',
  'Record.resourceType',
  'Record.siblings',
  'Record.thumbnail',
  'Record.year',
  'Source.homepage',
  'Source.label',
]);

const coordinate = (type: string, { name }: FieldDefinitionNode): string => `${type}.${name.value}`;

/** Which of those fields a subgraph answers itself, such as `Record.year`. */
export function fieldsTakenOver({ definitions }: DocumentNode): string[] {
  const isOwn = (node: HasDirectives): boolean => !isExternal(node);
  return definitions
    .filter(isObject)
    .filter(isOwn)
    .flatMap(({ name, fields = [] }) =>
      fields.filter(isOwn).map((field) => coordinate(name.value, field)),
    )
    .filter((field) => YIELDING_FIELDS.has(field));
}

export function withoutFields(document: DocumentNode, unwanted: readonly string[]): DocumentNode {
  return visit(document, {
    ObjectTypeDefinition: (node) => ({
      ...node,
      fields: node.fields?.filter((each) => !unwanted.includes(coordinate(node.name.value, each))),
    }),
  });
}

/** Whether a query names one of these fields. It may mean another type's, which only costs time. */
export function asksForAny(query: DocumentNode, fields: readonly string[]): boolean {
  if (fields.length === 0) return false;
  let isAsked = false;
  visit(query, {
    [Kind.FIELD]({ name }) {
      isAsked ||= fields.some((field) => field.endsWith(`.${name.value}`));
    },
  });
  return isAsked;
}
