import {
  isTypeDefinitionNode,
  isTypeExtensionNode,
  Kind,
  visit,
  type DocumentNode,
  type TypeNode,
} from 'graphql';
import { spellingsOf, type HasDirectives } from './sdl.js';

/** Federation leaves these to the gateway. Ours knows no users, so it cannot enforce them. */
const DIRECTIVES = ['authenticated', 'requiresScopes', 'policy'];

const nameOf = (type: TypeNode): string =>
  type.kind === Kind.NAMED_TYPE ? type.name.value : nameOf(type.type);

/** The fields that expect the gateway to authorise, such as `Record.price (@authenticated)`. */
export function unenforcedFields(document: DocumentNode): string[] {
  const types = document.definitions.filter(
    (node) => isTypeDefinitionNode(node) || isTypeExtensionNode(node),
  );
  return DIRECTIVES.flatMap((directive) => {
    const spellings = spellingsOf(document, directive);
    const isMarked = ({ directives = [] }: HasDirectives): boolean =>
      directives.some(({ name }) => spellings.includes(name.value));
    // On a type, the directive covers its fields and those that return it.
    const marked = new Set(types.filter(isMarked).map(({ name }) => name.value));
    return types.flatMap((type) =>
      ('fields' in type ? (type.fields ?? []) : [])
        .filter(
          (field) =>
            isMarked(field) || marked.has(type.name.value) || marked.has(nameOf(field.type)),
        )
        .map((field) => `${type.name.value}.${field.name.value} (@${directive})`),
    );
  });
}

/** Composition would hold a subgraph to rules about directives that have no effect here. */
export function withoutAuthorisation(document: DocumentNode): DocumentNode {
  const spellings = DIRECTIVES.flatMap((directive) => spellingsOf(document, directive));
  return visit(document, {
    Directive: ({ name }) => (spellings.includes(name.value) ? null : undefined),
  });
}
