import { distinct, firstOf } from '../../model/lists.js';
import { bareDoi, OPENAIRE_IDENTIFIER_TYPES } from '../../model/openaire.js';
import type { ItemOf, Study } from '../../model/study.js';
import { attribute, children, first, select, text, type XmlElement } from '../../xml/tree.js';
import {
  byLanguage,
  identifierOf,
  type LifecycleDocument,
  type Tagged,
} from './lifecycle-document.js';

type Identifier = ItemOf<'identifiers'> & Tagged;

const STUDY_NUMBER = /^study[ _]?(?:number|id)$/i;
const PUBLICATION = /publication|literature/i;

function knownAgency(name: string | undefined): string | undefined {
  return OPENAIRE_IDENTIFIER_TYPES.find((type) => type.toLowerCase() === name?.toLowerCase());
}

function userIds(document: LifecycleDocument, unit: XmlElement): (Tagged & { type: string })[] {
  return children(unit, 'UserID').flatMap((element) => {
    const value = text(element);
    const type = attribute(element, 'typeOfUserID') ?? attribute(element, 'type') ?? '';
    return value ? { value, type, language: document.languageOf(element) } : [];
  });
}

function internationalIdentifiers(document: LifecycleDocument, owner: XmlElement): Identifier[] {
  return select(owner, 'Citation/InternationalIdentifier').flatMap((element) => {
    const value = text(
      children(element).length > 0 ? first(element, 'IdentifierContent') : element,
    );
    const agency = text(first(element, 'ManagingAgency')) ?? attribute(element, 'type');
    if (!value) return [];
    return { value, agency: knownAgency(agency) ?? agency, language: document.languageOf(element) };
  });
}

/** The study number, from the first place that has one, and then the persistent identifiers. */
export function identifiers(
  document: LifecycleDocument,
  unit: XmlElement,
  holdings: XmlElement[],
): Identifier[] {
  const own = userIds(document, unit);
  const typed = (test: (type: string) => unknown): Identifier[] =>
    own
      .filter(({ type }) => test(type))
      .map(({ value, language, type }) => ({ value, language, agency: knownAgency(type) }));
  const numbers = firstOf<Identifier>(
    typed((type) => type === 'StudyNumber'),
    document.texts(holdings, 'Collection/CallNumber'),
    document.texts(holdings, 'Item/CallNumber'),
    typed((type) => STUDY_NUMBER.test(type)),
  );
  const persistent = distinct(
    [...internationalIdentifiers(document, unit), ...typed(knownAgency)],
    ({ value, agency = '' }) => `${agency} ${bareDoi(value) ?? value}`,
  );
  const value = identifierOf(unit);
  const internal = value ? [{ value, language: document.languageOf(unit) }] : [];
  return firstOf([...numbers, ...persistent], internal);
}

/** Where the archive names no page, a DOI leads to one. */
export function landingPages(
  document: LifecycleDocument,
  unit: XmlElement,
  holdings: XmlElement[],
): Tagged[] {
  const named = userIds(document, unit).filter(({ type }) => type === 'URLServiceProvider');
  const resolved = identifiers(document, unit, holdings).flatMap(({ value, language }) => {
    const doi = bareDoi(value)?.replace(/[#?]/g, encodeURIComponent);
    return doi ? { value: `https://doi.org/${doi}`, language } : [];
  });
  return firstOf(
    named.map(({ value, language }) => ({ value, language })),
    document.texts(holdings, 'Collection/URI'),
    document.texts(holdings, 'Item/URI'),
    resolved.slice(0, 1),
  );
}

export function publicationDates(document: LifecycleDocument, owner: XmlElement): Tagged[] {
  return firstOf(
    document.texts(owner, 'Citation/PublicationDate/SimpleDate'),
    document.texts(owner, 'Citation/PublicationDate/StartDate'),
  );
}

/** Other material also holds questionnaires and codebooks, which do not cite the study. */
export function relatedPublications(
  document: LifecycleDocument,
  unit: XmlElement,
): Study['relatedPublications'] {
  const materials = ['OtherMaterial', 'OtherMaterialScheme/OtherMaterial'];
  return distinct([
    ...materials.flatMap((path) => document.follow(unit, path)),
    ...children(unit, 'RelatedOtherMaterialReference').flatMap(
      (reference) => document.resolve(reference, 'OtherMaterial') ?? [],
    ),
  ])
    .filter((material) =>
      PUBLICATION.test(
        text(first(material, 'TypeOfMaterial')) ?? attribute(material, 'type') ?? '',
      ),
    )
    .flatMap((material) => {
      const descriptions = document.texts(material, 'Description');
      const [identifier] = internationalIdentifiers(document, material);
      const shared = {
        identifier: identifier?.value,
        identifierAgency: identifier?.agency,
        distributionDate: publicationDates(document, material)[0]?.value,
        uri: text(first(material, 'ExternalURLReference')),
      };
      const descriptionIn = byLanguage(descriptions);
      const titled = document
        .texts(material, 'Citation/Title')
        .map((title) => ({ ...title, description: descriptionIn(title.language) }));
      // With no title, the description is the whole reference.
      return firstOf<Tagged>(titled, descriptions).map((item) => ({ ...item, ...shared }));
    });
}

export function series(document: LifecycleDocument, unit: XmlElement): Study['studyGroups'] {
  return children(unit, 'SeriesStatement').flatMap((statement) => {
    const descriptionIn = byLanguage(document.texts(statement, 'SeriesDescription'));
    const locationIn = byLanguage(document.texts(statement, 'SeriesRepositoryLocation'));
    return document.texts(statement, 'SeriesName').map(({ value: name, language }) => ({
      name,
      language,
      description: descriptionIn(language),
      uri: locationIn(language),
    }));
  });
}
