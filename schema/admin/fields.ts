import 'reflect-metadata';
import { Field } from 'type-graphql';

type TypeOf = NonNullable<Parameters<typeof Field>[0]>;

export const required = (type: TypeOf, description: string): PropertyDecorator =>
  Field(type, { description });

export const optional = (type: TypeOf, description: string): PropertyDecorator =>
  Field(type, { description, nullable: true });
