import { useState, type ReactNode } from 'react';
import { OneFacetDocument, type CountsFragment } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { address } from '../state/address.js';
import { number } from '../text/format.js';
import { Check } from '../ui/form.js';
import { filterOf, refine, type FacetDefinition } from './criteria.js';
import { useSourceLabels } from './source-labels.js';

/** How many values each press of "Show more" asks for. The last is the API's limit. */
const LENGTHS = [6, 30, 100, 500];

interface Props {
  facet: FacetDefinition;
  /** Within the whole search. */
  counts?: CountsFragment;
}

export function FacetList({ facet: { name, by, label, open }, counts }: Props): ReactNode {
  const here = address.use();
  const ticked = here.getAll(name);
  const [startsOpen] = useState(open || ticked.length > 0);
  const [step, setStep] = useState(0);
  const labelOf = useSourceLabels();

  // Ticks in one facet widen the search, so its values are counted without them.
  const others = new URLSearchParams(here);
  others.delete(name);
  const own = useQuery(
    OneFacetDocument,
    { filter: filterOf(others), by, first: LENGTHS[step] ?? 0 },
    { skip: ticked.length === 0 && step === 0 },
  );
  const { values = [], totalCount = 0 } = own.data?.records.facet ?? counts ?? {};
  if (values.every(({ value }) => value === null) && ticked.length === 0) return null;

  const toggle = (value: string, on: boolean): void =>
    refine({ [name]: on ? [...ticked, value] : ticked.filter((each) => each !== value) }, here);
  return (
    <details className="facet" open={startsOpen}>
      <summary>{label}</summary>
      <div role="group" aria-label={label}>
        {values.map(({ value, label: text, count }) => (
          <Check
            key={value ?? ''}
            checked={ticked.includes(value ?? '')}
            onChange={({ target }) => toggle(value ?? '', target.checked)}
          >
            <bdi>{(name === 'source' ? labelOf(value) : undefined) ?? text}</bdi>{' '}
            <span className="count">{number(count)}</span>
          </Check>
        ))}
        {totalCount > values.length && step + 1 < LENGTHS.length && (
          <button className="quiet" onClick={() => setStep(step + 1)}>
            Show more
          </button>
        )}
      </div>
    </details>
  );
}
