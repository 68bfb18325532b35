import 'reflect-metadata';
import { Field, ObjectType } from 'type-graphql';
import { Text } from './description.js';

@ObjectType({
  description: 'A box, folder or other housing of archival material.',
  simpleResolvers: true,
})
class Container {
  @Field(() => String, { nullable: true, description: 'Such as `box` or `folder`.' })
  type?: string;

  @Field(() => String, { description: 'Its number or label.' })
  value!: string;
}

@ObjectType({
  description: 'What EAD says of a finding aid or a component, beyond the common description.',
  simpleResolvers: true,
})
export class ArchivalUnit {
  @Field(() => String, {
    nullable: true,
    description: 'Its level of description, such as `fonds`, `series`, `file` or `item`.',
  })
  level?: string;

  @Field(() => [String], { description: 'Reference codes (`unitid`).' })
  unitIds!: string[];

  @Field(() => [Container], { description: 'What the material is housed in.' })
  containers!: Container[];

  @Field(() => [Text], {
    description: 'The biography or administrative history of its creator (`bioghist`).',
  })
  history!: Text[];

  @Field(() => [Text], { description: 'How the material is ordered.' })
  arrangement!: Text[];

  @Field(() => [Text], {
    description: 'Conditions for consulting the material (`accessrestrict`).',
  })
  accessRestrictions!: Text[];

  @Field(() => [Text], { description: 'Where it is kept (`physloc`).' })
  locations!: Text[];
}
