import 'reflect-metadata';
import { Field, Float, Int, ObjectType, registerEnumType } from 'type-graphql';
import { COUNTED_FIELDS } from '../search/facets.js';
import { enumName, membersOf } from './enum-members.js';
import { Source } from './source.js';

export const MAX_GROUPS = 10_000;

export const Facet = {
  SOURCE: 'source',
  SET: 'set',
  LANGUAGE: 'language',
  DESCRIPTION_LANGUAGE: 'descriptionLanguage',
  KIND: 'kind',
  SUBJECT: 'subject',
  CREATOR: 'creator',
  PUBLISHER: 'publisher',
  YEAR: 'year',
  RIGHTS: 'rights',
  ACCESS: 'access',
  TYPE: 'type',
  PLACE: 'place',
} as const;
registerEnumType(Facet, {
  name: 'Facet',
  description: 'What records can be counted by. `RecordFilter` has a field for each.',
  valuesConfig: {
    SOURCE: { description: "The source's name." },
    SET: { description: 'The spec of each set that has the record, parent sets included.' },
    LANGUAGE: { description: 'The language of the resource itself, as one code such as `de`.' },
    DESCRIPTION_LANGUAGE: { description: 'The languages of its titles and abstracts.' },
    KIND: { description: 'The name of a `RecordKind`.' },
    SUBJECT: { description: 'Each subject, whatever its letter case.' },
    CREATOR: { description: 'Each creator, whatever its letter case.' },
    PUBLISHER: { description: 'Each publisher or holding institution, whatever its letter case.' },
    YEAR: { description: 'When it was made or issued; for a range, the first year.' },
    RIGHTS: { description: 'The address of the statement that decided its access.' },
    ACCESS: { description: 'The name of an `Access`.' },
    TYPE: { description: 'Its `resourceType`, such as `JournalArticle`.' },
    PLACE: { description: 'Each place, whatever its letter case.' },
  },
});

export const RecordField = membersOf(COUNTED_FIELDS);
registerEnumType(RecordField, {
  name: 'RecordField',
  description: 'A field that a record may have or lack.',
  valuesConfig: Object.fromEntries(
    COUNTED_FIELDS.map((name) => [
      enumName(name),
      { description: `The record's \`${name}\`, as the public sees it.` },
    ]),
  ),
});

@ObjectType({ description: 'One value of a facet.', simpleResolvers: true })
export class GroupKey {
  @Field(() => String, {
    nullable: true,
    description: 'What to pass to the filter. Null for the records that have no value.',
  })
  value!: string | null;

  @Field(() => String, { description: 'An English name for it, such as `German` or `Unknown`.' })
  label!: string;
}

@ObjectType({ description: 'One value of a facet, with its count.', simpleResolvers: true })
class FacetValue extends GroupKey {
  @Field(() => Int, { description: 'How many live records of the list have it.' })
  count!: number;
}

@ObjectType({ description: 'The commonest values of a facet in a list.', simpleResolvers: true })
export class FacetCounts {
  @Field(() => [FacetValue], { description: 'The largest first. A record counts for each it has.' })
  values!: FacetValue[];

  @Field(() => Int, { description: 'How many values there are in all.' })
  totalCount!: number;
}

@ObjectType({ description: 'The records that share some values.', simpleResolvers: true })
class Group {
  @Field(() => [GroupKey], { description: 'One for each facet in `by`, in that order.' })
  keys!: GroupKey[];

  @Field(() => Int, { description: 'How many live records have them.' })
  count!: number;
}

@ObjectType({ description: 'Records counted by one facet or two.', simpleResolvers: true })
export class GroupedCounts {
  @Field(() => [Group], { description: 'The largest first. None is empty.' })
  groups!: Group[];

  @Field(() => Int, { description: 'How many groups there are, those past `limit` included.' })
  totalCount!: number;
}

@ObjectType({ description: 'How often one field is filled.', simpleResolvers: true })
class FieldCompleteness {
  @Field(() => RecordField, { description: 'The field that was counted.' })
  field!: string;

  @Field(() => Int, { description: 'How many records have it.' })
  count!: number;

  @Field(() => Float, { description: 'The same as a share, from 0 to 1.' })
  share!: number;
}

@ObjectType({ description: "How complete one source's records are.", simpleResolvers: true })
export class SourceCompleteness {
  @Field(() => Source, { description: 'The source that was counted.' })
  source!: Source;

  @Field(() => Int, { description: 'How many of its live records the filter selects.' })
  recordCount!: number;

  @Field(() => [FieldCompleteness], { description: 'Every field, the empty ones included.' })
  fields!: FieldCompleteness[];
}
