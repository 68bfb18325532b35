import type { ReactNode } from 'react';
import type { AncestorsFragment, UnitFragment } from '../api/operations.generated.js';
import { recordHref } from '../state/address.js';
import { number } from '../text/format.js';
import { Link } from '../ui/link.js';

function Step({
  to,
  rel,
  children,
}: {
  to?: UnitFragment | null;
  rel: string;
  children: string;
}): ReactNode {
  if (!to) return null;
  return (
    <Link
      className="button"
      href={recordHref(to.identifier)}
      rel={rel}
      title={to.title ?? undefined}
    >
      {children}
    </Link>
  );
}

/** A component's place under its parent, and the way to those beside it. */
export function Siblings({ record: { siblings } }: { record: AncestorsFragment }): ReactNode {
  if (!siblings) return null;
  const { position, totalCount, previous, next } = siblings;
  return (
    <nav className="row" aria-label="Components beside this one">
      <Step to={previous} rel="prev">
        Previous
      </Step>
      <span className="count">{`${number(position)} of ${number(totalCount)}`}</span>
      <Step to={next} rel="next">
        Next
      </Step>
    </nav>
  );
}
