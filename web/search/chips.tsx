import type { ReactNode } from 'react';
import type { FacetsQuery } from '../api/operations.generated.js';
import { address } from '../state/address.js';
import { Link } from '../ui/link.js';
import { FACETS, searchHref } from './criteria.js';
import { useSourceLabels } from './source-labels.js';

const OTHERS: Record<string, (value: string) => string> = {
  yearFrom: (value) => `From ${value}`,
  yearTo: (value) => `To ${value}`,
  set: (value) => `Set: ${value}`,
  within: () => 'Within one part of an archive',
  media: () => 'With media',
  top: () => 'Without parts of finding aids',
};

/** The filters in force, each a link that removes it. */
export function Chips({ facets }: { facets?: FacetsQuery['records'] }): ReactNode {
  const here = address.use();
  const labelOf = useSourceLabels();
  const textOf = (name: string, value: string): string | undefined => {
    const facet = FACETS.find((each) => each.name === name);
    if (!facet) return Object.hasOwn(OTHERS, name) ? OTHERS[name]?.(value) : undefined;
    const known = facets?.[facet.name].values.find((each) => each.value === value);
    const label = name === 'source' ? labelOf(value) : undefined;
    return `${facet.label}: ${label ?? known?.label ?? (value || 'Unknown')}`;
  };
  const chips = [...here].flatMap(([name, value]) => {
    const text = textOf(name, value);
    const rest = here.getAll(name).filter((each) => each !== value);
    return text ? { text, href: searchHref({ [name]: rest }, here) } : [];
  });
  if (chips.length === 0) return null;
  return (
    <div className="chips" role="group" aria-label="Filters in force">
      {chips.map(({ text, href }, at) => (
        <Link key={at} className="chip" href={href} aria-label={`Remove ${text}`} keepScroll>
          {text} <span aria-hidden="true">×</span>
        </Link>
      ))}
      <Link href={searchHref({ q: here.get('q') })}>Clear filters</Link>
    </div>
  );
}
