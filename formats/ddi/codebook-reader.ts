import { firstOf } from '../../model/lists.js';
import { bareDoi } from '../../model/openaire.js';
import {
  study,
  type ItemOf,
  type Study,
  type StudyItem,
  type StudySupplement,
} from '../../model/study.js';
import { attribute, children, first, select, type XmlElement } from '../../xml/tree.js';
import type { XmlReader } from '../format.js';
import {
  CODEBOOK_NAMESPACE,
  allowedValue,
  hasSubstance,
  MAPPINGS,
  SUPPLEMENT_MAPPINGS,
  type Item,
  type Mapping,
  type Shape,
} from './codebook-mapping.js';
import { rightsOf } from './licences.js';
import { completeForPortals } from './fallbacks.js';
import { publicationYears } from './publication-years.js';
import { languagesIn, lines, prose, type LanguageOf } from './text.js';

/** Of every version before 2.5. */
const LEGACY_NAMESPACE = 'http://www.icpsr.umich.edu/DDI';

const CLUSION: Item = { I: true, E: false };
const SHORT_WITH_YEAR = /^(?=.{4,32}$).*(?<!\d)[12]\d{3}(?!\d)/;
const PERSISTENT = /^(?:urn|hdl|ark):|^https?:\/\/(?:hdl\.handle\.net\/\d|.*\/(?:urn|ark):)/i;

function readAttributes(element: XmlElement | undefined, shape: Shape, item: Item): void {
  for (const [name, key] of Object.entries(shape.attributes ?? {})) {
    const value = attribute(element, name);
    if (value === undefined) continue;
    if (name === 'clusion') item[key] = CLUSION[value.toUpperCase()];
    else item[key] = allowedValue(name, value);
  }
}

function readText(element: XmlElement, { child, isName }: Mapping): string | undefined {
  if (element.local === 'abstract') return lines(element);
  if (child) return prose(element, [child.name]);
  // A concept or a link stands in for the text only where there is no other.
  return prose(element, isName ? ['ExtLink'] : ['concept']) ?? prose(element);
}

/** Archives put a date in `@date`, in the text or in both, whichever the mapping names. */
function dateElsewhere(element: XmlElement): string | undefined {
  if (element.local === 'prodDate') return attribute(element, 'date');
  if (element.local !== 'distDate' && element.local !== 'collDate') return undefined;
  const written = prose(element);
  return written && SHORT_WITH_YEAR.test(written) ? written : undefined;
}

const linksOrcid = (link: XmlElement): boolean =>
  /orcid/i.test(attribute(link, 'title') ?? attribute(link, 'URI') ?? '');

function readItems(root: XmlElement, mapping: Mapping, languageOf: LanguageOf): Item[] {
  const items = select(root, mapping.path).map((element) => {
    const item: Item = { language: languageOf(element) };
    if (mapping.text) item[mapping.text] = readText(element, mapping);
    readAttributes(element, mapping, item);
    const { child } = mapping;
    if (child?.text) {
      const candidates = children(element, child.name);
      // An author may have a second link, to the identifier of the affiliation.
      const inner =
        candidates.find(linksOrcid) ??
        candidates.find((candidate) => prose(candidate)) ??
        candidates[0];
      item[child.text] = prose(inner);
      readAttributes(inner, child, item);
    }
    item.value ??= dateElsewhere(element);
    return item;
  });
  return items.filter((item) => hasSubstance(item, mapping));
}

function firstFilled(element: XmlElement, path: string): XmlElement | undefined {
  return select(element, path).find((candidate) => prose(candidate));
}

function readInstruments(root: XmlElement, languageOf: LanguageOf): Study['instruments'] {
  return select(root, 'stdyDscr/othrStdyMat/relMat/citation/titlStmt').flatMap((statement) => {
    const title = firstFilled(statement, 'titl');
    const number = firstFilled(statement, 'IDNo');
    const named = title ?? number;
    if (!named) return [];
    return { value: prose(number), instrumentName: prose(title), language: languageOf(named) };
  });
}

function readPublications(
  publication: XmlElement,
  languageOf: LanguageOf,
): ItemOf<'relatedPublications'>[] {
  const description = prose(publication, ['citation']);
  const citations = children(publication, 'citation');
  if (citations.length === 0) {
    return description ? [{ description, language: languageOf(publication) }] : [];
  }
  const ownLink = first(publication, 'ExtLink');
  return citations.flatMap((citation) => {
    const title = firstFilled(citation, 'titlStmt/titl');
    if (!title) return [];
    const number = firstFilled(citation, 'titlStmt/IDNo');
    const date = first(citation, 'distStmt/distDate');
    const link = first(citation, 'holdings') ?? ownLink;
    return {
      value: prose(title),
      language: languageOf(title),
      description,
      identifier: prose(number),
      identifierAgency: attribute(number, 'agency'),
      distributionDate: date && (attribute(date, 'date') ?? dateElsewhere(date)),
      uri: attribute(link, 'URI'),
    };
  });
}

