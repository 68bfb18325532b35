import type { Content } from '../../model/content.js';
import type { Abstract, Description, Relation, Text } from '../../model/description.js';
import { distinct, firstOf, gather } from '../../model/lists.js';
import { withQualifiedNames } from '../../model/values/names.js';
import { descriptionsOf } from '../../model/values/previews.js';
import { isLanguageTag, languageCodesIn } from '../../model/values/languages.js';
import { attributeList, leaf, writeAll, XSI_NAMESPACE } from '../../xml/write.js';
import type { FormatWriter } from '../format.js';
import { tagged } from '../tagged.js';
import { DC_ELEMENTS, OAI_DC } from './namespaces.js';
import { COVERAGE } from './terms.js';

const SCHEMA = 'http://www.openarchives.org/OAI/2.0/oai_dc.xsd';

const ROOT_ATTRIBUTES = attributeList({
  'xmlns:oai_dc': OAI_DC,
  'xmlns:dc': DC_ELEMENTS,
  'xmlns:xsi': XSI_NAMESPACE,
  'xsi:schemaLocation': `${OAI_DC} ${SCHEMA}`,
});

/** Plain text has no language. */
type Value = Partial<Text> | string | undefined;

function one(name: string, item: Value): string {
  return typeof item === 'object' ? tagged(name, item) : leaf(name, item);
}

function each(name: string, items: Value[]): string {
  let markup = '';
  for (const item of items) markup += one(name, item);
  return markup;
}

function once(name: string, items: Value[]): string {
  if (items.length < 2) return each(name, items);
  return writeAll(distinct(items.map((item) => one(name, item))), String);
}

/** The CESSDA repo handler's mapping, in its order. A study read from DDI gives a little more. */
function ofStudy(
  { study, supplement, altered = {} }: Content & { kind: 'study' },
  statement?: string,
): string {
  const identifiers = [...study.identifiers, ...study.documentUris, ...study.studyUris];
  const subjects = study.keywords.map((item) => ({
    ...item,
    value: item.description ?? item.value,
  }));
  const languages = altered.languages ?? study.studyTitles.map((title) => title.language);
  const dates = study.publicationYears.map((item) => ({
    ...item,
    value: item.value ?? item.distributionDate,
  }));
  const isStated = study.dataCollectionCopyrights.some(({ value }) => value === statement);
  return (
    once(
      'dc:identifier',
      identifiers.map(({ value }) => value),
    ) +
    each('dc:title', [...study.studyTitles, ...(supplement?.subtitles ?? [])]) +
    each('dc:creator', study.principalInvestigators) +
    each('dc:publisher', study.publishers) +
    each('dc:description', study.abstracts) +
    each('dc:subject', subjects) +
    once('dc:language', languages) +
    each('dc:date', firstOf<Value>(dates, supplement?.documentDates ?? [])) +
    each('dc:type', altered.types ?? [{ value: 'Dataset', language: 'en' }]) +
    one('dc:rights', supplement && !isStated ? statement : undefined) +
    each('dc:rights', study.dataCollectionCopyrights) +
    each('dc:coverage', altered.places ?? study.studyAreaCountries) +
    each('dc:contributor', altered.contributors ?? []) +
    each('dc:format', altered.formats ?? []) +
    each('dc:relation', altered.relations ?? [])
  );
}

/**
 * Portals take the first address for the landing page. The links of Dublin Core are unmarked and
 * all among its identifiers, so it keeps the partner's order.
 */
function identifiersOf(kind: Content['kind'], about: Description): string[] {
  const own = about.identifiers.map(({ value }) => value);
  const pages = about.links.map(({ url }) => url);
  const files = about.media.map(({ url }) => url);
  if (kind !== 'resource') return [...pages, ...files, ...own];
  if (pages.length + files.length === 0) return own;
  const marked = about.links.filter((link) => link.isLandingPage).map(({ url }) => url);
  // A preview that came as a description or a relation is written there.
  const elsewhere = new Set(
    [...descriptionsOf(about), ...about.relations].map(({ value }) => value),
  );
  return [...marked, ...own, ...pages, ...files.filter((url) => !elsewhere.has(url))];
}

/** A value such as `German` or `eng; fre` is followed by its codes, which a harvester can read. */
function languagesOf({ languages }: Description): string[] {
  return gather(languages, (value) =>
    isLanguageTag(value) ? [value] : [value, ...languageCodesIn(value)],
  );
}

const withHeading = (abstract: Abstract): Value[] =>
  abstract.heading ? [abstract.heading, abstract] : [abstract];

const isSource = (relation: Relation): boolean => relation.type === 'IsDerivedFrom';

function ofDescription(content: Exclude<Content, { kind: 'study' }>, statement?: string): string {
  const { description: about } = content;
  const dates = about.dates.filter((date) => date.type !== COVERAGE);
  const periods = about.dates.filter((date) => date.type === COVERAGE);
  const related = about.relations.filter((relation) => !isSource(relation));
  const generalType = content.kind === 'dataset' ? content.resourceTypeGeneral : undefined;
  const types = about.types.some(({ value }) => value === generalType)
    ? about.types
    : [generalType, ...about.types];
  const notes = gather(about.rightsNotes, (note): Value[] =>
    note.uri === note.value ? [note.uri] : [note, note.uri],
  );
  const isStated = about.rightsNotes.some((note) => note.value === statement);
  return (
    once('dc:title', about.titles) +
    once('dc:creator', withQualifiedNames(about.creators)) +
    once('dc:subject', about.subjects) +
    once('dc:description', gather(descriptionsOf(about), withHeading)) +
    once('dc:publisher', about.publishers) +
    once('dc:contributor', withQualifiedNames(about.contributors)) +
    once('dc:date', dates) +
    once('dc:type', types) +
    once('dc:format', about.formats) +
    once('dc:identifier', identifiersOf(content.kind, about)) +
    once('dc:source', about.relations.filter(isSource)) +
    once('dc:language', languagesOf(about)) +
    once('dc:relation', related) +
    once('dc:coverage', [...about.places, ...periods]) +
    once('dc:rights', isStated ? notes : [statement, ...notes])
  );
}

export const dublinCoreWriter: FormatWriter = {
  prefix: 'oai_dc',
  version: 2,
  namespace: OAI_DC,
  schema: SCHEMA,
  hasNoIds: true,
  offers: () => true,
  write({ content, statement }) {
    const markup =
      content.kind === 'study' ? ofStudy(content, statement) : ofDescription(content, statement);
    return `<oai_dc:dc${ROOT_ATTRIBUTES}>${markup}</oai_dc:dc>`;
  },
};
