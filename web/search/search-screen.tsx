import type { ReactNode } from 'react';
import { ChoicesDocument, FacetsDocument } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { useSite } from '../frame/site.js';
import { address } from '../state/address.js';
import { useTitle } from '../ui/page.js';
import { checkFilters } from './check-filters.js';
import { Chips } from './chips.js';
import { filterOf } from './criteria.js';
import { Filters } from './filters.js';
import { Results, RESULTS_ID } from './results.js';
import { SearchBox } from './search-box.js';
import { SearchTips } from './search-tips.js';
import { useSearch } from './use-search.js';

export function SearchScreen(): ReactNode {
  const here = address.use();
  const abilities = useSite().searchAbilities;
  const filter = filterOf(checkFilters(here).usable);
  const facets = useQuery(FacetsDocument, { filter }, { skip: !abilities.facets });
  const choices = useQuery(ChoicesDocument, {});
  const search = useSearch(filter);
  useTitle(filter.text ? `Search: ${filter.text}` : 'Search');
  return (
    <div className="page search">
      <header>
        <h1>Search</h1>
        {abilities.text ? (
          <>
            <SearchBox />
            <SearchTips />
          </>
        ) : (
          <p className="muted">
            This catalogue&rsquo;s store cannot search for words. Narrow the list with the filters.
          </p>
        )}
        <button className="skip" onClick={() => document.getElementById(RESULTS_ID)?.focus()}>
          Skip the filters
        </button>
      </header>
      <Filters
        facets={facets}
        choices={choices}
        hasSearchFailed={search.query.error !== undefined}
      />
      <Results search={search}>
        <Chips facets={facets.data?.records} sets={choices.data?.sets} />
      </Results>
    </div>
  );
}
