import type { Agent, Identifier, Place, Term, Text } from '../../model/description.js';
import { positionOf } from '../../model/position.js';
import { gather } from '../../model/lists.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { attribute, children, first, select, text, type XmlElement } from '../../xml/tree.js';

// LIDO's recurring value types: text, identifier, concept, appellation, legal body and place.

/** The source's default language. */
export type Fallback = string | undefined;

/** Exports that strip namespaces turn `xml:lang` into `lang`. */
function languageOf(element: XmlElement, fallback: Fallback): string | undefined {
  for (let at: XmlElement | undefined = element; at; at = at.parent) {
    const tag = at.attributes['xml:lang'] ?? at.attributes.lang;
    if (tag !== undefined) return tag.trim() || fallback;
  }
  return fallback;
}

export function texts(elements: XmlElement[], fallback: Fallback): Text[] {
  const found: Text[] = [];
  for (const element of elements) {
    const value = text(element);
    if (value) found.push({ value, language: languageOf(element, fallback) });
  }
  return found;
}

const PREFERRED = 0;
const UNMARKED = 1;
export const ALTERNATIVE = 2;

/** `pref` is a word in LIDO 1.0, and a URI of the LIDO terminology in 1.1. */
export function rank(element: XmlElement | undefined): number {
  const pref = attribute(element, 'pref');
  if (pref === undefined) return UNMARKED;
  if (/(?:^|\/)(?:preferred|lido00169$)/i.test(pref)) return PREFERRED;
  return /alternat|lido00170$/i.test(pref) ? ALTERNATIVE : UNMARKED;
}

export function preferredFirst(elements: XmlElement[], rankOf = rank): XmlElement[] {
  return elements.length < 2 ? elements : elements.toSorted((a, b) => rankOf(a) - rankOf(b));
}

export function identifiers(elements: XmlElement[]): Identifier[] {
  const found: Identifier[] = [];
  for (const element of preferredFirst(elements)) {
    const value = text(element);
    if (value) found.push({ value, type: attribute(element, 'type') });
  }
  return found;
}

function uriIn(parent: XmlElement | undefined, local: string): string | undefined {
  for (const element of children(parent, local)) {
    const value = text(element);
    if (value && startsAsWebAddress(value)) return value;
  }
  return undefined;
}

/** What a concept is known by, in any vocabulary. Before LIDO 1.0, and in units, it is bare text. */
function conceptParts(concept: XmlElement): { ids: string[]; labels: XmlElement[] } {
  const ids: string[] = [];
  const labels: XmlElement[] = [];
  let isBare = true;
  for (const node of concept.children) {
    if (typeof node === 'string') continue;
    isBare = false;
    let id: string | undefined;
    if (node.local === 'term') labels.push(node);
    else if (node.local === 'conceptID') id = text(node);
    else if (node.local === 'Concept') {
      id = attribute(node, 'about');
      for (const label of children(node, 'prefLabel')) labels.push(label);
    }
    if (id) ids.push(id);
  }
  return { ids, labels: isBare ? [concept] : labels };
}

/** Every identifier and label of some concepts, for recognising them. */
export function conceptNames(concepts: XmlElement[]): string[] {
  return gather(concepts, (concept) => {
    const { ids, labels } = conceptParts(concept);
    for (const label of labels) {
      const value = text(label);
      if (value) ids.push(value);
    }
    return ids;
  });
}

/** Synonyms and broader terms that the partner added for searching describe nothing. */
function mainLabels(labels: XmlElement[]): XmlElement[] {
  if (labels.length < 2) return labels;
  const main = labels.filter(
    (label) =>
      rank(label) !== ALTERNATIVE && attribute(label, 'addedSearchTerm') !== 'yes' && text(label),
  );
  return main.length > 0 ? preferredFirst(main) : labels;
}

export function terms(concepts: XmlElement[], fallback: Fallback): Term[] {
  const found: Term[] = [];
  for (const concept of concepts) {
    const { ids, labels } = conceptParts(concept);
    const names = texts(mainLabels(labels), fallback);
    if (ids.length === 0) {
      for (const name of names) found.push(name);
      continue;
    }
    const addresses = ids.filter(startsAsWebAddress);
    const uri = addresses[0];
    const matches = addresses.length > 1 ? addresses.slice(1) : undefined;
    const scheme = attribute(first(concept, 'conceptID'), 'source');
    if (names.length === 0 && uri) found.push({ value: uri, uri, scheme });
    for (const { value, language } of names) found.push({ value, language, uri, scheme, matches });
  }
  return found;
}

/** The one name to show, from the appellations at `path`. */
export function nameAt(
  parent: XmlElement | undefined,
  path: string,
  fallback: Fallback,
): Text | undefined {
  return texts(preferredFirst(select(parent, path)), fallback)[0];
}

function named(name: Text | undefined, uri: string | undefined): Term[] {
  return name ? [{ value: name.value, language: name.language, uri }] : [];
}

export function legalBodies(bodies: XmlElement[], fallback: Fallback): Agent[] {
  return gather(bodies, (body) =>
    named(nameAt(body, 'legalBodyName/appellationValue', fallback), uriIn(body, 'legalBodyID')),
  );
}

/** `display` is the set's free text, for an actor with no name of its own. */
export function actor(
  element: XmlElement | undefined,
  display: XmlElement[],
  fallback: Fallback,
): Agent[] {
  const name = nameAt(element, 'nameActorSet/appellationValue', fallback);
  const found: Agent[] = named(name ?? texts(display, fallback)[0], uriIn(element, 'actorID'));
  const life = first(element, 'vitalDatesActor');
  if (!life) return found;
  // Catalogues write zeros for "no date", and nines for "still alive".
  const date = (local: string): string | undefined =>
    /^(?!9999).*[1-9].*/.exec(text(first(life, local)) ?? '')?.[0];
  return found.map((agent) => ({ ...agent, born: date('earliestDate'), died: date('latestDate') }));
}

export function places(sets: XmlElement[], fallback: Fallback): Place[] {
  return gather(sets, (set) => {
    const place = first(set, 'place');
    const name =
      nameAt(place, 'namePlaceSet/appellationValue', fallback) ??
      nameAt(set, 'displayPlace', fallback);
    const found = named(name, uriIn(place, 'placeID'));
    const point = first(place, 'gml/Point');
    // A point in a national grid is no latitude and longitude.
    if (!point || !/^$|4326$|wgs.?84/i.test(attribute(point, 'srsName') ?? '')) return found;
    const [north, east] = text(first(point, 'pos'))?.split(' ') ?? [];
    return found.map((each) => ({ ...each, position: positionOf(north, east) }));
  });
}

/** The indexed terms of each set, or else its free text. */
export function materials(sets: XmlElement[], fallback: Fallback): Term[] {
  return gather(sets, (set) => {
    const indexed = terms(select(set, 'materialsTech/termMaterialsTech'), fallback);
    return indexed.length > 0 ? indexed : texts(children(set, 'displayMaterialsTech'), fallback);
  });
}
