import { Int, ObjectType } from 'type-graphql';
import { required } from './fields.js';

@ObjectType({ description: 'A draft that has been made public.', simpleResolvers: true })
export class PublishedSource {
  @required(() => String, 'Its name.')
  source!: string;

  @required(() => Int, 'Live records that it has sent, components and duplicates included.')
  records!: number;

  @required(() => [String], 'What the operator should still do.')
  warnings!: string[];
}
