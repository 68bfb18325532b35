import 'reflect-metadata';
import { Field, Int, ObjectType } from 'type-graphql';
import { Record } from './record.js';

@ObjectType('SheafSiblings', {
  description: "A component's place among the live components of its parent.",
  simpleResolvers: true,
})
export class Siblings {
  @Field(() => Int, { description: "Its place in its parent's `children`, counted from 1." })
  position!: number;

  @Field(() => Int, { description: 'How many components its parent has, itself included.' })
  totalCount!: number;

  @Field(() => Record, { nullable: true, description: 'The one before it. Null for the first.' })
  previous!: () => Promise<Record | undefined>;

  @Field(() => Record, { nullable: true, description: 'The one after it. Null for the last.' })
  next!: () => Promise<Record | undefined>;
}
