import type { Content } from '../../model/content.js';
import { valued } from '../../model/describe-study.js';
import { description, type Text } from '../../model/description.js';
import { distinct, distinctData, firstOf } from '../../model/lists.js';
import { normaliseLanguage } from '../../model/language.js';
import type { Study } from '../../model/study.js';
import { identifierType } from './vocabularies.js';

export type Dataset = Extract<Content, { kind: 'dataset' }>;

const GRANT_AGREEMENT = 'info:eu-repo/grantAgreement/';

function publisherOf(study: Study): Text[] {
  const candidates = firstOf<Text>(valued(study.distributors), valued(study.publishers));
  const english = candidates.find(({ language }) => normaliseLanguage(language) === 'en');
  return english ? [english] : candidates;
}

/** What the CESSDA repo handler's DataCite mapping takes from a study, identifier and year aside. */
export function datasetOf(study: Study): Dataset {
  const grants = study.grantNumbers.filter(({ value }) => value?.startsWith(GRANT_AGREEMENT));
  const funders = valued(
    grants.map(({ agency, value }) => ({ value: agency, uri: value, role: 'Funder' })),
  );
  const subjects = [...study.keywords, ...study.classifications].map((item) => ({
    value: item.description ?? item.value,
    language: item.language,
    scheme: item.systemName,
    schemeUri: item.uri,
  }));
  const citing = study.relatedPublications
    .filter((item) => identifierType(item.identifierAgency) !== undefined)
    .map((item) => ({
      value: item.identifier,
      type: 'IsCitedBy',
      identifierType: item.identifierAgency,
    }));
  return {
    kind: 'dataset',
    resourceTypeGeneral: 'Dataset',
    description: description({
      creators: valued(study.principalInvestigators).map(({ value, language, organization }) => ({
        value,
        language,
        affiliation: organization,
      })),
      titles: valued(study.studyTitles),
      publishers: publisherOf(study),
      subjects: distinctData(valued(subjects)),
      contributors: distinct(funders, ({ value, uri }) => `${uri} ${value}`),
      dates: valued(
        study.publicationYears.map((item) => ({ value: item.distributionDate, type: 'Issued' })),
      ),
      relations: valued(citing),
      rightsNotes: valued(study.dataAccess),
      abstracts: valued(study.abstracts),
      places: valued(study.geographicCoverages),
    }),
  };
}
