import { Arg, Ctx, FieldResolver, Int, Query, Resolver, Root } from 'type-graphql';
import type { Context } from '../../loaders/context.js';
import { SheafError } from '../../model/errors.js';
import { compareText, groupBy } from '../../model/lists.js';
import { COUNTED_FIELDS, type Facet as FacetName } from '../../search/facets.js';
import { MAX_PAGE_SIZE, RecordConnection } from '../../schema/connection.js';
import {
  Facet,
  FacetCounts,
  GroupedCounts,
  MAX_GROUPS,
  SourceCompleteness,
} from '../../schema/facets.js';
import { RecordFilter } from '../../schema/record-filter.js';
import { SearchAbilities } from '../../schema/search.js';
import { groupKey } from '../facet-keys.js';
import { toFilter } from '../filter.js';
import { checkRange } from '../range.js';

const FACET_COST = 1000;
const SUGGESTION_COST = 30_000;
const ANALYSIS_COST = 30_000;
const DEFAULT_VALUES = 10;
const DEFAULT_GROUPS = 1000;

const FILTER = { nullable: true, description: 'Which records. Without it, all live ones.' };

@Resolver(() => RecordConnection)
export class SearchResolver {
  @Query(() => SearchAbilities, { description: 'Which kinds of search this service can answer.' })
  searchAbilities(@Ctx() { search }: Context): SearchAbilities {
    return search.abilities;
  }

  @FieldResolver(() => FacetCounts, {
    description: "The whole list's live records, counted by one facet. Use aliases for several.",
    complexity: FACET_COST,
  })
  async facet(
    @Root() { filter }: RecordConnection,
    @Arg('by', () => Facet, { description: 'What to count by.' }) by: FacetName,
    @Arg('first', () => Int, {
      nullable: true,
      defaultValue: DEFAULT_VALUES,
      description: `How many values to give, from 0 to ${MAX_PAGE_SIZE}.`,
    })
    first: number | null,
    @Ctx() context: Context,
  ): Promise<FacetCounts> {
    const limit = checkRange('first', first ?? DEFAULT_VALUES, 0, MAX_PAGE_SIZE);
    const { groups, total } = await context.search.groups(filter, { by: [by], limit });
    return {
      values: groups.map(({ values: [value = null], count }) =>
        Object.assign(groupKey(by, value, context), { count }),
      ),
      totalCount: total,
    };
  }

  @FieldResolver(() => String, {
    nullable: true,
    description:
      'When `filter.text` finds few records or none: the same text with its spelling corrected, if that finds more.',
    complexity: SUGGESTION_COST,
  })
  async suggestion(
    @Root() { filter, totalCount }: RecordConnection,
    @Ctx() { search }: Context,
  ): Promise<string | undefined> {
    return filter.text && search.suggestion(filter, await totalCount());
  }

  @Query(() => GroupedCounts, {
    description: 'Live records counted by one facet or two, such as per year per source.',
    complexity: ANALYSIS_COST,
  })
  async counts(
    @Arg('by', () => [Facet], { description: 'One facet, or two different ones.' })
    by: FacetName[],
    @Arg('filter', () => RecordFilter, FILTER) input: RecordFilter | null | undefined,
    @Arg('limit', () => Int, {
      nullable: true,
      defaultValue: DEFAULT_GROUPS,
      description: `How many groups to give, from 0 to ${MAX_GROUPS}.`,
    })
    limit: number | null,
    @Ctx() context: Context,
  ): Promise<GroupedCounts> {
    const [row, column] = by;
    if (row === undefined || row === column || by.length > 2) {
      throw new SheafError('BAD_INPUT', '`by` must have one facet, or two different ones.');
    }
    const { groups, total } = await context.search.groups(await toFilter(input, context), {
      by: column === undefined ? [row] : [row, column],
      limit: checkRange('limit', limit ?? DEFAULT_GROUPS, 0, MAX_GROUPS),
    });
    return {
      groups: groups.map(({ values, count }) => ({
        keys: by.map((facet, at) => groupKey(facet, values[at] ?? null, context)),
        count,
      })),
      totalCount: total,
    };
  }

  @Query(() => [SourceCompleteness], {
    description: 'For each source, by name, how many of its live records have each field.',
    complexity: ANALYSIS_COST,
  })
  async completeness(
    @Arg('filter', () => RecordFilter, FILTER) input: RecordFilter | null | undefined,
    @Ctx() context: Context,
  ): Promise<SourceCompleteness[]> {
    const filter = await toFilter(input, context);
    const [sources, filled] = await Promise.all([
      context.search.groups(filter, { by: ['source'] }),
      context.search.groups(filter, { by: ['source', 'field'] }),
    ]);
    const bySource = groupBy(filled.groups, ({ values }) => values[0]);
    return sources.groups
      .map(({ values: [name], count: recordCount }) => ({
        source: { name: name ?? '' },
        recordCount,
        fields: COUNTED_FIELDS.map((field) => {
          const count = bySource.get(name)?.find(({ values }) => values[1] === field)?.count ?? 0;
          return { field, count, share: count / recordCount };
        }),
      }))
      .sort((a, b) => compareText(a.source.name, b.source.name));
  }
}
