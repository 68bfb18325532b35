import { needsSearch } from '../../../model/search.js';
import { SEARCH_SECONDS, tookTooLong, type SearchQuery, type SearchResult } from '../../search.js';
import { CODE, hasCode } from '../errors.js';
import { countSelected, sourceNames } from '../selection.js';
import type { Session } from '../session.js';
import { groupsOf } from './groups.js';
import { match, type Scope } from './match.js';
import { sortedPage } from './order.js';

async function answer(
  scope: Scope,
  { filter, page, total, groups }: SearchQuery,
): Promise<SearchResult> {
  const { session, timeLeft } = scope;
  const matched = await match(scope, filter);
  const result: SearchResult = { groups: [] };
  if (page) result.page = await sortedPage(scope, matched, page, filter.text);
  if (total) {
    result.total = needsSearch(filter)
      ? await session.count('records', matched.match, { hint: matched.hint, maxTimeMS: timeLeft() })
      : await countSelected(session, filter, timeLeft());
  }
  for (const query of groups) result.groups.push(await groupsOf(scope, matched, query));
  return result;
}

export async function search(session: Session, query: SearchQuery): Promise<SearchResult> {
  const deadline = performance.now() + SEARCH_SECONDS * 1000;
  // Zero would mean no limit.
  const timeLeft = (): number => Math.max(Math.ceil(deadline - performance.now()), 1);
  try {
    return await answer({ session, timeLeft, sources: await sourceNames(session) }, query);
  } catch (error) {
    throw hasCode(error, CODE.timeLimit) ? tookTooLong(SEARCH_SECONDS) : error;
  }
}