/** A series has one `serStmt` for each language, or one with a name in each. */
function readSeries(series: XmlElement, languageOf: LanguageOf): Study['studyGroups'] {
  const value = attribute(series, 'ID');
  const uri = attribute(series, 'URI');
  const names = children(series, 'serName').filter((name) => prose(name));
  const notes = children(series, 'serInfo').filter((note) => prose(note));
  if (!value && !uri && names.length + notes.length === 0) return [];
  const firstNotes = new Map(notes.toReversed().map((note) => [languageOf(note), prose(note)]));
  return (names.length > 0 ? names : [undefined]).map((name) => {
    const language = languageOf(name ?? notes[0] ?? series);
    return { value, uri, language, name: prose(name), description: firstNotes.get(language) };
  });
}

function readStudy(root: XmlElement, languageOf: LanguageOf): Study {
  const fields = Object.entries(MAPPINGS).map(([field, mapping]) => [
    field,
    readItems(root, mapping, languageOf),
  ]);
  const mapped = study(Object.fromEntries(fields) as Partial<Study>);
  return {
    ...mapped,
    publicationYears: publicationYears(mapped.publicationYears, mapped.distributionDates),
    instruments: readInstruments(root, languageOf),
    relatedPublications: select(root, 'stdyDscr/othrStdyMat/relPubl').flatMap((publication) =>
      readPublications(publication, languageOf),
    ),
    studyGroups: select(root, 'stdyDscr/citation/serStmt').flatMap((series) =>
      readSeries(series, languageOf),
    ),
  };
}

const DOCUMENT_MADE = {
  ...SUPPLEMENT_MAPPINGS.documentDates,
  path: 'docDscr/citation/prodStmt/prodDate',
};

function readSupplement(root: XmlElement, languageOf: LanguageOf): StudySupplement {
  const read = (field: keyof StudySupplement): Item[] =>
    readItems(root, SUPPLEMENT_MAPPINGS[field], languageOf);
  return {
    subtitles: read('subtitles'),
    alternativeTitles: read('alternativeTitles'),
    timePeriods: read('timePeriods'),
    specialPermissions: read('specialPermissions'),
    accessNotes: read('accessNotes'),
    documentDates: firstOf(read('documentDates'), readItems(root, DOCUMENT_MADE, languageOf)),
  };
}

function isPersistent({ value = '' }: StudyItem): boolean {
  return bareDoi(value) !== undefined || PERSISTENT.test(value);
}

/** Nesstar has the study's DOI where the place of access belongs, and may name only a producer. */
function completeLegacy(root: XmlElement, found: Study, languageOf: LanguageOf): Study {
  const places = { ...MAPPINGS.studyUris, path: 'stdyDscr/dataAccs/setAvail/accsPlac' };
  const producers = {
    ...MAPPINGS.principalInvestigators,
    path: 'stdyDscr/citation/prodStmt/producer',
  };
  return completeForPortals({
    ...found,
    studyUris: firstOf(found.studyUris, readItems(root, places, languageOf).filter(isPersistent)),
    principalInvestigators: firstOf(
      found.principalInvestigators,
      readItems(root, producers, languageOf),
    ),
  });
}

/**
 * An ordinary `holdings` address is no key: it can be the archive's home page, and then one study
 * would overwrite the next. Nor is `codeBook/@ID`, which tools make up at each export.
 */
function keyOf(root: XmlElement, found: Study): string | undefined {
  return (
    found.identifiers[0]?.value ??
    prose(firstFilled(root, 'docDscr/citation/titlStmt/IDNo')) ??
    [...found.studyUris, ...found.documentUris].find(isPersistent)?.value
  );
}

function namespaceOf(root: XmlElement): string {
  if (root.namespace.startsWith('ddi:codebook:') || root.namespace === LEGACY_NAMESPACE) {
    return root.namespace;
  }
  return /^2\.[5-9]/.test(attribute(root, 'version') ?? '') ? CODEBOOK_NAMESPACE : LEGACY_NAMESPACE;
}

export const codebookReader: XmlReader = {
  name: 'ddi-codebook',
  version: 2,
  kind: 'study',
  roots: ['codeBook'],
  // No other format has this root, and real files put it in any namespace, the envelope's included.
  matches: (root) => root.local === 'codeBook',
  skips: ({ local }) => local === 'dataDscr' || local === 'otherMat' || local === 'locMap',
  read(root, { defaultLanguage }) {
    const languageOf = languagesIn(root, defaultLanguage);
    const namespace = namespaceOf(root);
    const stated = readStudy(root, languageOf);
    const found =
      namespace === LEGACY_NAMESPACE ? completeLegacy(root, stated, languageOf) : stated;
    const terms = [
      'stdyDscr/citation/prodStmt/copyright',
      'stdyDscr/dataAccs/useStmt',
      'stdyDscr/dataAccs/notes',
    ].flatMap((path) => select(root, path));
    const availability = ['setAvail/avlStatus', 'typeOfAccess'].flatMap((path) =>
      select(root, `stdyDscr/dataAccs/${path}`),
    );
    return {
      identifier: keyOf(root, found),
      namespace,
      content: { kind: 'study', study: found, supplement: readSupplement(root, languageOf) },
      rights: rightsOf(found, terms, availability),
    };
  },
};
