import type { Content } from '../../model/content.js';
import { titlesOfStudy, valued } from '../../model/describe-study.js';
import { description, type Agent, type Text } from '../../model/description.js';
import { distinct, distinctData, firstOf } from '../../model/lists.js';
import { normaliseLanguage } from '../../model/values/language-tags.js';
import type { ItemOf, Study, StudySupplement } from '../../model/study.js';
import { GRANT_AGREEMENT, grantAgreement, mergeFunders } from './funders.js';
import { identifierType, UNAVAILABLE } from './vocabularies.js';

export type Dataset = Extract<Content, { kind: 'dataset' }>;

const ORCID = /\d{4}-\d{4}-\d{4}-\d{3}[\dX]/i;

function publisherOf(study: Study): Text[] {
  const candidates = firstOf<Text>(valued(study.distributors), valued(study.publishers));
  const english = candidates.find(({ language }) => normaliseLanguage(language) === 'en');
  return english ? [english] : candidates;
}

function creatorOf({
  value,
  language,
  organization,
}: ItemOf<'principalInvestigators'> & Text): Agent {
  return { value, language, affiliation: organization };
}

/** What the CESSDA repo handler's DataCite mapping takes from a study, identifier and year aside. */
function cessdaDataset(study: Study): Dataset {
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
      creators: valued(study.principalInvestigators).map(creatorOf),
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

/** An ISNI has the same shape, so the link must say that it is an ORCID iD. */
function orcidOf(author: ItemOf<'principalInvestigators'>): string | undefined {
  const link = [author.externalLinkTitle, author.externalLinkUri, author.externalLink].join(' ');
  const id = /orcid/i.test(link) ? ORCID.exec(link)?.[0] : undefined;
  return id && `https://orcid.org/${id.toUpperCase()}`;
}

/** A grant names its agency in full or by its abbreviation. One that names none is the only funder's. */
function fundersOf({ fundingAgencies, grantNumbers }: Study): Agent[] {
  const agencies = fundingAgencies.map((item) => ({
    ...item,
    value: item.value ?? item.abbreviation,
  }));
  const byName = new Map(
    agencies.flatMap((item) => [
      [item.abbreviation, item],
      [item.value, item],
    ]),
  );
  const isOnlyOne = distinct(agencies, ({ value }) => value).length === 1;
  const awarded = grantNumbers.map(({ agency: named, value: number }) => {
    const agency = named ? byName.get(named) : isOnlyOne ? agencies[0] : undefined;
    const value = agency?.value ?? named ?? UNAVAILABLE;
    const funder = agency?.abbreviation ?? agency?.value ?? named ?? '';
    return { value, grants: number ? [grantAgreement({ funder, number })] : [] };
  });
  const named = valued(agencies).map(({ value }) => ({ value }));
  return mergeFunders([...named, ...awarded].map((funder) => ({ ...funder, role: 'Funder' })));
}

/** A study that was read from DDI also gives what OpenAIRE's guidelines for data archives ask. */
export function datasetOf(study: Study, supplement?: StudySupplement): Dataset {
  const dataset = cessdaDataset(study);
  if (!supplement) return dataset;
  const more = {
    titles: titlesOfStudy(study, supplement),
    creators: valued(study.principalInvestigators).map((author) => ({
      ...creatorOf(author),
      uri: orcidOf(author),
    })),
    contributors: fundersOf(study),
  };
  return { ...dataset, description: { ...dataset.description, ...more } };
}
