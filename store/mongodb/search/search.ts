import pLimit from 'p-limit';
import { needsSearch } from '../../../search/query.js';
import { SEARCH_LIMITS, tookTooLong, tooManyWaiting } from '../../search.js';
import type { SearchQuery, SearchResult } from '../../search.js';
import type { Connection } from '../connection.js';
import { CODE, hasCode } from '../errors.js';
import { countSelected, sourceNames } from '../selection.js';
import type { Session } from '../session.js';
import { groupsOf } from './groups.js';
import { match, type Scope } from './match.js';
import { sortedPage } from './order.js';
import { expand, wordsStartingWith } from './vocabulary.js';

const MOST_RUNNING = 8;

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

/** Runs a few searches at a time, so that they cannot take the connections that harvesters need. */
export class Searcher {
  private readonly limit = pLimit(MOST_RUNNING);

  constructor(private readonly connection: Connection) {}

  ask(query: SearchQuery): Promise<SearchResult> {
    return this.run(async (session, timeLeft) => {
      const scope = { session, timeLeft, sources: await sourceNames(session) };
      const text = query.filter.text && (await expand(session, query.filter.text, timeLeft()));
      const expanded = { ...query, filter: { ...query.filter, text } };
      return answer({ ...scope, hasTextIndex: true }, expanded).catch((error: unknown) => {
        // The index is not built yet, or an upgrade has just dropped it.
        if (!hasCode(error, CODE.indexNotFound, CODE.queryPlanKilled)) throw error;
        return answer({ ...scope, hasTextIndex: false }, expanded);
      });
    });
  }

  wordsStartingWith(starts: string[]): Promise<string[]> {
    return this.run((session, timeLeft) => wordsStartingWith(session, starts, timeLeft()));
  }

  private async run<Result>(
    work: (session: Session, timeLeft: () => number) => Promise<Result>,
  ): Promise<Result> {
    const { seconds, waiting } = SEARCH_LIMITS;
    const deadline = performance.now() + seconds * 1000;
    // Zero would mean no limit.
    const timeLeft = (): number => Math.max(Math.ceil(deadline - performance.now()), 1);
    if (this.limit.pendingCount >= waiting) throw tooManyWaiting(waiting);
    return this.limit(() =>
      this.connection.read((session) =>
        work(session, timeLeft).catch((error: unknown) => {
          throw hasCode(error, CODE.timeLimit) ? tookTooLong(seconds) : error;
        }),
      ),
    );
  }
}
