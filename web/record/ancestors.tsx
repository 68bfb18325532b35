import type { ReactNode } from 'react';
import type { AncestorsFragment, UnitFragment } from '../api/operations.generated.js';
import { recordHref } from '../state/address.js';
import { Link } from '../ui/link.js';

type Chain = (UnitFragment & { parent?: Chain }) | null | undefined;

const downTo = (unit: Chain): UnitFragment[] => (unit ? [...downTo(unit.parent), unit] : []);

function Crumb({ identifier, title }: UnitFragment): ReactNode {
  return (
    <li>
      <Link href={recordHref(identifier)}>
        <bdi>{title ?? 'Untitled'}</bdi>
      </Link>
    </li>
  );
}

/** The finding aid, and the nearest units above a component. */
export function Ancestors({ record }: { record: AncestorsFragment }): ReactNode {
  const { findingAid, parent } = record;
  if (!findingAid) return null;
  // The highest unit that was asked for is the finding aid, or stands for those left out.
  const [highest, ...lower] = downTo(parent);
  return (
    <nav aria-label="Place in the finding aid">
      <ol className="crumbs">
        <Crumb {...findingAid} />
        {highest && highest.identifier !== findingAid.identifier && <li>…</li>}
        {lower.map((unit) => (
          <Crumb key={unit.identifier} {...unit} />
        ))}
      </ol>
    </nav>
  );
}
