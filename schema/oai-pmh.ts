import 'reflect-metadata';
import { GraphQLScalarType } from 'graphql';
import { ArgsType, Field, Int, ObjectType } from 'type-graphql';
import type { Bytes } from '../model/record.js';

const XmlBytes = new GraphQLScalarType({
  name: 'XmlBytes',
  description: 'XML elements in UTF-8. It stays a buffer, so it never crosses a network.',
});

@ObjectType({ description: 'The two times that a response needs.', simpleResolvers: true })
export class HarvestClock {
  @Field(() => String, { description: 'No record can still appear with an earlier datestamp.' })
  responseDate!: string;

  @Field(() => String, { description: 'The present, which is later while a commit is in flight.' })
  now!: string;
}

/** Flat, with plain properties only: a compiled operation then makes no call for a field. */
@ObjectType({ description: 'A record in one format, ready to be sent.', simpleResolvers: true })
export class HarvestItem {
  @Field(() => String, { description: 'Its identifier, as served.' })
  identifier!: string;

  @Field(() => String, { description: 'When its public output last changed (UTC).' })
  datestamp!: string;

  @Field(() => Boolean, { description: 'True also when it has only lost this format.' })
  deleted!: boolean;

  @Field(() => [String], { description: 'The sets that its header names.' })
  setSpecs!: string[];

  @Field(() => XmlBytes, { nullable: true, description: 'Its `metadata` and `about` elements.' })
  containers?: Bytes;

  @Field(() => [String], { nullable: true, description: 'The xs:ID values in them, if any.' })
  xmlIds?: string[];
}

@ObjectType({ description: 'One page of an OAI-PMH list.', simpleResolvers: true })
export class HarvestPage {
  @Field(() => [HarvestItem], { description: 'Empty only at the end of the list.' })
  items!: HarvestItem[];

  @Field(() => String, { nullable: true, description: 'The next `after`; null on the last page.' })
  next?: string;

  @Field(() => Int, {
    nullable: true,
    description: 'The size of the whole list. Only a first page that has a next one counts it.',
  })
  total?: number;
}

@ArgsType()
export class HarvestPageArguments {
  @Field(() => String, { description: 'The metadata prefix.' })
  prefix!: string;

  @Field(() => String, {
    nullable: true,
    description: 'A setSpec. An unknown one matches nothing.',
  })
  set?: string | null;

  @Field(() => String, { nullable: true, description: 'The earliest datestamp, inclusive.' })
  from?: string | null;

  @Field(() => String, { description: 'The latest datestamp, inclusive.' })
  until!: string;

  @Field(() => String, { nullable: true, description: 'The `next` of the page before.' })
  after?: string | null;

  @Field(() => Int, { description: 'The most items that the page may hold.' })
  limit!: number;

  @Field(() => Boolean, { description: 'False for headers only.' })
  renderings!: boolean;
}
