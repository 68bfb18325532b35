import 'reflect-metadata';
import { Field, ObjectType } from 'type-graphql';

@ObjectType({
  description: 'One value of a field of a study, in one language.',
  simpleResolvers: true,
})
export class StudyItem {
  @Field(() => String, {
    nullable: true,
    description: 'The value. Real items often have only their other fields, so it can be null.',
  })
  value?: string;

  @Field(() => String, {
    nullable: true,
    description: "The partner's own language tag, such as `en` or `ger`. Null if it gave none.",
  })
  language?: string;
}

@ObjectType({ description: 'An identifier of a study.', simpleResolvers: true })
export class StudyIdentifier extends StudyItem {
  @Field(() => String, {
    nullable: true,
    description: 'Who issued it, or its scheme, such as `DOI`.',
  })
  agency?: string;
}

@ObjectType({
  description: 'A person or body responsible for a study; `value` is the name.',
  simpleResolvers: true,
})
export class StudyInvestigator extends StudyItem {
  @Field(() => String, { nullable: true, description: 'Their affiliation.' })
  organization?: string;

  @Field(() => String, {
    nullable: true,
    description: 'The text of a link about them, often an ORCID.',
  })
  externalLink?: string;

  @Field(() => String, { nullable: true, description: 'What that link is for, such as `PID`.' })
  externalLinkRole?: string;

  @Field(() => String, { nullable: true, description: 'The title of that link, such as `ORCID`.' })
  externalLinkTitle?: string;

  @Field(() => String, { nullable: true, description: 'The address of that link.' })
  externalLinkUri?: string;
}

@ObjectType({ description: 'The name of an organisation or a country.', simpleResolvers: true })
export class StudyName extends StudyItem {
  @Field(() => String, { nullable: true, description: 'The short form of the name.' })
  abbreviation?: string;
}

@ObjectType({ description: 'An organisation that hands out the data.', simpleResolvers: true })
export class StudyDistributor extends StudyName {
  @Field(() => String, { nullable: true, description: 'Its web address.' })
  uri?: string;
}

@ObjectType({ description: 'An organisation that paid for a study.', simpleResolvers: true })
export class StudyFunder extends StudyName {
  @Field(() => String, { nullable: true, description: 'Its part in the funding.' })
  role?: string;
}

@ObjectType({ description: 'A web address, which is in `value`.', simpleResolvers: true })
export class StudyUri extends StudyItem {
  @Field(() => String, {
    nullable: true,
    description: 'The archive or place that holds what it points to.',
  })
  location?: string;

  @Field(() => String, { nullable: true, description: 'The text of the link.' })
  description?: string;
}

@ObjectType({
  description: 'When a study was produced; `value` is a year or a full date.',
  simpleResolvers: true,
})
export class StudyPublicationYear extends StudyItem {
  @Field(() => String, { nullable: true, description: 'When it was released for use.' })
  distributionDate?: string;
}

@ObjectType({ description: 'A date; `value` is its machine-readable form.', simpleResolvers: true })
export class StudyDate extends StudyItem {
  @Field(() => String, { nullable: true, description: 'The date as displayed.' })
  description?: string;
}

@ObjectType({
  description: 'One end of a period of data collection, or a single date.',
  simpleResolvers: true,
})
export class StudyCollectionDate extends StudyDate {
  @Field(() => String, { nullable: true, description: '`start`, `end` or `single`.' })
  event?: string;
}

@ObjectType({
  description: 'A concept from a vocabulary; `value` is its code, and often absent.',
  simpleResolvers: true,
})
export class StudyTerm extends StudyItem {
  @Field(() => String, { nullable: true, description: 'Its label.' })
  description?: string;

  @Field(() => String, {
    nullable: true,
    description: 'The name of the vocabulary, such as `ELSST`.',
  })
  systemName?: string;

  @Field(() => String, { nullable: true, description: 'The address of the vocabulary.' })
  uri?: string;
}

@ObjectType({
  description: 'A population that a study covers or leaves out.',
  simpleResolvers: true,
})
export class StudyUniverse extends StudyItem {
  @Field(() => Boolean, {
    nullable: true,
    description: 'False if it was left out. Null if the partner does not say.',
  })
  included?: boolean;
}

@ObjectType({ description: 'A category of access, such as `openAccess`.', simpleResolvers: true })
export class StudyAccessDescription extends StudyItem {
  @Field(() => String, {
    nullable: true,
    description: 'The vocabulary that the category comes from.',
  })
  elementVersion?: string;
}

@ObjectType({
  description: 'A questionnaire or other instrument; `value` is its identifier.',
  simpleResolvers: true,
})
export class StudyInstrument extends StudyItem {
  @Field(() => String, { nullable: true, description: 'Its name.' })
  instrumentName?: string;
}

@ObjectType({
  description: 'A publication about a study; `value` is its title.',
  simpleResolvers: true,
})
export class StudyPublication extends StudyItem {
  @Field(() => String, { nullable: true, description: 'Its citation, in full.' })
  description?: string;

  @Field(() => String, { nullable: true, description: 'When it was published.' })
  distributionDate?: string;

  @Field(() => String, { nullable: true, description: 'Its web address.' })
  uri?: string;

  @Field(() => String, { nullable: true, description: 'Its identifier, such as a DOI.' })
  identifier?: string;

  @Field(() => String, {
    nullable: true,
    description: 'The scheme of that identifier, such as `DOI` or `ISBN`.',
  })
  identifierAgency?: string;
}

@ObjectType({
  description: 'A series of studies; `value` is its identifier.',
  simpleResolvers: true,
})
export class StudyGroup extends StudyItem {
  @Field(() => String, { nullable: true, description: 'The name of the series.' })
  name?: string;

  @Field(() => String, { nullable: true, description: 'What the series is about.' })
  description?: string;

  @Field(() => String, { nullable: true, description: 'Its web address.' })
  uri?: string;
}

@ObjectType({ description: 'A grant; `value` is its number.', simpleResolvers: true })
export class StudyGrant extends StudyItem {
  @Field(() => String, { nullable: true, description: 'Who gave it.' })
  agency?: string;

  @Field(() => String, { nullable: true, description: 'Its part in the funding.' })
  role?: string;
}
