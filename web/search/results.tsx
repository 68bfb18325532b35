import { useEffect, useRef, type ReactNode } from 'react';
import { useSite } from '../frame/site.js';
import { address } from '../state/address.js';
import { counted } from '../text/format.js';
import { Select } from '../ui/form.js';
import { Link } from '../ui/link.js';
import { Pager } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { hasFilters, refine, searchHref } from './criteria.js';
import { Hit } from './hit.js';
import type { Search } from './use-search.js';

export const RESULTS_ID = 'results';

export function Results({ search, children }: { search: Search; children: ReactNode }): ReactNode {
  const { filter, sorts, sort, query } = search;
  const here = address.use();
  const { prefixes } = useSite().searchAbilities;
  // While a search is on its way, the last one's answer only holds the page's height.
  const found = query.loading ? undefined : query.data?.records;
  const section = useRef<HTMLElement>(null);
  const shown = useRef(here);
  // After a new page, a suggestion or a removed filter, the keyboard goes on from the top of the hits.
  useEffect(() => {
    const { activeElement, body } = document;
    const isAdrift = activeElement === body || activeElement?.closest('.pager');
    if (shown.current !== here && isAdrift) section.current?.focus({ preventScroll: true });
    shown.current = here;
  }, [here]);
  const anew = <Link href={searchHref({})}>Start a new search</Link>;
  return (
    <section
      ref={section}
      id={RESULTS_ID}
      tabIndex={-1}
      className="results"
      aria-label="Results"
      aria-busy={query.loading}
    >
      <div className="spread">
        <p className="total" role="status">
          {found && counted(found.totalCount, 'record')}
          {query.loading && query.data && 'Loading records…'}
        </p>
        {sort && (
          <Select
            label="Order"
            value={sort}
            onChange={({ target }) => refine({ sort: target.value }, here)}
          >
            {sorts.map(([name, label]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </Select>
        )}
      </div>
      {children}
      {found?.suggestion && (
        <p className="suggestion">
          Did you mean{' '}
          <Link href={searchHref({ q: found.suggestion }, here)}>
            <bdi>{found.suggestion}</bdi>
          </Link>
          ?
        </p>
      )}
      <Loaded query={query} what="records" advice={anew}>
        {({ records: { edges, pageInfo } }) =>
          edges.length === 0 ? (
            <Empty title="No records match">
              {hasFilters(here) && 'Remove a filter. '}
              {filter.text && 'Use fewer words, or join them with OR. '}
              {filter.text && prefixes && 'End a word with * to find all that begin so. '}
              {anew}
            </Empty>
          ) : (
            <>
              <ol className="hits">
                {edges.map((edge) => (
                  <Hit key={edge.node.identifier} {...edge} />
                ))}
              </ol>
              <Pager next={pageInfo.hasNextPage ? pageInfo.endCursor : null} />
            </>
          )
        }
      </Loaded>
    </section>
  );
}
