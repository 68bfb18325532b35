import type { ReactNode } from 'react';
import {
  UnitTitleDocument,
  type ChoicesQuery,
  type FacetsQuery,
} from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { address, recordHref } from '../state/address.js';
import { year } from '../text/format.js';
import { setName } from '../text/set-name.js';
import { Link } from '../ui/link.js';
import { checkFilters } from './check-filters.js';
import { FACETS, FILTERS, hasFilters, searchHref } from './criteria.js';
import { findValue, labelOf } from './facet-values.js';
import { useSourceLabels } from './source-labels.js';

interface Props {
  facets?: FacetsQuery['records'];
  sets?: ChoicesQuery['sets'];
}

/** The filters in force, each a link that removes it. */
export function Chips({ facets, sets }: Props): ReactNode {
  const here = address.use();
  const { usable } = checkFilters(here);
  const within = usable.get('within') ?? '';
  const unit = useQuery(UnitTitleDocument, { id: within }, { skip: !within }).data?.record;
  const sourceLabelOf = useSourceLabels();
  if (!hasFilters(here)) return null;

  const others = new Map<string, (value: string) => string>([
    ['yearFrom', (value) => `From ${year(Number(value))}`],
    ['yearTo', (value) => `To ${year(Number(value))}`],
    [
      'set',
      (spec) => `Set: ${setName(sets?.find((each) => each.spec === spec) ?? { spec, name: spec })}`,
    ],
    ['within', () => `Within: ${unit?.title ?? 'an archival unit'}`],
    ['media', () => 'With media'],
    ['top', () => 'Without parts of finding aids'],
  ]);
  const textOf = (name: string, value: string): string | undefined => {
    const facet = FACETS.find((each) => each.name === name);
    if (!facet) return others.get(name)?.(value);
    const known = findValue(facet.name, value, facets?.[facet.name].values);
    const own = name === 'source' ? sourceLabelOf(value) : undefined;
    return `${facet.label}: ${own ?? known?.label ?? labelOf(facet.name, value)}`;
  };
  const chips = [...usable].flatMap(([name, value]) => {
    const text = textOf(name, value);
    const rest = usable.getAll(name).filter((each) => each !== value);
    return text ? { text, href: searchHref({ [name]: rest }, here) } : [];
  });
  const cleared = Object.fromEntries(FILTERS.map((name) => [name, null]));
  return (
    <div className="chips" role="group" aria-label="Filters in force">
      {chips.map(({ text, href }, at) => (
        <Link key={at} className="chip" href={href} aria-label={`Remove ${text}`} keepScroll>
          {text} <span aria-hidden="true">×</span>
        </Link>
      ))}
      <Link href={searchHref(cleared, here)}>Clear filters</Link>
      {unit?.title && (
        <Link href={recordHref(unit.identifier)}>
          Back to <bdi>{unit.title}</bdi>
        </Link>
      )}
    </div>
  );
}
