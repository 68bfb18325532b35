import type { ArchivalUnit } from '../../model/archival-unit.js';
import { description, type Description, type Term, type Text } from '../../model/description.js';
import { distinct, distinctValues } from '../../model/lists.js';
import { attribute, outermost, select, type XmlElement } from '../../xml/tree.js';
import { ACCESS_POINTS } from './content-model.js';
import * as did from './did.js';
import type { InheritedFields } from './inherited-fields.js';
import { notes, prose, texts } from './text.js';

type Unit = XmlElement | undefined;

function levelOf(unit: Unit): string | undefined {
  const level = attribute(unit, 'level')?.toLowerCase();
  return level && level !== 'otherlevel' ? level : attribute(unit, 'otherlevel');
}

function terms(accessPoints: XmlElement[], language: string | undefined): Term[] {
  const all = accessPoints.flatMap((point) =>
    texts([point], language, did.heading).map((text) => ({
      value: text.value,
      language: text.language,
      uri: did.authorityUri(point),
      scheme: attribute(point, 'source'),
    })),
  );
  return distinctValues(all);
}

function materialLanguages(unit: Unit): string[] {
  // Version 1.0 had an attribute for it.
  const listed = attribute(unit, 'langmaterial')?.split(/[ ,;]+/) ?? [];
  const coded = select(unit, 'did/langmaterial').flatMap(did.languageCodes);
  return distinct([...coded, ...listed].filter(Boolean));
}

/** All that the finding aid's `archdesc` and a component describe in the same way. */
export function describeUnit(
  unit: Unit,
  { language, title, institutions }: InheritedFields,
): Description {
  const accessPoints = notes(unit, 'controlaccess').flatMap((group) =>
    outermost(group, ({ local }) => ACCESS_POINTS.has(local)),
  );
  const named = (name: string): XmlElement[] => accessPoints.filter(({ local }) => local === name);
  const topics = accessPoints.filter(({ local }) => local !== 'geogname' && local !== 'genreform');
  const originators = distinctValues(did.originators(unit));
  const titles = did.titles(unit, language);
  const level = levelOf(unit);
  return description({
    titles: titles.length === 0 && title ? [{ value: title, language }] : titles,
    creators: originators.filter(({ role }) => role !== 'source'),
    contributors: originators.filter(({ role }) => role === 'source'),
    subjects: terms(topics, language),
    abstracts: distinctValues([
      ...texts(select(unit, 'did/abstract'), language),
      ...texts(notes(unit, 'scopecontent'), language, prose),
    ]),
    publishers: distinct(institutions).map((value) => ({ value })),
    dates: did.dates(unit),
    places: distinctValues(texts(named('geogname'), language, did.heading)),
    types: distinctValues([
      ...(level ? [{ value: level }] : []),
      ...texts(named('genreform'), language, did.heading),
    ]),
    formats: distinctValues(did.extents(unit, language)),
    languages: materialLanguages(unit),
    identifiers: did.identifiers(unit),
    rightsNotes: texts(notes(unit, 'userestrict'), language, prose),
  });
}

export function archivalDetail(unit: Unit, { language }: InheritedFields): ArchivalUnit {
  const note = (name: string): Text[] => texts(notes(unit, name), language, prose);
  return {
    level: levelOf(unit),
    unitIds: did.unitIds(unit),
    containers: did.containers(unit),
    history: note('bioghist'),
    arrangement: note('arrangement'),
    accessRestrictions: note('accessrestrict'),
    locations: texts(select(unit, 'did/physloc'), language),
  };
}
