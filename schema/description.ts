import 'reflect-metadata';
import { Field, Int, ObjectType } from 'type-graphql';

@ObjectType({ description: 'A piece of text in one language.', simpleResolvers: true })
export class Text {
  @Field(() => String, { description: 'The text, as the partner wrote it.' })
  value!: string;

  @Field(() => String, {
    nullable: true,
    description: "The partner's own language tag, such as `en` or `ger`. Null if it gave none.",
  })
  language?: string;
}

@ObjectType({ description: 'One of the names of a resource.', simpleResolvers: true })
export class Title extends Text {
  @Field(() => String, {
    nullable: true,
    description: 'Such as `Subtitle` or `TranslatedTitle`. Null for a main title.',
  })
  type?: string;
}

@ObjectType({
  description: 'A person or an organisation; `value` is the name.',
  simpleResolvers: true,
})
export class Agent extends Text {
  @Field(() => String, {
    nullable: true,
    description: "What they did, in the partner's words, such as `Funder`.",
  })
  role?: string;

  @Field(() => String, {
    nullable: true,
    description: 'What weakens the attribution, such as `workshop of`. Show it with the name.',
  })
  qualifier?: string;

  @Field(() => String, {
    nullable: true,
    description: 'The organisation that a person belongs to.',
  })
  affiliation?: string;

  @Field(() => String, {
    nullable: true,
    description: 'Their entry in an authority file, such as ORCID or the GND.',
  })
  uri?: string;
}

@ObjectType({ description: 'A keyword or concept; `value` is its label.', simpleResolvers: true })
export class Term extends Text {
  @Field(() => String, {
    nullable: true,
    description: "The concept's own URI, which is the same in every language.",
  })
  uri?: string;

  @Field(() => String, {
    nullable: true,
    description: 'The vocabulary that it comes from, such as `ELSST` or `AAT`.',
  })
  scheme?: string;

  @Field(() => String, { nullable: true, description: 'The address of that vocabulary.' })
  schemeUri?: string;
}

@ObjectType({
  description: 'A date or period; `value` is as written, which may be prose.',
  simpleResolvers: true,
})
export class DateText extends Text {
  @Field(() => String, {
    nullable: true,
    description: 'What happened then, such as `Issued` or `Production`.',
  })
  type?: string;

  @Field(() => Int, {
    nullable: true,
    description: 'The first year, negative for BCE. Null when the text leaves it in doubt.',
  })
  fromYear?: number;

  @Field(() => Int, {
    nullable: true,
    description: 'The last year: equal to `fromYear` for one date, null if open or unknown.',
  })
  toYear?: number;
}

@ObjectType({
  description: 'An identifier that the partner gives, such as a DOI or a shelf mark.',
  simpleResolvers: true,
})
export class Identifier {
  @Field(() => String, { description: 'The identifier, as written.' })
  value!: string;

  @Field(() => String, { nullable: true, description: 'Its scheme or agency, such as `DOI`.' })
  type?: string;
}

@ObjectType({
  description: 'A web page about a resource. It is never a medium.',
  simpleResolvers: true,
})
export class Link {
  @Field(() => String, { description: 'The address of the page.' })
  url!: string;

  @Field(() => String, { nullable: true, description: "The partner's caption for the link." })
  label?: string;
}

@ObjectType({
  description: 'Another resource; `value` is its identifier or its title.',
  simpleResolvers: true,
})
export class Relation extends Text {
  @Field(() => String, {
    nullable: true,
    description: 'How this resource relates to it, such as `IsCitedBy`.',
  })
  type?: string;

  @Field(() => String, {
    nullable: true,
    description: 'The scheme of `value` when it is an identifier, such as `DOI`.',
  })
  identifierType?: string;
}
