import 'reflect-metadata';
import { Field, ID, InputType, registerEnumType } from 'type-graphql';

export const MAX_IDENTIFIERS = 1000;

export const DeletedFilter = { EXCLUDE: 'EXCLUDE', INCLUDE: 'INCLUDE', ONLY: 'ONLY' } as const;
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

@InputType({ description: 'Conditions on records. Every one that is given must hold.' })
export class RecordFilter {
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
    description: `With one of these identifiers, bare or with their namespace: at most ${MAX_IDENTIFIERS}.`,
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

  @Field(() => DeletedFilter, {
    nullable: true,
    defaultValue: DeletedFilter.EXCLUDE,
    description: 'Whether to list deleted records.',
  })
  deleted?: keyof typeof DeletedFilter | null;
}
