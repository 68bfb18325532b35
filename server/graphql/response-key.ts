import type { FieldNode } from 'graphql';

/** The name that a field has in the answer: its alias, if it has one. */
export const responseKeyOf = ({ alias, name }: FieldNode): string => (alias ?? name).value;
