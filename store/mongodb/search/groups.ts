import type { Document } from 'mongodb';
import type { Facet } from '../../../search/facets.js';
import type { GroupQuery, Groups } from '../../search.js';
import { MOST_PAIRS, tooManyPairs } from '../../search.js';
import { termsOfSet } from '../../terms.js';
import { lookup } from '../schema.js';
import { hasOneOf, numbersOf } from '../selection.js';
import type { Matched, Scope } from './match.js';

/** An expression for a record's values of a facet. */
function valuesOf({ sources }: Scope, facet: Facet, sets: GroupQuery['sets'] = []): unknown {
  if (facet === 'source') {
    const at = { $indexOfArray: [[...sources.keys()], '$source'] };
    return [{ $arrayElemAt: [{ $literal: [...sources.values()] }, at] }];
  }
  if (facet !== 'set') return `$search.facets.${facet}`;
  const memberships = sets.map(({ spec, selection }) => {
    const isMember =
      selection.by === 'identifiers'
        ? { $in: ['$id', { $literal: selection.ids.map(lookup) }] }
        : hasOneOf(termsOfSet(selection, (names) => numbersOf(sources, names)) ?? []);
    return { $cond: [isMember, { $literal: [spec] }, []] };
  });
  return { $concatArrays: [[], ...memberships] };
}

type Counted = Record<'row' | 'column', string | null> & Record<'count' | 'total', number>;

export async function groupsOf(
  scope: Scope,
  { match, hint }: Matched,
  query: GroupQuery,
): Promise<Groups> {
  const axes = query.by.map((facet, at) => ({ facet, axis: at === 0 ? 'row' : 'column' }) as const);
  const each = (value: (axis: string, facet: Facet) => unknown): Document =>
    Object.fromEntries(axes.map(({ axis, facet }) => [axis, value(axis, facet)]));
  // A value is spelt the same in all its pairs.
  const spellings = axes.map(({ axis }) => ({
    $setWindowFields: { partitionBy: `$_id.${axis}`, output: { [axis]: { $min: `$${axis}` } } },
  }));
  const order = axes.flatMap(({ axis }): [string, 1][] => [
    [`unknown.${axis}`, 1],
    [axis, 1],
  ]);
  const stages = [
    { $match: match },
    { $match: { deleted: false } },
    { $project: each((_, facet) => valuesOf(scope, facet, query.sets)) },
    ...axes.map(({ axis }) => ({
      $unwind: { path: `$${axis}`, preserveNullAndEmptyArrays: true },
    })),
    {
      $group: {
        _id: each((axis) => ({ $ifNull: [`$${axis}.key`, `$${axis}`, null] })),
        count: { $sum: 1 },
        ...each((axis) => ({ $min: { $ifNull: [`$${axis}.name`, `$${axis}.key`, `$${axis}`] } })),
      },
    },
    ...(axes.length > 1 ? spellings : []),
    { $setWindowFields: { output: { total: { $count: {} } } } },
    { $set: { unknown: each((axis) => ({ $eq: [`$${axis}`, null] })) } },
    { $sort: { count: -1, ...Object.fromEntries(order) } },
    // One at least, to learn the total.
    { $limit: Math.max(query.limit ?? (axes.length > 1 ? MOST_PAIRS : 2 ** 31 - 1), 1) },
    { $unset: ['_id', 'unknown'] },
  ];
  const options = { hint, maxTimeMS: scope.timeLeft() };
  const rows = await scope.session.aggregate<Counted>('records', stages, options);
  const total = rows[0]?.total ?? 0;
  if (axes.length > 1 && total > MOST_PAIRS) throw tooManyPairs();
  const groups = rows
    .slice(0, query.limit)
    .map((row) => ({ values: axes.map(({ axis }) => row[axis]), count: row.count }));
  return { groups, total };
}
