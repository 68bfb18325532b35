import type { Document } from 'mongodb';
import { isDefined } from '../../../model/lists.js';
import type { Condition, SearchFilter } from '../../../search/query.js';
import { lookup, type RecordRow } from '../schema.js';
import { numbersOf, select, type Selection } from '../selection.js';
import type { Session } from '../session.js';
import { candidateWords, matchesText } from './words.js';

const PARENTS_AT_ONCE = 10_000;

/** One search. `timeLeft` is in milliseconds. */
export interface Scope {
  session: Session;
  sources: Map<number, string>;
  timeLeft: () => number;
  hasTextIndex: boolean;
}

export type Matched = Pick<Selection, 'match'> & Partial<Pick<Selection, 'hint'>>;

/** This record, and all below it that have components. */
async function parentsWithin({ session, timeLeft }: Scope, id: string): Promise<string[]> {
  const parents = new Set<string>();
  const waiting = [lookup(id)];
  while (waiting.length > 0) {
    const filter = { parent: { $in: waiting.splice(0, PARENTS_AT_ONCE) } };
    const options = { projection: { id: 1, parent: 1 }, hint: 'parent', maxTimeMS: timeLeft() };
    const children = await session.fields<Required<RecordRow>>('records', filter, options);
    for (const { parent } of children) parents.add(parent);
    for (const child of children) if (!parents.has(child.id)) waiting.push(child.id);
  }
  return [...parents];
}

function meeting({ sources }: Scope, { facet, keys, not }: Condition): Document {
  const field = `search.facets.${facet}`;
  const ways =
    facet === 'source'
      ? [{ source: { $in: numbersOf(sources, keys) } }]
      : [
          ...[field, `${field}.key`].map((path) => ({ [path]: { $in: keys.filter(isDefined) } })),
          ...(keys.includes(null) ? [{ [field]: { $exists: false } }] : []),
        ];
  return { deleted: false, [not ? '$nor' : '$or']: ways };
}

export async function match(scope: Scope, filter: SearchFilter): Promise<Matched> {
  const { text, conditions = [], years, topLevel, parentId, withinId } = filter;
  const selection = await select(scope.session, filter);
  const $and = [selection.match, ...conditions.map((condition) => meeting(scope, condition))];
  if (years) {
    const reached = { $gte: years.from ?? -Infinity };
    $and.push({
      'search.year': { $lte: years.to ?? Infinity },
      $or: [{ 'search.year': reached }, { 'search.lastYear': reached }],
    });
  }
  if (topLevel !== undefined) $and.push({ parent: { $exists: !topLevel } });
  if (parentId !== undefined) $and.push({ parent: lookup(parentId) });
  if (withinId !== undefined) $and.push({ parent: { $in: await parentsWithin(scope, withinId) } });
  if (text) $and.push({ deleted: false, $expr: matchesText(text) });

  if (selection.hint === 'id') return { match: { $and }, hint: 'id' };
  if ((parentId ?? withinId) !== undefined) return { match: { $and }, hint: 'parent' };
  const $search = scope.hasTextIndex && text && candidateWords(text);
  // A query with `$text` takes no hint.
  return $search ? { match: { $and, $text: { $search } } } : { match: { $and }, hint: 'terms' };
}
