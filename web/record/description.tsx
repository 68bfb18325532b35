import type { ReactNode } from 'react';
import type { ActorFragment, WholeFragment } from '../api/operations.generated.js';
import { useSite } from '../frame/site.js';
import { searchHref } from '../search/criteria.js';
import { joined, year } from '../text/format.js';
import { languageName, type Choose } from '../text/language.js';
import { Facts, filled, type Fact } from '../ui/facts.js';
import { Section } from '../ui/section.js';
import { detailOf } from './detail.js';
import { typeInWords } from './kind.js';
import { qualifiedName } from './names.js';
import { shown, type Value } from './values.js';

const DOI = /^(?:doi:)?(10\.\d{4,9}\/\S+)$/i;

const actor = (agent: ActorFragment): Value => ({
  ...agent,
  value: qualifiedName(agent),
  note: joined([agent.role, agent.affiliation], ', '),
  url: agent.uri,
});

function typed(item: Value & { type?: string | null }): Value {
  const doi = DOI.exec(item.value ?? '')?.[1];
  const url = doi && `https://doi.org/${encodeURIComponent(doi).replaceAll('%2F', '/')}`;
  // LIDO gives a type as a vocabulary's address, which tells a reader nothing.
  const type = item.type?.includes('://') ? undefined : item.type;
  // DataCite writes `IsCitedBy`.
  const note = type?.replace(/^(?:[A-Z][a-z]+){2,}$/, (name) =>
    name.replace(/\B[A-Z]/g, ' $&').toLowerCase(),
  );
  return { ...item, note, url };
}

interface Props {
  record: WholeFragment;
  choose: Choose;
  /** The title that stands above the page. */
  heading?: string;
}

export function Description({ record, choose, heading }: Props): ReactNode {
  const canFilter = useSite().searchAbilities.facets;
  const searchable = (facet: string, values: Value[]): Value[] =>
    canFilter
      ? values.map((each) => ({ ...each, search: searchHref({ [facet]: each.value }) }))
      : values;
  // The unit above a component stands over the heading already.
  const relations = choose(record.relations).filter(({ value }) => value !== record.parent?.title);
  const elsewhere = [
    ...record.links.map(({ url }) => url),
    ...(record.museumObject?.inventoryNumbers.map(({ value }) => value) ?? []),
    ...(record.archivalUnit?.unitIds ?? []),
  ];
  const identifiers = record.identifiers.filter(({ value }) => !elsewhere.includes(value));
  // An object's form is its materials and measurements, which have rows of their own.
  const forms = record.museumObject ? [] : choose(record.forms);
  const { dataProvider, resourceType } = record;
  const publishers = choose(record.publishers);
  // The publishers of an object or an archival unit are its holders, in each of their languages.
  const namesHolders = Boolean(record.museumObject ?? record.archivalUnit) && publishers.length > 0;
  const dates = choose(record.dates);
  const made = typeof record.year === 'number' ? year(record.year) : undefined;
  const types = choose(record.types);
  const generalType = resourceType && typeInWords(resourceType);
  const isTypeStated = types.some(
    ({ value }) => value.toLowerCase() === generalType?.toLowerCase(),
  );
  // The landing page has a button under the heading.
  const links = record.links.filter(({ url }) => url !== record.landingPage);
  const facts: Fact[] = [
    ['Other titles', shown(record.titles.filter(({ value }) => value !== heading))],
    ['Creators', shown(searchable('creator', choose(record.creators).map(actor)))],
    ['Contributors', shown(choose(record.contributors).map(actor))],
    ['Year', dates.length === 1 && dates[0]?.value === made ? [] : shown([{ value: made }])],
    ['Dates', shown(dates.map(typed))],
    ['Held by', shown(namesHolders ? publishers : [{ value: dataProvider }])],
    ['Publisher', namesHolders ? [] : shown(publishers)],
    ['General type', isTypeStated ? [] : shown([{ value: generalType }])],
    ['Type', shown(types)],
    ['Form', shown(forms)],
    ['Subjects', shown(searchable('subject', choose(record.subjects)))],
    ['Places', shown(searchable('place', choose(record.places)))],
    ['Language', record.languages.map(languageName)],
    ...detailOf(record, choose),
    ['Identifiers', shown(identifiers.map(typed))],
    ['Links', shown(links.map(({ url, label }) => ({ value: label ?? url, url })))],
    ['Related', shown(relations.map(typed))],
  ];
  if (filled(facts).length === 0) return null;
  return (
    <Section title="Description">
      <Facts facts={facts} />
    </Section>
  );
}
