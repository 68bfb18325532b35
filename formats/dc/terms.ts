import type { Description, Text } from '../../model/description.js';
import { bareDoi } from '../../model/openaire.js';

/**
 * Adds a value to its list in a description. It keeps the object that it is given, and may change
 * it.
 */
type Adder = (into: Description, item: Text) => void;

type TextList =
  | 'titles'
  | 'creators'
  | 'contributors'
  | 'subjects'
  | 'abstracts'
  | 'publishers'
  | 'dates'
  | 'places'
  | 'types'
  | 'formats'
  | 'relations'
  | 'rightsNotes';

function list<Name extends TextList>(name: Name, more?: Partial<Description[Name][number]>): Adder {
  return (into, item) => into[name].push(more ? Object.assign(item, more) : item);
}

const date = (type: string): Adder => list('dates', { type });
const relation = (type: string): Adder => list('relations', { type });

const identifier: Adder = (into, { value }) => {
  into.identifiers.push(bareDoi(value) ? { value, type: 'DOI' } : { value });
};

/** The date type of `dcterms:temporal`, which refines `coverage` and not `date`. */
export const COVERAGE = 'Coverage';

/** Where each element and refinement goes, by its name in lower case. */
const TERMS: ReadonlyMap<string, Adder> = new Map(
  Object.entries({
    title: list('titles'),
    creator: list('creators'),
    subject: list('subjects'),
    description: list('abstracts'),
    publisher: list('publishers'),
    contributor: list('contributors'),
    date: list('dates'),
    type: list('types'),
    format: list('formats'),
    identifier,
    source: relation('IsDerivedFrom'),
    language: (into, { value }) => into.languages.push(value),
    relation: list('relations'),
    coverage: list('places'),
    rights: list('rightsNotes'),

    alternative: list('titles', { type: 'AlternativeTitle' }),
    abstract: list('abstracts'),
    tableofcontents: list('abstracts', { type: 'TableOfContents' }),
    provenance: list('abstracts', { type: 'Other' }),
    bibliographiccitation: list('relations'),
    rightsholder: list('contributors', { role: 'RightsHolder' }),
    available: date('Available'),
    created: date('Created'),
    dateaccepted: date('Accepted'),
    datecopyrighted: date('Copyrighted'),
    datesubmitted: date('Submitted'),
    issued: date('Issued'),
    modified: date('Updated'),
    valid: date('Valid'),
    temporal: date(COVERAGE),
    spatial: list('places'),
    extent: list('formats', { isExtent: true }),
    medium: list('formats'),
    accessrights: list('rightsNotes'),
    license: list('rightsNotes'),
    conformsto: list('relations'),
    hasformat: relation('IsOriginalFormOf'),
    isformatof: relation('IsVariantFormOf'),
    haspart: relation('HasPart'),
    ispartof: relation('IsPartOf'),
    hasversion: relation('HasVersion'),
    isversionof: relation('IsVersionOf'),
    references: relation('References'),
    isreferencedby: relation('IsReferencedBy'),
    replaces: relation('Obsoletes'),
    isreplacedby: relation('IsObsoletedBy'),
    requires: relation('Requires'),
    isrequiredby: relation('IsRequiredBy'),
  } satisfies Record<string, Adder>),
);

const REFINED = new Set(['title', 'description', 'date', 'format', 'relation', 'coverage']);

const TITLE_QUALIFIERS = new Map([
  ['subtitle', list('titles', { type: 'Subtitle' })],
  ['translated', list('titles', { type: 'TranslatedTitle' })],
]);

/** DSpace's qualifiers are DataCite's types, such as `accessioned` and `updated`, or its own. */
const qualifiedDate = (qualifier: string): Adder =>
  date(qualifier.charAt(0).toUpperCase() + qualifier.slice(1));

/**
 * Undefined for a name that is no term. Repositories also write `Title` and `date.issued`. Only a
 * date keeps an unknown qualifier.
 */
export function adderFor(local: string): Adder | undefined {
  const plain = TERMS.get(local);
  if (plain) return plain;
  const [name = '', qualifier = ''] = local.toLowerCase().split('.');
  const refined = REFINED.has(name) ? TERMS.get(qualifier) : undefined;
  if (refined) return refined;
  if (name === 'date' && qualifier) return qualifiedDate(qualifier);
  return (name === 'title' ? TITLE_QUALIFIERS.get(qualifier) : undefined) ?? TERMS.get(name);
}
