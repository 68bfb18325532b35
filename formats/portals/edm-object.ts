import type { DateText, Form, Text } from '../../model/description.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { languageCodesOf } from '../../model/values/languages.js';
import { leaf, writeAll } from '../../xml/write.js';
import { PUBLICATION_YEAR } from '../datacite/publication-year.js';
import { COVERAGE } from '../dc/terms.js';
import { measurementTexts } from '../lido/measurements.js';
import { tagged } from '../tagged.js';
import { reference, type Entities } from './edm-entities.js';
import { edmTypeOf, ownTypesOf } from './edm-values.js';
import { address } from './markup.js';
import type { PortalRecord } from './portal-record.js';

const RELATIONS = new Map([
  ['IsDerivedFrom', 'dc:source'],
  ['IsPartOf', 'dcterms:isPartOf'],
  ['IsPublishedIn', 'dcterms:isPartOf'],
  ['HasPart', 'dcterms:hasPart'],
  ['HasVersion', 'dcterms:hasVersion'],
  ['IsVersionOf', 'dcterms:isVersionOf'],
  ['IsOriginalFormOf', 'dcterms:hasFormat'],
  ['IsVariantFormOf', 'dcterms:isFormatOf'],
  ['References', 'dcterms:references'],
  ['Cites', 'dcterms:references'],
  ['IsReferencedBy', 'dcterms:isReferencedBy'],
  ['IsCitedBy', 'dcterms:isReferencedBy'],
  ['Obsoletes', 'dcterms:replaces'],
  ['IsObsoletedBy', 'dcterms:isReplacedBy'],
  ['Requires', 'dcterms:requires'],
  ['IsRequiredBy', 'dcterms:isRequiredBy'],
]);

/** These date the record or its file, and Europeana would take them for the object's. */
const OF_THE_RECORD = /accession|available|updat|modif|submit|digiti[sz]|captured/i;
const PUBLICATION = /^(?:Issued$|publi[ck]|veröffentlich)/i;

function dateProperty({ type }: DateText, isMuseumObject: boolean): string | undefined {
  if (type === undefined) return 'dc:date';
  if (type === COVERAGE) return 'dcterms:temporal';
  if (type === PUBLICATION_YEAR || PUBLICATION.test(type)) return 'dcterms:issued';
  // A museum object has only the dates of its making or its publication.
  if (type === 'Created' || isMuseumObject) return 'dcterms:created';
  return OF_THE_RECORD.test(type) ? undefined : 'dc:date';
}

const textOrLink = (property: string, item: Text): string =>
  isWebAddress(item.value) ? reference(property, address(item.value)) : tagged(property, item);

/** The description decides which forms there are. The object only tells what each of them is. */
function forms({ content, about }: PortalRecord, entities: Entities): string {
  const object = content.kind === 'museum-object' ? content.object : undefined;
  if (about.formats.length === 0) return '';
  const materials = new Map(object?.materials.map((term) => [term.value, term]));
  const sizes = new Set(measurementTexts(object?.measurements ?? []));
  return writeAll(about.formats, (form: Form) => {
    const material = materials.get(form.value);
    if (material) return entities.subject('dcterms:medium', material);
    const isExtent = form.isExtent ?? sizes.has(form.value);
    return textOrLink(isExtent ? 'dcterms:extent' : 'dc:format', form);
  });
}

/** The properties of the `edm:ProvidedCHO`. They add to `entities`. */
export function objectProperties(record: PortalRecord, entities: Entities): string {
  const { about, content } = record;
  const isMuseumObject = content.kind === 'museum-object';
  // Their publishers are their holders, which `edm:dataProvider` names.
  const publishers = isMuseumObject || content.kind === 'archival-unit' ? [] : about.publishers;
  return (
    writeAll(about.titles, (title) => {
      const isMain =
        title === about.titles[0] || (title.type ?? 'TranslatedTitle') === 'TranslatedTitle';
      return tagged(isMain ? 'dc:title' : 'dcterms:alternative', title);
    }) +
    writeAll(about.creators, (agent) => entities.agent('dc:creator', agent)) +
    writeAll(about.contributors, (agent) => entities.agent('dc:contributor', agent)) +
    writeAll(publishers, (publisher) => tagged('dc:publisher', publisher)) +
    writeAll(about.abstracts, (item) =>
      tagged(item.type === 'TableOfContents' ? 'dcterms:tableOfContents' : 'dc:description', item),
    ) +
    writeAll(about.subjects, (term) => entities.subject('dc:subject', term)) +
    writeAll(ownTypesOf(record), (term) => entities.subject('dc:type', term)) +
    writeAll(about.dates, (date) => {
      const property = dateProperty(date, isMuseumObject);
      return property === undefined ? '' : entities.date(property, date);
    }) +
    writeAll(about.places, (place) => entities.place('dcterms:spatial', place)) +
    forms(record, entities) +
    writeAll(languageCodesOf(about), (code) => leaf('dc:language', code)) +
    writeAll(about.identifiers, ({ value }) => leaf('dc:identifier', value)) +
    writeAll(about.relations, (item) =>
      textOrLink(RELATIONS.get(item.type ?? '') ?? 'dc:relation', item),
    ) +
    leaf('edm:type', edmTypeOf(record))
  );
}
