import { description, type Description, type Term, type Text, type Title } from './description.js';
import { distinct, distinctData } from './lists.js';
import type { RightsClaims } from './rights/claims.js';
import type { ItemOf, Study, StudyItem, StudySupplement } from './study.js';
import { addressesAsRelations } from './values/address-abstracts.js';
import { yearsOf } from './values/date-years.js';

export function valued<Item extends StudyItem>(items: Item[]): (Item & Text)[] {
  return items.filter((item): item is Item & Text => item.value !== undefined);
}

function texts(items: StudyItem[]): Text[] {
  return valued(items).map(({ value, language }) => ({ value, language }));
}

function term(item: ItemOf<'keywords'>): Partial<Term> {
  const { description: label, value: code, language, systemName, uri } = item;
  return { value: label ?? code, language, scheme: systemName, schemeUri: uri };
}

/** The main titles come first. */
export function titlesOfStudy(study: Study, supplement?: StudySupplement): Title[] {
  const typed = (type: string, items: StudyItem[] = []): Title[] =>
    texts(items).map((title) => ({ ...title, type }));
  return [
    ...texts(study.studyTitles),
    ...typed('TranslatedTitle', study.parallelStudyTitles),
    ...typed('Subtitle', supplement?.subtitles),
    ...typed('AlternativeTitle', supplement?.alternativeTitles),
  ];
}

/** A study stores only its own fields; the common description is a view of them. */
export function describeStudy(study: Study, supplement?: StudySupplement): Description {
  const dates = [
    ...study.publicationYears.map((item) => ({
      value: item.value ?? item.distributionDate,
      language: item.language,
      type: item.value ? 'Created' : 'Issued',
    })),
    ...texts(study.distributionDates).map((date) => ({ ...date, type: 'Issued' })),
  ];
  const described = description({
    titles: titlesOfStudy(study, supplement),
    creators: valued(study.principalInvestigators).map((item) => ({
      value: item.value,
      language: item.language,
      affiliation: item.organization,
      uri: item.externalLinkUri,
    })),
    contributors: texts(study.fundingAgencies).map((agency) => ({ ...agency, role: 'Funder' })),
    // One term is often both keyword and class, and one archive both distributor and publisher.
    subjects: distinctData(valued([...study.keywords, ...study.classifications].map(term))),
    abstracts: texts(study.abstracts),
    publishers: distinctData(texts([...study.distributors, ...study.publishers])),
    dates: distinct(valued(dates), (date) => `${date.type} ${date.value}`).map((date) => ({
      ...date,
      ...yearsOf(date.value),
    })),
    places: texts([...study.studyAreaCountries, ...study.geographicCoverages]),
    types: [{ value: 'Dataset', language: 'en' }],
    identifiers: distinct(
      valued(study.identifiers).map(({ value, agency }) => ({ value, type: agency })),
      ({ value, type = '' }) => `${type} ${value}`,
    ),
    links: distinct(
      valued([...study.studyUris, ...study.documentUris]).map((item) => ({
        url: item.value,
        label: item.description,
      })),
      (link) => link.url,
    ),
    relations: valued(
      study.relatedPublications.map((item) => ({
        value: item.identifier ?? item.value,
        language: item.language,
        type: 'IsCitedBy',
        identifierType: item.identifier && item.identifierAgency,
      })),
    ),
    rightsNotes: texts([
      ...study.dataCollectionCopyrights,
      ...study.dataAccess,
      ...(supplement?.specialPermissions ?? []),
    ]),
  });
  return addressesAsRelations(described);
}

/** A study has no field for a rights statement; archives that give one put it in one of these. */
export function studyRights(study: Study): RightsClaims {
  const notes = [
    ...study.dataCollectionCopyrights,
    ...study.dataAccess,
    ...study.dataAccessDescriptions,
  ];
  const values = (items: StudyItem[]): string[] => valued(items).map(({ value }) => value);
  return { resource: values(notes), access: values(study.dataAccess), other: [], required: false };
}
