import 'reflect-metadata';
import { Field, ObjectType } from 'type-graphql';

@ObjectType({
  description: "One hop of a record's way here. What the partner left out is the empty string.",
  simpleResolvers: true,
})
export class OriginDescription {
  @Field(() => String, { description: 'The OAI-PMH endpoint that the record was taken from.' })
  baseUrl!: string;

  @Field(() => String, { description: "The record's identifier at that endpoint." })
  identifier!: string;

  @Field(() => String, { description: 'Its datestamp there: a day, or a time in UTC.' })
  datestamp!: string;

  @Field(() => String, { description: 'The XML namespace of the format that it was taken in.' })
  metadataNamespace!: string;

  @Field(() => String, { description: 'When this version was taken: a day, or a time in UTC.' })
  harvestDate!: string;

  @Field(() => Boolean, { description: 'Whether the metadata was changed after it was taken.' })
  altered!: boolean;
}
