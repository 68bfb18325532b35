import { useState, type ReactNode } from 'react';
import { ChoicesDocument, type FacetsQuery } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { useSite } from '../frame/site.js';
import { address } from '../state/address.js';
import { Check, Field, Form, Select } from '../ui/form.js';
import { FACETS, refine } from './criteria.js';
import { FacetList } from './facet-list.js';

/** As in styles/search.css. */
const BESIDE_RESULTS = '(min-width: 52rem)';

function Switch({ name, children }: { name: string; children: string }): ReactNode {
  const here = address.use();
  return (
    <Check
      checked={here.has(name)}
      onChange={({ target }) => refine({ [name]: target.checked ? 'yes' : null }, here)}
    >
      {children}
    </Check>
  );
}

function Years(): ReactNode {
  const here = address.use();
  const [from, to] = [here.get('yearFrom') ?? '', here.get('yearTo') ?? ''];
  return (
    <Form
      className="years"
      onEnter={(entered) => refine({ yearFrom: entered('from'), yearTo: entered('to') }, here)}
    >
      <Field key={`from ${from}`} label="From year" name="from" type="number" defaultValue={from} />
      <Field key={`to ${to}`} label="To year" name="to" type="number" defaultValue={to} />
      <button>Apply</button>
    </Form>
  );
}

function OneOf(props: { name: string; label: string; options?: [string, string][] }): ReactNode {
  const { name, label, options } = props;
  const here = address.use();
  if (!options?.length) return null;
  return (
    <Select
      label={label}
      value={here.get(name) ?? ''}
      onChange={({ target }) => refine({ [name]: target.value || null }, here)}
    >
      <option value="">Any</option>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </Select>
  );
}

export function Filters({ facets }: { facets?: FacetsQuery['records'] }): ReactNode {
  const [open] = useState(() => matchMedia(BESIDE_RESULTS).matches);
  const { sets, sources } = useQuery(ChoicesDocument, {}).data ?? {};
  return (
    <details className="filters" open={open}>
      <summary>Filters</summary>
      {useSite().searchAbilities.facets ? (
        <>
          <div>
            <Switch name="media">With images or other media</Switch>
            <Switch name="top">Without parts of finding aids</Switch>
          </div>
          {FACETS.map((facet) => (
            <FacetList key={facet.name} facet={facet} counts={facets?.[facet.name]} />
          ))}
          <Years />
        </>
      ) : (
        <OneOf name="source" label="Source" options={sources?.map(({ name }) => [name, name])} />
      )}
      <OneOf name="set" label="Set" options={sets?.map(({ spec, name }) => [spec, name])} />
    </details>
  );
}
