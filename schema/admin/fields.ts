import 'reflect-metadata';
import { Field } from 'type-graphql';

type TypeOf = NonNullable<Parameters<typeof Field>[0]>;

export const required = (type: TypeOf, description: string): PropertyDecorator =>
  Field(type, { description });

export const optional = (type: TypeOf, description: string): PropertyDecorator =>
  Field(type, { description, nullable: true });

/** An enum's members from the model's words: `ill-formed` is `ILL_FORMED`. */
export function membersOf<Word extends string>(words: readonly Word[]): Record<string, Word> {
  return Object.fromEntries(words.map((word) => [word.toUpperCase().replaceAll('-', '_'), word]));
}
