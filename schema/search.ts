import 'reflect-metadata';
import { Field, ObjectType, registerEnumType } from 'type-graphql';

export const RecordSort = {
  RELEVANCE: 'relevance',
  TITLE: 'title',
  TITLE_DESC: 'title-desc',
  YEAR: 'year',
  YEAR_DESC: 'year-desc',
  DATESTAMP: 'datestamp',
  DATESTAMP_DESC: 'datestamp-desc',
} as const;
registerEnumType(RecordSort, {
  name: 'RecordSort',
  description: 'The order of a list. Records with no title or no year come last.',
  valuesConfig: {
    RELEVANCE: { description: 'The best match for `text` first. With no text, as with no sort.' },
    TITLE: { description: 'By first title, A to Z, blind to case and accents.' },
    TITLE_DESC: { description: 'By first title, Z to A.' },
    YEAR: { description: 'The earliest year first.' },
    YEAR_DESC: { description: 'The latest year first.' },
    DATESTAMP: { description: 'What changed here longest ago first.' },
    DATESTAMP_DESC: { description: 'What changed here most recently first.' },
  },
});

const SnippetField = {
  TITLE: 'title',
  CREATOR: 'creator',
  SUBJECT: 'subject',
  ABSTRACT: 'abstract',
  IDENTIFIER: 'identifier',
  CONTRIBUTOR: 'contributor',
  PUBLISHER: 'publisher',
  PLACE: 'place',
  TYPE: 'type',
} as const;
registerEnumType(SnippetField, {
  name: 'SnippetField',
  description: 'Where a search found its words.',
  valuesConfig: {
    TITLE: { description: 'In one of the titles.' },
    CREATOR: { description: "In a creator's name." },
    SUBJECT: { description: 'In a subject.' },
    ABSTRACT: { description: 'In an abstract.' },
    IDENTIFIER: { description: "In an identifier, the partner's own included." },
    CONTRIBUTOR: { description: "In a contributor's name." },
    PUBLISHER: { description: 'In the name of a publisher or of the holding institution.' },
    PLACE: { description: 'In the name of a place.' },
    TYPE: { description: 'In one of its types.' },
  },
});

@ObjectType({ description: 'A stretch of a snippet.', simpleResolvers: true })
class SnippetPart {
  @Field(() => String, { description: 'Plain text, never markup: escape it to show it as HTML.' })
  text!: string;

  @Field(() => Boolean, { description: 'Whether this is what was searched for.' })
  highlighted!: boolean;
}

@ObjectType({ description: 'A passage that shows why a record was found.', simpleResolvers: true })
export class Snippet {
  @Field(() => SnippetField, { description: 'The field that it is from.' })
  field!: string;

  @Field(() => [SnippetPart], { description: 'The passage in order, with … where it was cut.' })
  parts!: SnippetPart[];
}

@ObjectType({
  description: 'What the store behind this service can do. The rest is an `UNSUPPORTED` error.',
  simpleResolvers: true,
})
export class SearchAbilities {
  @Field(() => Boolean, { description: 'Whether `filter.text` works.' })
  text!: boolean;

  @Field(() => Boolean, { description: 'Whether a word may end in `*`.' })
  prefixes!: boolean;

  @Field(() => Boolean, {
    description: 'Whether words are found inside Chinese, Thai and the like.',
  })
  unspacedScripts!: boolean;

  @Field(() => Boolean, { description: 'Whether hits have `snippets`.' })
  snippets!: boolean;

  @Field(() => Boolean, {
    description: 'Whether `facet`, `counts`, `completeness` and the filters by facet work.',
  })
  facets!: boolean;

  @Field(() => Boolean, { description: 'Whether `sort` works.' })
  sorting!: boolean;
}
