import {
  description,
  type Agent,
  type DateText,
  type Description,
  type Text,
} from '../../model/description.js';
import { distinctValues, gather } from '../../model/lists.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { isProvenanceNote } from '../dc/staff-text.js';
import { adderFor, COVERAGE } from '../dc/terms.js';
import { isCreatorRole, relatorTerm } from '../relators.js';
import { agentsIn, datesIn, namesIn, placesIn, termsIn, uriOf } from './entities.js';
import type { Languages } from './entities.js';
import { statementsOf, valueIn, type Graph, type RdfNode, type Statement } from './rdf.js';

/** The `scheme` of the term that holds a record's `edm:type`. */
export const EDM_TYPE = 'edm:type';

type ValuesIn = (statement: Statement, languages: Languages) => Text[];

const firstName: ValuesIn = (statement, languages) => namesIn(statement, languages).slice(0, 1);

/** An identifier or another resource is better known by its address than by a label. */
const addressOrName: ValuesIn = (statement, languages) => {
  const uri = statement.text === undefined ? uriOf(statement.target) : undefined;
  return uri === undefined ? firstName(statement, languages) : [{ value: uri }];
};

/** How the values of each Dublin Core term are read. All others are relations. */
const VALUES: [terms: RegExp, read: ValuesIn][] = [
  [/^(?:creator|contributor|rightsholder)$/, agentsIn],
  [/^(?:subject|type)$/, termsIn],
  [/^(?:spatial|coverage)$/, placesIn],
  [/^(?:date.*|created|issued|available|modified|valid|temporal)$/, datesIn],
  [/^(?:title|alternative|publisher|format|medium|extent|language|rights)$/, firstName],
];

/** Other properties, by the Dublin Core term that says the same or a little less. */
const AS_TERM = new Map([
  ['edm:hastype', 'type'],
  ['edm:pid', 'identifier'],
  ['edm:incorporates', 'haspart'],
  ['edm:isderivativeof', 'source'],
  ['edm:isrelatedto', 'relation'],
  ['edm:isrepresentationof', 'relation'],
  ['edm:issimilarto', 'relation'],
  ['edm:issuccessorof', 'relation'],
  ['edm:realizes', 'relation'],
  ['owl:sameas', 'relation'],
]);

function termOf({ property, target, text = '' }: Statement): string | undefined {
  if (property === 'dcterms:hasformat' && /^[a-z]+\/[\w.+-]+$/.test(text)) return 'format';
  const term = AS_TERM.get(property) ?? /^dc(?:terms)?:([a-z]+)$/.exec(property)?.[1];
  return term === 'coverage' && target?.types.has('edm:timespan') ? 'temporal' : term;
}

/** LIDO's terms for production and creation, which the DDB gives its events. */
const MAKING = /lido000(?:07|12)$/;

/** The record's creators and contributors so far, by name. */
type Named = Map<string, Agent>;

/** Gives a statement's values, from its text or from the node that it refers to. */
type Read = <Value>(
  valuesIn: (statement: Statement, languages: Languages) => Value[],
  statement: Statement,
) => Value[];

function addEvent(into: Description, named: Named, event: RdfNode, readOne: Read): void {
  const read = <Value>(
    valuesIn: (s: Statement, l: Languages) => Value[],
    ...names: string[]
  ): Value[] => gather(statementsOf(event, ...names), (statement) => readOne(valuesIn, statement));
  const isMaking = MAKING.test(valueIn(event, 'edm:hastype') ?? '');
  for (const agent of read(agentsIn, 'crm:p11_had_participant')) {
    if (!named.has(agent.value)) into[isMaking ? 'creators' : 'contributors'].push(agent);
  }
  if (!isMaking) return;
  // Both properties are often misspelt.
  for (const place of read(placesIn, 'edm:happenedat', 'edm:happendat')) into.places.push(place);
  if (into.dates.some(({ type }) => type !== COVERAGE)) return;
  for (const date of read(datesIn, 'edm:occurredat', 'edm:occuredat')) {
    into.dates.push({ ...date, type: 'Created' });
  }
}

function addRelator(into: Description, named: Named, statement: Statement, read: Read): void {
  const role = relatorTerm(statement.property.slice('relator:'.length));
  const list = role !== undefined && isCreatorRole(role) ? into.creators : into.contributors;
  for (const agent of read(agentsIn, statement)) {
    const known = named.get(agent.value);
    if (known) known.role ??= role;
    else list.push({ ...agent, role });
  }
}

/** Each once, and a bare address after the values that people can read. */
function tidied<Item extends Text>(items: Item[]): Item[] {
  const isDescribed = (item: Item): boolean => 'uri' in item && item.uri !== undefined;
  const described = new Map(items.filter(isDescribed).map((item) => [item.value, item]));
  const all = distinctValues(items).map((item) => described.get(item.value) ?? item);
  return all.sort((a, b) => Number(isWebAddress(a.value)) - Number(isWebAddress(b.value)));
}

/** Records repeat a date as `dc:date` or as a time span. The one that says more stays. */
function distinctDates(dates: DateText[]): DateText[] {
  const byText = new Map<string, DateText>();
  for (const date of dates) {
    const key = `${String(date.type === COVERAGE)} ${date.value}`;
    const known = byText.get(key);
    byText.set(key, { ...date, ...known });
  }
  return [...byText.values()];
}

/** The descriptive properties of an object. Any that is not named here is left out. */
export function describeObject(
  graph: Graph,
  statements: Statement[],
  languages: Languages,
): Description {
  const read: Read = (valuesIn, statement) => {
    graph.countVisit(statement.target);
    return valuesIn(statement, languages);
  };
  const found = description({});
  for (const statement of statements) {
    const term = termOf(statement);
    const addValue = term === undefined ? undefined : adderFor(term);
    if (term === undefined || !addValue || isProvenanceNote(term, statement.text ?? '')) continue;
    const valuesIn = VALUES.find(([terms]) => terms.test(term))?.[1] ?? addressOrName;
    for (const value of read(valuesIn, statement)) addValue(found, value);
  }
  const named = new Map(
    [...found.contributors, ...found.creators].map((each) => [each.value, each]),
  );
  for (const statement of statements) {
    const { property, target, text } = statement;
    if (property.startsWith('relator:')) addRelator(found, named, statement, read);
    else if (property === 'edm:type' && text) found.types.push({ value: text, scheme: EDM_TYPE });
    else if (property === 'edm:hasmet' && target) {
      graph.countVisit(target);
      addEvent(found, named, target, read);
    }
  }
  return {
    ...found,
    // An alternative title is no title of its own.
    titles: found.titles.some(({ type }) => type === undefined) ? found.titles : [],
    creators: tidied(found.creators),
    contributors: tidied(found.contributors),
    subjects: tidied(found.subjects),
    places: tidied(found.places),
    formats: tidied(found.formats),
    types: tidied(found.types),
    dates: distinctDates(found.dates),
    identifiers: distinctValues(found.identifiers),
    languages: [...new Set(found.languages)],
  };
}
