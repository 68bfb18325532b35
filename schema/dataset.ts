import 'reflect-metadata';
import { Field, ObjectType } from 'type-graphql';

@ObjectType({
  description: 'What DataCite says beyond the common description.',
  simpleResolvers: true,
})
export class Dataset {
  @Field(() => String, {
    nullable: true,
    description: "DataCite's general type, such as `Dataset` or `Software`.",
  })
  resourceTypeGeneral?: string;

  @Field(() => String, { nullable: true, description: 'The version of the resource.' })
  version?: string;
}
