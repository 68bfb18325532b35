import { distinctData, firstOf } from '../../model/lists.js';
import { study, STUDY_FIELD_NAMES, type Study } from '../../model/study.js';
import { attribute, children, select, type XmlElement } from '../../xml/tree.js';
import type { XmlReader } from '../format.js';
import { rightsOf } from './licences.js';
import { archives, creators, funding, publishers } from './lifecycle-agents.js';
import {
  identifiers,
  landingPages,
  publicationDates,
  relatedPublications,
  series,
} from './lifecycle-citation.js';
import { access, accessTerms, coverageAndMethods, supplement } from './lifecycle-content.js';
import { identifierOf, idOf, LifecycleDocument } from './lifecycle-document.js';
import { completeForPortals } from './fallbacks.js';
import { publicationYears } from './publication-years.js';

/** These may hold schemes of any kind. Inside them, only what `STUDY_LEVEL` lists is kept. */
const CONTAINERS = new Set([
  'Fragment',
  'ResourcePackage',
  'DataCollection',
  'ConceptualComponent',
]);

const STUDY_LEVEL = new Set([
  ...['URN', 'Agency', 'ID', 'Version', 'Citation'],
  ...['DDIInstance', 'ResourcePackage', 'Group', 'SubGroup', 'StudyUnit', 'Archive'],
  ...['OrganizationScheme', 'Organization', 'Individual', 'Relation'],
  ...['ConceptualComponent', 'UniverseScheme', 'UniverseSchemeReference', 'Universe'],
  ...['GeographicLocationScheme', 'GeographicLocation', 'OtherMaterialScheme', 'OtherMaterial'],
  ...['DataCollection', 'Methodology', 'MethodologyReference', 'CollectionEvent'],
]);

const BULK = new Set([
  ...['LogicalProduct', 'BaseLogicalProduct', 'PhysicalDataProduct', 'PhysicalInstance'],
  ...['Comparison', 'DDIProfile', 'Note'],
]);

function skips(element: XmlElement): boolean {
  const { local, parent } = element;
  if (local === 'Fragment') return children(element).some(skips);
  return BULK.has(local) || (CONTAINERS.has(parent?.local ?? '') && !STUDY_LEVEL.has(local));
}

/** An instance with no study unit, such as a series or a resource package, describes itself. */
function subjectOf(document: LifecycleDocument): XmlElement {
  const named = (...kinds: string[]): XmlElement[] =>
    children(document.root, 'TopLevelReference').flatMap(
      (reference) => document.resolve(reference, ...kinds) ?? [],
    );
  const [found] = firstOf(
    named('StudyUnit'),
    document.all('StudyUnit'),
    named('DDIInstance', 'Group', 'ResourcePackage'),
  );
  return found ?? document.root;
}

/** References reach one object by several ways, and each way would repeat it. */
function withoutRepeats(found: Study): Study {
  const fields = STUDY_FIELD_NAMES.map((field) => [field, distinctData<object>(found[field])]);
  return Object.fromEntries(fields) as Study;
}

function readStudy(document: LifecycleDocument, unit: XmlElement, holdings: XmlElement[]): Study {
  const [instance] = document.all('DDIInstance');
  const documentTitles = document.texts(instance, 'Citation/Title');
  const published = publicationDates(document, unit);
  const versionDate = attribute(unit, 'versionDate');
  return study({
    identifiers: identifiers(document, unit, holdings),
    studyTitles: firstOf(document.texts(unit, 'Citation/Title'), documentTitles),
    parallelStudyTitles: document.texts(unit, 'Citation/AlternateTitle'),
    documentTitles,
    principalInvestigators: creators(document, unit),
    publishers: publishers(document, instance),
    distributors: firstOf(publishers(document, unit), archives(document, holdings)),
    studyUris: landingPages(document, unit, holdings),
    distributionDates: published,
    publicationYears: publicationYears([], published),
    publicationDates: versionDate
      ? [{ value: versionDate, language: document.languageOf(unit) }]
      : [],
    abstracts: firstOf(document.texts(unit, 'Abstract'), document.texts(unit, 'Purpose')),
    copyrights: document.texts(instance, 'Citation/Copyright'),
    dataCollectionCopyrights: document.texts(unit, 'Citation/Copyright'),
    relatedPublications: relatedPublications(document, unit),
    studyGroups: series(document, unit),
    ...funding(document, unit),
    ...coverageAndMethods(document, unit),
    ...access(document, holdings),
  });
}

export const lifecycleReader: XmlReader = {
  name: 'ddi-lifecycle',
  version: 2,
  kind: 'study',
  roots: ['DDIInstance', 'FragmentInstance', 'StudyUnit'],
  matches: ({ namespace }) => /^ddi:(?:instance|studyunit):3_\d$/.test(namespace),
  skips,
  read(root, { defaultLanguage }) {
    const document = new LifecycleDocument(root, defaultLanguage);
    const unit = subjectOf(document);
    const holdings = document.follow(unit, 'Archive/ArchiveSpecific');
    const found = completeForPortals(withoutRepeats(readStudy(document, unit, holdings)));
    const terms = [...select(unit, 'Citation/Copyright'), ...accessTerms(holdings)];
    return {
      identifier: (root.local === 'DDIInstance' ? identifierOf(root) : undefined) ?? idOf(unit),
      namespace: root.namespace,
      content: { kind: 'study', study: found, supplement: supplement(document, unit, holdings) },
      rights: rightsOf(found, terms),
      warnings:
        document.all('StudyUnit').length > 1
          ? ['a DDI instance has several study units, and only one is described']
          : undefined,
    };
  },
};
