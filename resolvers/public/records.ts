import { Arg, Args, Ctx, ID, Query, Resolver } from 'type-graphql';
import type { Context } from '../../loaders/context.js';
import type { Sort } from '../../search/query.js';
import { PageArgs, RecordConnection } from '../../schema/connection.js';
import { RecordFilter } from '../../schema/record-filter.js';
import { Record } from '../../schema/record.js';
import { RecordSort } from '../../schema/search.js';
import { connection } from '../connection.js';
import { toFilter } from '../filter.js';
import { findRecord, findRecordBySource } from '../find.js';

/** A list may scan the whole store, however few of its records are asked for. */
const LIST_COST = 5000;

@Resolver()
export class RecordsResolver {
  @Query(() => Record, {
    nullable: true,
    description: 'One record, which may be a deleted one. Null if there is none.',
  })
  record(
    @Arg('identifier', () => ID, { description: 'Our identifier, bare or with its namespace.' })
    identifier: string,
    @Ctx() context: Context,
  ): Promise<Record | undefined> {
    return findRecord(identifier, context);
  }

  @Query(() => Record, {
    nullable: true,
    description: 'One record, as its partner knows it. Null if there is none.',
  })
  recordBySource(
    @Arg('sourceName', () => String, { description: 'The name of one of `sources`.' })
    sourceName: string,
    @Arg('sourceIdentifier', () => String, {
      description: 'The identifier that the partner gave it.',
    })
    sourceIdentifier: string,
    @Ctx() context: Context,
  ): Promise<Record | undefined> {
    return findRecordBySource(sourceName, sourceIdentifier, context);
  }

  @Query(() => RecordConnection, {
    description:
      'Records, a page at a time. Following the cursors gives each unchanged record exactly once.',
    complexity: LIST_COST,
  })
  async records(
    @Args(() => PageArgs) page: PageArgs,
    @Arg('filter', () => RecordFilter, {
      nullable: true,
      description: 'Which records. Without it, all live ones.',
    })
    input: RecordFilter | null | undefined,
    @Arg('sort', () => RecordSort, {
      nullable: true,
      description: "Without it: by relevance if there is a text, else in the store's own order.",
    })
    sort: Sort | null | undefined,
    @Ctx() context: Context,
  ): Promise<RecordConnection> {
    const filter = await toFilter(input, context);
    return connection(page, context.repository, {
      filter,
      page: (window) => context.search.page(filter, { ...window, sort: sort ?? undefined }),
      count: () => context.search.count(filter),
    });
  }
}
