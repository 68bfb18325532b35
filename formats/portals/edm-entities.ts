import type { Agent, DateText, Place, Subject, Text } from '../../model/description.js';
import { distinct, distinctValues } from '../../model/lists.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { qualifiedName } from '../../model/values/names.js';
import { escapeAttribute } from '../../xml/escape.js';
import { languageTag, leaf, writeAll } from '../../xml/write.js';
import { tagged } from '../tagged.js';
import { address } from './markup.js';
import { isWritten } from './portal-record.js';

export const reference = (property: string, about: string): string =>
  `<${property} rdf:resource="${escapeAttribute(about)}"/>`;

export const node = (type: string, about: string, markup: string): string =>
  `<${type} rdf:about="${escapeAttribute(about)}">${markup}</${type}>`;

type EntityType = 'edm:Agent' | 'edm:Place' | 'edm:TimeSpan' | 'skos:Concept';

interface Entity {
  type: EntityType;
  labels: Text[];
  /** Those that link to it. A concept's term in each language gives only one link. */
  properties: string[];
  details: string;
}

const references = (property: string, uris: string[] | undefined): string =>
  uris ? writeAll(uris, (uri) => reference(property, address(uri))) : '';

/** SKOS allows one preferred label in each language. */
function labelsOf(labels: Text[]): string {
  const preferred =
    labels.length < 2 ? labels : distinct(labels, ({ language }) => languageTag(language));
  const markup = writeAll(preferred, (label) => tagged('skos:prefLabel', label));
  if (preferred.length === labels.length) return markup;
  const values = new Set(preferred.map(({ value }) => value));
  const others = distinctValues(labels).filter(({ value }) => !values.has(value));
  return markup + writeAll(others, (label) => tagged('skos:altLabel', label));
}

const isoYear = (year: number): string =>
  (year < 0 ? '-' : '') + String(Math.abs(year)).padStart(4, '0');

const ISO_DAY = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/;

/**
 * The agents, places, concepts and time spans of one record. Each method gives a property: a link
 * to an entity where the partner gave an address or details, and otherwise the plain text.
 */
export class Entities {
  private readonly byAddress = new Map<string, Entity>();
  /** Of those that have no address of their own, by all that is said of them. */
  private readonly localAddresses = new Map<string, string>();

  constructor(private readonly identifier: string) {}

  private localAddress(said: string): string {
    const { localAddresses } = this;
    const about =
      localAddresses.get(said) ?? `${this.identifier}#entity-${localAddresses.size + 1}`;
    localAddresses.set(said, about);
    return about;
  }

  private link(
    property: string,
    type: EntityType,
    item: Text & { uri?: string },
    details: string,
  ): string {
    const { value } = item;
    const uri = item.uri !== undefined && isWebAddress(item.uri) ? item.uri : undefined;
    if (!isWritten(value)) return '';
    if (value === uri) return reference(property, address(uri));
    if (uri === undefined && details === '') return tagged(property, item);

    const about = uri === undefined ? this.localAddress(`${value} ${details}`) : address(uri);
    let entity = this.byAddress.get(about);
    if (!entity)
      this.byAddress.set(about, (entity = { type, labels: [], properties: [], details }));
    if (entity.type !== type) return tagged(property, item);
    entity.details ||= details;
    entity.labels.push(item);
    if (entity.properties.includes(property)) return '';
    entity.properties.push(property);
    return reference(property, about);
  }

  /** "Workshop of Rembrandt" is not Rembrandt, so a qualified name is never linked. */
  agent(property: string, agent: Agent): string {
    const { qualifier, language, born, died } = agent;
    if (qualifier !== undefined) return tagged(property, { value: qualifiedName(agent), language });
    return this.link(property, 'edm:Agent', agent, leaf('edm:begin', born) + leaf('edm:end', died));
  }

  place(property: string, place: Place): string {
    const { position } = place;
    const details =
      position &&
      leaf('wgs84_pos:lat', String(position.latitude)) +
        leaf('wgs84_pos:long', String(position.longitude));
    return this.link(property, 'edm:Place', place, details ?? '');
  }

  subject(property: string, term: Subject): string {
    if (term.denotes === 'agent') return this.agent(property, term);
    if (term.denotes === 'place') return this.place(property, term);
    const details =
      references('skos:broader', term.broader) + references('skos:exactMatch', term.matches);
    return this.link(property, 'skos:Concept', term, details);
  }

  /** The text stays beside the link, since Europeana makes its own dates from it. */
  date(property: string, date: DateText): string {
    const { value, language, fromYear, toYear } = date;
    if (fromYear === undefined || toYear === undefined) return tagged(property, date);
    const limit = (year: number): string =>
      ISO_DAY.test(value) && value.startsWith(isoYear(year)) ? value : isoYear(year);
    const details = leaf('edm:begin', limit(fromYear)) + leaf('edm:end', limit(toYear));
    return (
      tagged(property, date) + this.link(property, 'edm:TimeSpan', { value, language }, details)
    );
  }

  /** All that the properties so far have linked to. */
  write(): string {
    let markup = '';
    for (const [about, { type, labels, details }] of this.byAddress) {
      const names = labelsOf(labels);
      // The schema puts a place's position before its labels.
      markup += node(type, about, type === 'edm:Place' ? details + names : names + details);
    }
    return markup;
  }
}
