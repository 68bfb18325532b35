import { firstOf } from '../../model/lists.js';
import type { ItemOf, Study, StudySupplement } from '../../model/study.js';
import { attribute, children, first, select, text, type XmlElement } from '../../xml/tree.js';
import { publicationDates } from './lifecycle-citation.js';
import type { LifecycleDocument } from './lifecycle-document.js';

type Term = ItemOf<'keywords'>;

const EVENTS = { SimpleDate: 'single', StartDate: 'start', EndDate: 'end' };

/** 3.3 renamed the attributes that 3.1 and 3.2 begin with `codeList`. */
function vocabulary(element: XmlElement | undefined): Pick<Term, 'systemName' | 'uri'> {
  const named = (part: string): string | undefined =>
    attribute(element, `controlledVocabulary${part}`) ?? attribute(element, `codeList${part}`);
  return { systemName: named('Name') ?? attribute(element, 'codeListID'), uri: named('URN') };
}

function terms(
  document: LifecycleDocument,
  elements: XmlElement[],
  key: 'value' | 'description',
): Term[] {
  return elements
    .filter((element) => text(element))
    .map((element) => ({
      [key]: text(element),
      language: document.languageOf(element),
      ...vocabulary(element),
    }));
}

/** A method has a code, a description in each language, or both. */
function methods(document: LifecycleDocument, collections: XmlElement[], path: string): Term[] {
  return collections
    .flatMap((collection) => document.follow(collection, path))
    .flatMap((method) => {
      const codes = terms(document, children(method, `TypeOf${method.local}`), 'value');
      const described = firstOf(
        document.texts(method, 'Description'),
        document.texts(method, 'Content'),
      ).map(({ value, language }) => ({ ...codes[0], description: value, language }));
      return [...described, ...codes.slice(described.length > 0 ? 1 : 0)];
    });
}

function periods(document: LifecycleDocument, dates: XmlElement[]): Study['collectionPeriods'] {
  return dates.flatMap((period) =>
    Object.entries(EVENTS).flatMap(([local, event]) =>
      document.texts(period, local).map((date) => ({ ...date, event })),
    ),
  );
}

function countries(document: LifecycleDocument, areas: XmlElement[]): Study['studyAreaCountries'] {
  const located = areas
    .flatMap((area) => document.follow(area, 'GeographicLocation/LocationValue'))
    .flatMap((place) => {
      const abbreviation = text(first(place, 'GeographicLocationIdentifier/GeographicCode'));
      return document.texts(place, 'LocationValueName').map((name) => ({ ...name, abbreviation }));
    });
  const coded = document
    .texts(areas, 'CountryCode')
    .map((code) => ({ ...code, abbreviation: code.value }));
  return firstOf<ItemOf<'studyAreaCountries'>>(
    located,
    document.texts(areas, 'Country'),
    coded,
    document.texts(areas, 'Description'),
  );
}

/** A scheme also lists who was asked each question, so with no reference only its first counts. */
function universes(document: LifecycleDocument, unit: XmlElement): Study['universes'] {
  return firstOf(
    document.follow(unit, 'Universe'),
    document.follow(unit, 'ConceptualComponent/UniverseScheme/Universe').slice(0, 1),
  ).flatMap((universe) => {
    const included = !/^(?:false|0)$/.test(attribute(universe, 'isInclusive') ?? '');
    const texts = ['Description', 'HumanReadable', 'Label', 'UniverseName'].map((path) =>
      document.texts(universe, path),
    );
    return firstOf(...texts).map((item) => ({ ...item, included }));
  });
}

/** What a study is about, and how its data were collected. */
export function coverageAndMethods(document: LifecycleDocument, unit: XmlElement): Partial<Study> {
  const topics = (local: string): Term[] =>
    terms(document, document.follow(unit, `Coverage/TopicalCoverage/${local}`), 'description');
  const areas = document.follow(unit, 'Coverage/SpatialCoverage');
  const collections = document.follow(unit, 'DataCollection');
  return {
    keywords: topics('Keyword'),
    classifications: topics('Subject'),
    studyAreaCountries: countries(document, areas),
    geographicCoverages: document.texts(areas, 'Description'),
    universes: universes(document, unit),
    dataKinds: document.texts(unit, 'KindOfData'),
    analysisUnits: [
      ...terms(document, children(unit, 'AnalysisUnit'), 'value'),
      ...document
        .texts(unit, 'AnalysisUnitsCovered')
        .map(({ value, language }) => ({ description: value, language })),
    ],
    collectionPeriods: periods(
      document,
      collections.flatMap((each) => select(each, 'CollectionEvent/DataCollectionDate')),
    ),
    timeMethods: methods(document, collections, 'Methodology/TimeMethod'),
    samplingProcedures: methods(document, collections, 'Methodology/SamplingProcedure'),
    collectionModes: methods(document, collections, 'CollectionEvent/ModeOfCollection'),
  };
}

const ACCESS = [
  'Item/Access',
  'Collection/Item/Access',
  'DefaultAccess',
  'Collection/DefaultAccess',
];

export function accessTerms(holdings: XmlElement[]): XmlElement[] {
  return ACCESS.flatMap((path) => holdings.flatMap((holding) => select(holding, path)));
}

export function access(document: LifecycleDocument, holdings: XmlElement[]): Partial<Study> {
  const all = accessTerms(holdings);
  const ofItems = all.filter(({ local }) => local === 'Access');
  const types = terms(
    document,
    ofItems.flatMap((element) => children(element, 'TypeOfAccess')),
    'value',
  ).map(({ value, language, systemName }) => ({ value, language, elementVersion: systemName }));
  return {
    dataAccess: firstOf(
      document.texts(ofItems, 'Description'),
      document.texts(all, 'Restrictions'),
    ),
    dataAccessDescriptions: firstOf<ItemOf<'dataAccessDescriptions'>>(
      types,
      document.texts(all, 'AccessConditions'),
    ),
    citationRequirements: document.texts(all, 'CitationRequirement'),
    depositRequirements: document.texts(all, 'DepositRequirement'),
  };
}

/** `AlternateTitle` is missing here because it is read as a parallel title. */
export function supplement(
  document: LifecycleDocument,
  unit: XmlElement,
  holdings: XmlElement[],
): StudySupplement {
  const covered = document.follow(unit, 'Coverage/TemporalCoverage/ReferenceDate');
  return {
    subtitles: document.texts(unit, 'Citation/SubTitle'),
    alternativeTitles: [],
    timePeriods: periods(document, covered),
    specialPermissions: document.texts(accessTerms(holdings), 'AccessPermission/Statement'),
    accessNotes: [],
    documentDates: document.all('DDIInstance').flatMap((each) => publicationDates(document, each)),
  };
}
