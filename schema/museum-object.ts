import 'reflect-metadata';
import { Field, ObjectType } from 'type-graphql';
import { Agent, DateText, Identifier, Term, Text } from './description.js';

@ObjectType({
  description: 'Something that happened to an object: its making, finding, use or acquisition.',
  simpleResolvers: true,
})
class ObjectEvent {
  @Field(() => [Term], { description: 'What sort of event it was, such as `Production`.' })
  types!: Term[];

  @Field(() => [Text], { description: "The event's own names, such as an exhibition's title." })
  names!: Text[];

  @Field(() => [Agent], { description: 'Who took part, with their roles.' })
  actors!: Agent[];

  @Field(() => [DateText], { description: 'When it happened.' })
  dates!: DateText[];

  @Field(() => [Term], { description: 'Where it happened.' })
  places!: Term[];

  @Field(() => [Term], { description: 'The materials and techniques used in it.' })
  materials!: Term[];

  @Field(() => [Term], { description: 'The cultures that it belongs to.' })
  cultures!: Term[];

  @Field(() => [Term], { description: 'Named periods, such as `Bronze Age`.' })
  periods!: Term[];
}

@ObjectType({
  description: 'One measurement of an object, as a statement, as parts or both.',
  simpleResolvers: true,
})
class Measurement {
  @Field(() => String, {
    nullable: true,
    description: 'The statement as displayed, such as `24 × 30 cm`.',
  })
  display?: string;

  @Field(() => String, { nullable: true, description: 'What was measured, such as `height`.' })
  type?: string;

  @Field(() => String, {
    nullable: true,
    description: 'The number as written, which may have a decimal comma.',
  })
  value?: string;

  @Field(() => String, { nullable: true, description: 'The unit, such as `cm`.' })
  unit?: string;

  @Field(() => String, {
    nullable: true,
    description: 'The part that was measured, such as `frame`.',
  })
  extent?: string;
}

@ObjectType({
  description:
    "What LIDO says beyond the common description. Object types are the record's `types`.",
  simpleResolvers: true,
})
export class MuseumObject {
  @Field(() => [Identifier], {
    description: "Identifiers of the record in the museum's own system.",
  })
  recordIds!: Identifier[];

  @Field(() => [Identifier], {
    description: 'The numbers that the holding institution gave the object.',
  })
  inventoryNumbers!: Identifier[];

  @Field(() => [Term], { description: 'Categories, such as a collection or a style.' })
  classifications!: Term[];

  @Field(() => [ObjectEvent], { description: "The object's history." })
  events!: ObjectEvent[];

  @Field(() => [Term], { description: 'What it is made of, and by which techniques.' })
  materials!: Term[];

  @Field(() => [Measurement], { description: 'Its dimensions and weight.' })
  measurements!: Measurement[];

  @Field(() => [Text], { description: 'Signatures, marks and other writing on it.' })
  inscriptions!: Text[];

  @Field(() => [Agent], { description: 'The institutions that hold it.' })
  repositories!: Agent[];

  @Field(() => [String], {
    description: 'Rights in the description, as written. They never open a medium.',
  })
  metadataRights!: string[];

  @Field(() => [String], {
    description: 'Rights in the physical object, as written. They never open a medium.',
  })
  objectRights!: string[];
}
