import { useState, type ReactNode } from 'react';
import { ComponentsDocument } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { useSite } from '../frame/site.js';
import { searchHref } from '../search/criteria.js';
import { address, replaceInAddress, recordHref } from '../state/address.js';
import { joined, number } from '../text/format.js';
import { Link } from '../ui/link.js';
import { Section } from '../ui/section.js';
import { Loaded } from '../ui/states.js';
import { kindOf } from './kind.js';
import { referenceOf } from './names.js';
import { markedRow, rowsIn, rowsParameter, withEarlier, withLater, type Rows } from './rows.js';

/** The button that asked for this row has moved away, or gone. */
function takeFocus(link: HTMLAnchorElement | null): void {
  link?.focus({ preventScroll: true });
}

function returnTo(link: HTMLAnchorElement | null): void {
  if (!link) return;
  takeFocus(link);
  const { top, bottom } = link.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) link.scrollIntoView({ block: 'center' });
}

/** A unit's contents. The address has the rows that are shown, so that Back finds the same place. */
export function Components({ id }: { id: string }): ReactNode {
  const here = address.use();
  const [rows, marked] = [rowsIn(here), markedRow(here)];
  const query = useQuery(ComponentsDocument, {
    id,
    skip: rows.first - 1,
    first: rows.last - rows.first + 1,
  });
  const [nearestNew, setNearestNew] = useState<number>();
  const { text: canSearch } = useSite().searchAbilities;
  const show = (more: Rows, nearest: number): void => {
    if (query.loading) return;
    setNearestNew(nearest);
    replaceInAddress({ rows: rowsParameter(more) });
  };
  const [focused, focus] = nearestNew ? [nearestNew, takeFocus] : [marked, returnTo];
  return (
    <Loaded query={query} what="the contents">
      {({ record }) => {
        if (!record?.children.totalCount) return null;
        const { nodes, totalCount } = record.children;
        return (
          <Section title={`Contents (${number(totalCount)})`}>
            {canSearch && <Link href={searchHref({ within: id })}>Search within them</Link>}
            {rows.first > 1 && (
              <p>
                <button
                  onClick={() =>
                    show(withEarlier(rows, totalCount), Math.min(rows.first - 1, totalCount))
                  }
                >
                  Show earlier
                </button>
              </p>
            )}
            <ol
              className="units contents"
              start={nodes[0]?.siblings?.position}
              aria-busy={query.loading}
            >
              {nodes.map((unit) => {
                const row = unit.siblings?.position ?? 0;
                return (
                  <li
                    key={unit.identifier}
                    data-row={row}
                    aria-current={row === marked || undefined}
                  >
                    <Link
                      href={recordHref(unit.identifier)}
                      ref={row === focused ? focus : undefined}
                      onClickCapture={() =>
                        replaceInAddress({ rows: rowsParameter(rows), row: String(row) })
                      }
                    >
                      <bdi>{unit.title ?? 'Untitled'}</bdi>
                    </Link>
                    <span className="muted">
                      {joined([
                        referenceOf(unit),
                        unit.dates[0]?.value,
                        unit.archivalUnit?.level && kindOf(unit),
                      ])}
                    </span>
                  </li>
                );
              })}
            </ol>
            {query.loading && (
              <p className="muted" role="status">
                Loading more…
              </p>
            )}
            {rows.last < totalCount && (
              <p>
                <button onClick={() => show(withLater(rows), rows.last + 1)}>Show more</button>
              </p>
            )}
          </Section>
        );
      }}
    </Loaded>
  );
}
