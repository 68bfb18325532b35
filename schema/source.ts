import 'reflect-metadata';
import { Field, ObjectType } from 'type-graphql';

@ObjectType({ description: 'A partner whose records are gathered here.', simpleResolvers: true })
export class Source {
  @Field(() => String, {
    description: 'The name that the operator gave it. `filter.source` takes it.',
  })
  name!: string;
}
