import { useState, type ReactNode } from 'react';
import { ComponentsDocument } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { useSite } from '../frame/site.js';
import { searchHref } from '../search/criteria.js';
import { recordHref } from '../state/address.js';
import { joined, number } from '../text/format.js';
import { Link } from '../ui/link.js';
import { Section } from '../ui/section.js';
import { Loaded } from '../ui/states.js';
import { kindOf } from './kind.js';

/** One page of components, and on request the next below it. */
export function Components({ id, after }: { id: string; after?: string | null }): ReactNode {
  const query = useQuery(ComponentsDocument, { id, after });
  const [more, setMore] = useState(false);
  const { text: canSearch } = useSite().searchAbilities;
  return (
    <Loaded query={query} what="the contents">
      {({ record }) => {
        if (!record?.children.nodes.length) return null;
        const { nodes, pageInfo, totalCount } = record.children;
        const units = (
          <>
            <ol className="units">
              {nodes.map((unit, at) => (
                <li key={unit.identifier}>
                  <Link
                    href={recordHref(unit.identifier)}
                    ref={after && at === 0 ? takeFocus : undefined}
                  >
                    <bdi>{unit.title ?? 'Untitled'}</bdi>
                  </Link>
                  <span className="muted">
                    {joined([unit.dates[0]?.value, unit.archivalUnit?.level && kindOf(unit)])}
                  </span>
                </li>
              ))}
            </ol>
            {more && <Components id={id} after={pageInfo.endCursor} />}
            {!more && pageInfo.hasNextPage && (
              <p className="pager">
                <button onClick={() => setMore(true)}>Show more</button>
              </p>
            )}
          </>
        );
        if (after) return units;
        return (
          <Section title={`Contents (${number(totalCount)})`}>
            {canSearch && <Link href={searchHref({ within: id })}>Search within them</Link>}
            <div>{units}</div>
          </Section>
        );
      }}
    </Loaded>
  );
}

/** The button that asked for these has gone. */
function takeFocus(link: HTMLAnchorElement | null): void {
  link?.focus({ preventScroll: true });
}
