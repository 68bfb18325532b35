import { useState, type ReactNode } from 'react';
import type { ChoicesQuery, FacetsQuery } from '../api/operations.generated.js';
import type { Query } from '../api/use-query.js';
import { useSite } from '../frame/site.js';
import { address } from '../state/address.js';
import { setName } from '../text/set-name.js';
import { Disclosure } from '../ui/disclosure.js';
import { Check, Select } from '../ui/form.js';
import { Failure } from '../ui/states.js';
import { checkFilters } from './check-filters.js';
import { FACETS, refine } from './criteria.js';
import { FacetList } from './facet-list.js';
import { Mistake } from './mistake.js';
import { Years } from './years.js';

/** As in styles/search.css. */
const BESIDE_RESULTS = '(min-width: 52rem)';

function Switch({ name, children }: { name: string; children: string }): ReactNode {
  const here = address.use();
  const { usable, mistakes } = checkFilters(here);
  return (
    <>
      <Check
        checked={usable.has(name)}
        onChange={({ target }) => refine({ [name]: target.checked ? 'yes' : null }, here)}
      >
        {children}
      </Check>
      <Mistake>{mistakes.get(name)}</Mistake>
    </>
  );
}

function OneOf(props: { name: string; label: string; options?: [string, string][] }): ReactNode {
  const { name, label } = props;
  const here = address.use();
  const chosen = here.get(name) ?? '';
  const options = new Map(props.options);
  if (chosen && !options.has(chosen)) options.set(chosen, chosen);
  if (options.size === 0) return null;
  return (
    <Select
      label={label}
      value={chosen}
      onChange={({ target }) => refine({ [name]: target.value || null }, here)}
    >
      <option value="">Any</option>
      {[...options].map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </Select>
  );
}

interface Props {
  facets: Query<FacetsQuery>;
  choices: Query<ChoicesQuery>;
  /** Then the results say so, and their "Try again" asks for the filters too. */
  hasSearchFailed: boolean;
}

export function Filters({ facets, choices, hasSearchFailed }: Props): ReactNode {
  const [isBeside] = useState(() => matchMedia(BESIDE_RESULTS).matches);
  const { mistakes } = checkFilters(address.use());
  const { sets, sources } = choices.data ?? {};
  const error = hasSearchFailed ? undefined : (facets.error ?? choices.error);
  return (
    <Disclosure
      className="filters"
      summary="Filters"
      opensWhen={isBeside || mistakes.size > 0 || error !== undefined}
      aria-busy={facets.loading}
    >
      {error && (
        <div>
          <Failure error={error} advice="The filters could not be loaded." />
        </div>
      )}
      {useSite().searchAbilities.facets ? (
        <>
          <div>
            <Switch name="media">With images or other media</Switch>
            <Switch name="top">Without parts of finding aids</Switch>
          </div>
          <Years />
          {FACETS.map((facet) => (
            <FacetList
              key={facet.name}
              facet={facet}
              counts={facets.data?.records[facet.name]}
              hasFailed={hasSearchFailed || error !== undefined}
            />
          ))}
        </>
      ) : (
        <OneOf
          name="source"
          label="Source"
          options={sources?.map(({ name, label }) => [name, label ?? name])}
        />
      )}
      <OneOf name="set" label="Set" options={sets?.map((set) => [set.spec, setName(set)])} />
    </Disclosure>
  );
}
