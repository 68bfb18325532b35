import type { ReactNode } from 'react';
import { FacetsDocument } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { useSite } from '../frame/site.js';
import { address } from '../state/address.js';
import { useTitle } from '../ui/page.js';
import { Chips } from './chips.js';
import { filterOf } from './criteria.js';
import { Filters } from './filters.js';
import { Results } from './results.js';
import { SearchBox } from './search-box.js';

export function SearchScreen(): ReactNode {
  const here = address.use();
  const abilities = useSite().searchAbilities;
  const filter = filterOf(here);
  const facets = useQuery(FacetsDocument, { filter }, { skip: !abilities.facets }).data?.records;
  useTitle(filter.text ? `Search: ${filter.text}` : 'Search');
  return (
    <div className="page search">
      <header>
        <h1>Search</h1>
        {abilities.text ? (
          <SearchBox />
        ) : (
          <p className="muted">
            This catalogue&rsquo;s store cannot search for words. Narrow the list with the filters.
          </p>
        )}
      </header>
      <Filters facets={facets} />
      <Results filter={filter}>
        <Chips facets={facets} />
      </Results>
    </div>
  );
}
