import { useState, type ReactNode } from 'react';
import {
  OneFacetDocument,
  OneValueDocument,
  type CountsFragment,
} from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { address, hrefOf, type Address } from '../state/address.js';
import { number } from '../text/format.js';
import { Disclosure } from '../ui/disclosure.js';
import { Check } from '../ui/form.js';
import { Failure } from '../ui/states.js';
import { checkFilters } from './check-filters.js';
import { filterOf, refine, type FacetDefinition } from './criteria.js';
import { findValue, keyOf, labelOf, type Counted } from './facet-values.js';
import { Mistake } from './mistake.js';
import { useSourceLabels } from './source-labels.js';

/** How many values each press of "Show more" asks for. The last is the API's limit. */
const LENGTHS = [6, 30, 100, 500];

const withValues = (search: Address, name: string, values: string[]): Address =>
  new URLSearchParams(hrefOf({ [name]: values }, search));

interface ChoiceProps {
  facet: FacetDefinition;
  value: string;
  /** Absent for a ticked value that is not among the most frequent. It is then counted alone. */
  counted?: Counted;
}

function Choice({ facet: { name, by }, value, counted }: ChoiceProps): ReactNode {
  const here = address.use();
  const { usable } = checkFilters(here);
  const ticked = usable.getAll(name);
  const others = ticked.filter((each) => keyOf(name, each) !== keyOf(name, value));
  const filter = filterOf(withValues(usable, name, [value]));
  const alone = useQuery(OneValueDocument, { filter, by }, { skip: counted !== undefined }).data
    ?.records;
  const sourceLabelOf = useSourceLabels();
  const own = name === 'source' ? sourceLabelOf(value) : undefined;
  const label = own ?? (counted ?? findValue(name, value, alone?.facet.values))?.label;
  const count = counted?.count ?? alone?.totalCount;
  return (
    <Check
      checked={others.length < ticked.length}
      onChange={({ target }) =>
        refine({ [name]: target.checked ? [...others, value] : others }, here)
      }
    >
      <bdi>{label ?? labelOf(name, value)}</bdi>{' '}
      <span className="count">{count !== undefined && number(count)}</span>
    </Check>
  );
}

interface Props {
  facet: FacetDefinition;
  /** Within the whole search. */
  counts?: CountsFragment;
  /** The screen has a failure and "Try again" on it already. */
  hasFailed: boolean;
}

export function FacetList({ facet, counts, hasFailed }: Props): ReactNode {
  const { name, by, label, open } = facet;
  const { usable, mistakes } = checkFilters(address.use());
  const [ticked, mistake] = [usable.getAll(name), mistakes.get(name)];
  const [step, setStep] = useState(0);

  // Ticks in one facet widen the search, so its values are counted without them.
  const own = useQuery(
    OneFacetDocument,
    { filter: filterOf(withValues(usable, name, [])), by, first: LENGTHS[step] ?? 0 },
    { skip: ticked.length === 0 && step === 0 },
  );
  const { values = [], totalCount = 0 } = own.data?.records.facet ?? counts ?? {};
  const isInUse = ticked.length > 0 || mistake !== undefined;
  if (values.every(({ value }) => value === null) && !isInUse) return null;

  const choices = new Map<string, Omit<ChoiceProps, 'facet'>>(
    values.map((counted) => [
      keyOf(name, counted.value ?? ''),
      { value: counted.value ?? '', counted },
    ]),
  );
  for (const value of ticked) {
    if (!choices.has(keyOf(name, value))) choices.set(keyOf(name, value), { value });
  }
  return (
    <Disclosure className="facet" summary={label} opensWhen={open || isInUse}>
      <div role="group" aria-label={label}>
        <Mistake>{mistake}</Mistake>
        {[...choices].map(([key, choice]) => (
          <Choice key={key} facet={facet} {...choice} />
        ))}
        {own.error && !hasFailed && (
          <Failure error={own.error} advice="More values could not be loaded." />
        )}
        {totalCount > values.length && step + 1 < LENGTHS.length && (
          <button className="quiet" onClick={() => setStep(step + 1)}>
            Show more
          </button>
        )}
      </div>
    </Disclosure>
  );
}
