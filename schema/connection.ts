import 'reflect-metadata';
import { ArgsType, Field, Int, ObjectType } from 'type-graphql';
import type { SearchFilter } from '../search/query.js';
import { Record } from './record.js';
import { Snippet } from './search.js';

export const MAX_PAGE_SIZE = 500;
export const DEFAULT_PAGE_SIZE = 20;

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    nullable: true,
    defaultValue: DEFAULT_PAGE_SIZE,
    description: `How many records to give, from 0 to ${MAX_PAGE_SIZE}.`,
  })
  first?: number | null;

  @Field(() => String, {
    nullable: true,
    description: 'The `endCursor` of the previous page of the same list.',
  })
  after?: string | null;
}

@ObjectType({ description: 'Where a page stands in its list.', simpleResolvers: true })
class PageInfo {
  @Field(() => Boolean, { description: 'Whether more follow. If so, pass `endCursor` as `after`.' })
  hasNextPage!: boolean;

  @Field(() => Boolean, { description: 'Whether this page was asked for with `after`.' })
  hasPreviousPage!: boolean;

  @Field(() => String, {
    nullable: true,
    description: 'The cursor of the first item. Null for an empty page.',
  })
  startCursor?: string;

  @Field(() => String, {
    nullable: true,
    description: 'The cursor of the last item. Null for an empty page.',
  })
  endCursor?: string;
}

@ObjectType({ description: 'A record and its place in a list.', simpleResolvers: true })
class RecordEdge {
  @Field(() => String, {
    description: 'Pass it as `after` for the records that follow. It does not expire.',
  })
  cursor!: string;

  @Field(() => Record, { description: 'The record at this place.' })
  node!: Record;

  @Field(() => [Snippet], {
    description: 'Where `filter.text` was found: one passage for each field that has it.',
    complexity: 200,
  })
  snippets!: () => Snippet[];
}

/** Its fields are resolved one by one, so that a count reads no page and a page makes no count. */
@ObjectType({
  description: 'One page of a list of records (a Relay connection).',
  simpleResolvers: true,
})
export class RecordConnection {
  /** What `facet` counts. */
  filter!: SearchFilter;

  @Field(() => [Record], { description: 'The records of this page.' })
  nodes!: () => Promise<Record[]>;

  @Field(() => [RecordEdge], { description: 'The same records, each with its cursor.' })
  edges!: () => Promise<RecordEdge[]>;

  @Field(() => PageInfo, { description: 'How to ask for the next page.' })
  pageInfo!: () => Promise<PageInfo>;

  @Field(() => Int, {
    description: 'How many records the whole list has. It is counted only when asked for.',
  })
  totalCount!: () => Promise<number>;
}
