import 'reflect-metadata';
import { Field, ID, InputType, Int, registerEnumType } from 'type-graphql';
import { RecordField } from './facets.js';
import { RecordKind } from './record.js';
import { Access } from './rights.js';

export const MAX_LIST_LENGTH = 1000;

const DeletedFilter = { EXCLUDE: 'EXCLUDE', INCLUDE: 'INCLUDE', ONLY: 'ONLY' } as const;
registerEnumType(DeletedFilter, {
  name: 'DeletedFilter',
  description:
    'Whether a list has deleted records. A repository whose `deletedRecord` is `NO` shows none.',
  valuesConfig: {
    EXCLUDE: { description: 'Live records only.' },
    INCLUDE: { description: 'Live and deleted records, as a mirror needs them.' },
    ONLY: { description: 'Deleted records only.' },
  },
});

@InputType({
  description:
    'Conditions on records. Every one that is given must hold. In the lists that take it, null stands for "unknown".',
})
export class RecordFilter {
  @Field(() => String, {
    nullable: true,
    description:
      'Words to find in titles, names, subjects, abstracts, places, types and identifiers, in any of their forms and blind to case and accents. Takes "an exact phrase", a prefix*, OR, NOT, and a field such as creator:nightingale.',
  })
  text?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'In this set or one below it, such as `language:en`.',
  })
  set?: string | null;

  @Field(() => String, { nullable: true, description: 'From the source of this name.' })
  source?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'Served in the format with this prefix, such as `oai_ddi25`.',
  })
  format?: string | null;

  @Field(() => [ID], {
    nullable: true,
    description: `With one of these identifiers, bare or with their namespace: at most ${MAX_LIST_LENGTH}.`,
  })
  identifiers?: string[] | null;

  @Field(() => String, {
    nullable: true,
    description: 'With this datestamp or a later one: `2024-05-01` or `2024-05-01T12:00:00Z`.',
  })
  from?: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'With this datestamp or an earlier one. A day covers the whole of that day, in UTC.',
  })
  until?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: 'From one of these sources. Unlike `source`, it selects only live records.',
  })
  sources?: string[] | null;

  @Field(() => [String], {
    nullable: 'itemsAndList',
    description:
      'The resource itself is in one of these languages: `de`, `ger` and `German` are the same.',
  })
  language?: (string | null)[] | null;

  @Field(() => [String], {
    nullable: 'itemsAndList',
    description: 'A title or an abstract is in one of these languages.',
  })
  descriptionLanguage?: (string | null)[] | null;

  @Field(() => [RecordKind], { nullable: true, description: 'Of one of these kinds.' })
  kind?: string[] | null;

  @Field(() => [String], {
    nullable: 'itemsAndList',
    description: 'With one of these subjects, in any letter case.',
  })
  subject?: (string | null)[] | null;

  @Field(() => [String], {
    nullable: 'itemsAndList',
    description: 'With one of these creators, in any letter case.',
  })
  creator?: (string | null)[] | null;

  @Field(() => [String], {
    nullable: 'itemsAndList',
    description: 'With one of these publishers, in any letter case.',
  })
  publisher?: (string | null)[] | null;

  @Field(() => [String], {
    nullable: 'itemsAndList',
    description: 'With one of these places, in any letter case.',
  })
  place?: (string | null)[] | null;

  @Field(() => [String], {
    nullable: 'itemsAndList',
    description: 'Its `resourceType` is one of these, in any letter case.',
  })
  type?: (string | null)[] | null;

  @Field(() => [Int], {
    nullable: 'itemsAndList',
    description: 'Its `year` is one of these. Negative years are BCE.',
  })
  year?: (number | null)[] | null;

  @Field(() => Int, {
    nullable: true,
    description: 'Of this year or a later one. Any year of a range counts.',
  })
  yearFrom?: number | null;

  @Field(() => Int, {
    nullable: true,
    description: 'Of this year or an earlier one. Any year of a range counts.',
  })
  yearTo?: number | null;

  @Field(() => [String], {
    nullable: 'itemsAndList',
    description: 'Under one of these rights statements, by address.',
  })
  rights?: (string | null)[] | null;

  @Field(() => [Access], { nullable: true, description: 'With one of these levels of access.' })
  access?: string[] | null;

  @Field(() => [RecordField], { nullable: true, description: 'With every one of these fields.' })
  has?: string[] | null;

  @Field(() => [RecordField], { nullable: true, description: 'With none of these fields.' })
  lacks?: string[] | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'True leaves out the components of finding aids, and false gives only those.',
  })
  topLevel?: boolean | null;

  @Field(() => ID, {
    nullable: true,
    description: 'Components below this finding aid or series, at any depth.',
  })
  within?: string | null;

  @Field(() => DeletedFilter, {
    nullable: true,
    defaultValue: DeletedFilter.EXCLUDE,
    description: 'Whether to list deleted records.',
  })
  deleted?: keyof typeof DeletedFilter | null;
}
