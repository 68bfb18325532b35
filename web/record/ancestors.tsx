import type { ReactNode } from 'react';
import type {
  AncestorsFragment,
  PlacedFragment,
  UnitFragment,
} from '../api/operations.generated.js';
import { recordHref } from '../state/address.js';
import { Link } from '../ui/link.js';

type Chain = (PlacedFragment & { parent?: Chain }) | null | undefined;

const downTo = (unit: Chain): PlacedFragment[] => (unit ? [...downTo(unit.parent), unit] : []);

/** `row` is the place, in this unit's contents, of the way down to the record. */
function Crumb({ unit, row }: { unit: UnitFragment; row?: number }): ReactNode {
  return (
    <li>
      <Link href={recordHref(unit.identifier, row)}>
        <bdi>{unit.title ?? 'Untitled'}</bdi>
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
  const isCut = highest && highest.identifier !== findingAid.identifier;
  const rows = [...lower, record].map(({ siblings }) => siblings?.position);
  return (
    <nav aria-label="Place in the finding aid">
      <ol className="crumbs">
        <Crumb unit={findingAid} row={isCut ? undefined : rows[0]} />
        {isCut && <li>…</li>}
        {lower.map((unit, at) => (
          <Crumb key={unit.identifier} unit={unit} row={rows[at + 1]} />
        ))}
      </ol>
    </nav>
  );
}
