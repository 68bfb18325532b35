import type { Agent, DateText, Place, Subject, Text } from '../../model/description.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { normaliseLanguage } from '../../model/values/language-tags.js';
import { distinct, distinctValues, firstOf, isDefined } from '../../model/lists.js';
import { positionOf } from '../../model/position.js';
import { addressIn, statementsOf, valueIn, type RdfNode, type Statement } from './rdf.js';

// A property's value is a text, or an agent, place, concept or time span that the record describes.

export interface Languages {
  /** For text that names none. */
  fallback?: string;
  /** Of the record's title. Among an entity's labels, this one is preferred. */
  preferred?: string;
}

const LABELS = ['skos:preflabel', 'foaf:name', 'rdfs:label', 'dc:title', 'rdf:value'];

function textOf({ text, language }: Statement, { fallback }: Languages): Text | undefined {
  // The DDB marks names and measurements with `zxx`, the code for "no language".
  const tag = language === 'zxx' ? undefined : (language ?? fallback);
  if (text === undefined) return undefined;
  return tag === undefined ? { value: text } : { value: text, language: tag };
}

/** The best first. */
function labelsOf(node: RdfNode | undefined, languages: Languages): Text[] {
  const order = [normaliseLanguage(languages.preferred), 'en', undefined];
  const rankOf = ({ language }: Text): number => {
    const rank = order.indexOf(normaliseLanguage(language));
    return rank < 0 ? order.length : rank;
  };
  const labels = firstOf(...[...LABELS, 'skos:altlabel'].map((each) => statementsOf(node, each)));
  const texts = labels.map((label) => textOf(label, languages)).filter(isDefined);
  return distinctValues(texts.sort((a, b) => rankOf(a) - rankOf(b)));
}

const webAddressesIn = (node: RdfNode | undefined, ...properties: string[]): string[] =>
  distinct(
    statementsOf(node, ...properties)
      .map(addressIn)
      .filter(isDefined),
  ).filter(isWebAddress);

/** An address that means something outside this record. */
export function uriOf(node: RdfNode | undefined): string | undefined {
  if (node?.id !== undefined && isWebAddress(node.id)) return node.id;
  return webAddressesIn(node, 'owl:sameas', 'skos:exactmatch')[0];
}

/** Its text or its labels. An entity that the record does not describe has only its address. */
export function namesIn(statement: Statement, languages: Languages): Text[] {
  const own = textOf(statement, languages);
  if (own) return [own];
  const labels = labelsOf(statement.target, languages);
  const uri = uriOf(statement.target);
  return labels.length > 0 || uri === undefined ? labels : [{ value: uri }];
}

export function agentsIn(statement: Statement, languages: Languages): Agent[] {
  const { target } = statement;
  const names = namesIn(statement, languages).slice(0, 1);
  if (!target) return names;
  return names.map((name) => ({
    ...name,
    uri: uriOf(target),
    born: valueIn(target, 'rda:dateofbirth', 'rda:dateofestablishment', 'edm:begin'),
    died: valueIn(target, 'rda:dateofdeath', 'rda:dateoftermination', 'edm:end'),
  }));
}

export function placesIn(statement: Statement, languages: Languages): Place[] {
  const { target } = statement;
  const names = namesIn(statement, languages).slice(0, 1);
  if (!target) return names;
  const position = positionOf(valueIn(target, 'geo:lat'), valueIn(target, 'geo:long'));
  return names.map((name) => ({ ...name, uri: uriOf(target), position }));
}

/** A concept has a term in each language, so that it is found in each. */
export function termsIn(statement: Statement, languages: Languages): Subject[] {
  const { target } = statement;
  if (target?.types.has('edm:agent')) {
    return agentsIn(statement, languages).map((agent) => ({ ...agent, denotes: 'agent' }));
  }
  if (target?.types.has('edm:place')) {
    return placesIn(statement, languages).map((place) => ({ ...place, denotes: 'place' }));
  }
  const names = namesIn(statement, languages);
  if (!target) return names;
  const uri = uriOf(target);
  const listed = (addresses: string[]): string[] | undefined =>
    addresses.length > 0 ? addresses : undefined;
  const same = webAddressesIn(target, 'skos:exactmatch', 'owl:sameas');
  const matches = listed(same.filter((each) => each !== uri));
  const broader = listed(webAddressesIn(target, 'skos:broader'));
  return names.map((name) => ({ ...name, uri, matches, broader }));
}

/** A time span gives its label as the text and its limits as the years. */
export function datesIn(statement: Statement, languages: Languages): DateText[] {
  const { target } = statement;
  const [begin, end] = [valueIn(target, 'edm:begin'), valueIn(target, 'edm:end')];
  const limits = distinct([begin, end].filter(isDefined)).join('/');
  const [label] = namesIn(statement, languages).filter(({ value }) => !isWebAddress(value));
  const name = label ?? (limits ? { value: limits } : undefined);
  if (!name || !limits) return name ? [name] : [];
  const yearIn = (limit = ''): number | undefined => {
    const year = /^(-?\d{1,6})(?:$|-\d\d(?!\d))/.exec(limit)?.[1];
    return year === undefined ? undefined : Number(year);
  };
  const [fromYear, toYear] = [yearIn(begin), yearIn(end)];
  const isSpan = fromYear !== undefined && toYear !== undefined && fromYear <= toYear;
  return [isSpan ? { ...name, fromYear, toYear } : name];
}
