import type { ReactNode } from 'react';
import { SearchDocument, type RecordFilter, type RecordSort } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { useSite } from '../frame/site.js';
import { address } from '../state/address.js';
import { counted } from '../text/format.js';
import { Select } from '../ui/form.js';
import { Link } from '../ui/link.js';
import { Pager } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { refine, searchHref } from './criteria.js';
import { Hit } from './hit.js';

const SORTS: [RecordSort, string][] = [
  ['RELEVANCE', 'Best match'],
  ['DATESTAMP_DESC', 'Recently changed'],
  ['TITLE', 'Title, A to Z'],
  ['TITLE_DESC', 'Title, Z to A'],
  ['YEAR', 'Oldest first'],
  ['YEAR_DESC', 'Newest first'],
];

export function Results(props: { filter: RecordFilter; children: ReactNode }): ReactNode {
  const { filter, children } = props;
  const here = address.use();
  const { sorting, snippets, prefixes } = useSite().searchAbilities;
  const sorts = sorting ? SORTS.slice(filter.text ? 0 : 1) : [];
  const [sort] = sorts.find(([name]) => name === here.get('sort')) ?? sorts[0] ?? [];
  // A list in order of first titles has to show those.
  const language = sort?.startsWith('TITLE') ? undefined : navigator.language;
  const after = here.get('after');
  const query = useQuery(SearchDocument, { filter, sort, snippets, language, after });
  const anew = <Link href={searchHref({})}>Start a new search</Link>;
  return (
    <section className="results" aria-label="Results" aria-busy={query.loading}>
      <div className="spread">
        <p className="total" role="status">
          {query.data && counted(query.data.records.totalCount, 'record')}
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
      <Loaded query={query} what="records" advice={anew}>
        {({ records: { edges, pageInfo } }) =>
          edges.length === 0 ? (
            <Empty title="No records match">
              Remove a filter{filter.text && ', use fewer words or join them with OR'}.{' '}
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
