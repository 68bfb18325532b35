import {
  NoSchemaIntrospectionCustomRule,
  specifiedRules,
  validate,
  type DocumentNode,
} from 'graphql';
import { publicSchema } from '../schemas.js';

/** Introspection is valid on our schema too, but must describe the whole graph. */
const RULES = [...specifiedRules, NoSchemaIntrospectionCustomRule];

const known = new WeakMap<DocumentNode, boolean>();

/** Whether a query asks for our own fields alone. */
export function isLocal(document: DocumentNode): boolean {
  const local =
    known.get(document) ??
    // This version of graphql-js finds no fault with an operation whose root type is missing.
    (document.definitions.every(
      (each) => !('operation' in each) || publicSchema().getRootType(each.operation),
    ) &&
      validate(publicSchema(), document, RULES, { maxErrors: 1 }).length === 0);
  known.set(document, local);
  return local;
}
