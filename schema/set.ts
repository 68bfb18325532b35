import 'reflect-metadata';
import { Field, ObjectType } from 'type-graphql';

@ObjectType({
  description: 'A named group of records: an OAI-PMH set. A record can be in several.',
  simpleResolvers: true,
})
export class RecordSet {
  @Field(() => String, {
    description: 'Its setSpec, such as `language:en`. A colon separates it from its parent set.',
  })
  spec!: string;

  @Field(() => String, { description: 'A short name for people.' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'What its records have in common.' })
  description?: string;
}
