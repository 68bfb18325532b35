import type { ReactNode } from 'react';
import { OverviewDocument, type OverviewQuery } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { useSite } from '../frame/site.js';
import { SearchBox } from '../search/search-box.js';
import { routeUrl } from '../state/address.js';
import { number } from '../text/format.js';
import { Link } from '../ui/link.js';
import { OutsideLink } from '../ui/outside-link.js';
import { useTitle } from '../ui/page.js';
import { Section } from '../ui/section.js';
import { Empty, Loaded } from '../ui/states.js';
import { Charts } from './charts.js';

function Figures({ records, sources, formats }: OverviewQuery): ReactNode {
  const open = records.access?.values.find(({ value }) => value === 'OPEN')?.count ?? 0;
  const figures: [string, number | undefined][] = [
    ['Records', records.totalCount],
    ['Sources', sources.length || undefined],
    ['Open for reuse', records.access && open],
    ['XML formats', formats.length],
  ];
  return (
    <dl className="figures">
      {figures.map(
        ([label, count]) =>
          count !== undefined && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{number(count)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function OverviewScreen(): ReactNode {
  const { repository, searchAbilities } = useSite();
  const query = useQuery(OverviewDocument, { facets: searchAbilities.facets });
  useTitle(undefined);
  return (
    <div className="page stack">
      <header className="hero">
        <h1>{repository.name}</h1>
        {searchAbilities.text && <SearchBox />}
        <Link href="?view=search">Browse all records</Link>
      </header>
      <Loaded query={query} what="the overview">
        {(data) =>
          data.records.totalCount === 0 ? (
            <Empty title="Nothing is published yet">
              Records appear here after <code>sheaf import</code> or <code>sheaf harvest</code>. If
              you have run one, look in the <Link href="?view=quarantine">quarantine</Link>.
            </Empty>
          ) : (
            <>
              <Figures {...data} />
              <Charts {...data} />
            </>
          )
        }
      </Loaded>
      <div className="pair">
        <Section title="For applications">
          <p>
            All that you see here comes from a GraphQL API.{' '}
            <a href={routeUrl('graphql')}>Try it in GraphiQL</a>.
          </p>
        </Section>
        <Section title="For harvesters">
          <p>
            The OAI-PMH 2.0 base URL is{' '}
            <OutsideLink url={`${repository.baseUrl}?verb=Identify`}>
              {repository.baseUrl}
            </OutsideLink>
          </p>
        </Section>
      </div>
    </div>
  );
}
