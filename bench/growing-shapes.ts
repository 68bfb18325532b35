// The inputs for which ten times as much may take at most twelve times as long.
import * as library from './generate/library-shapes.js';
import * as mapped from './generate/mapped-shapes.js';
import * as generate from './generate/shapes.js';

/** Counts in the summary of an import. */
export type Expected = Record<string, number>;

export interface Shape {
  what: string;
  make: (count: number) => string | Buffer;
  /** Large enough that a tenth of it stands out from the start-up. */
  count: number;
  /** `xml` by default. */
  extension?: string;
  /** One created record by default. */
  expected?: (count: number) => Expected;
  /** The source's keys in `sheaf.yaml`. */
  source?: object;
  /** The time is that of serving it in these formats, and not of importing it. */
  servedAs?: string[];
}

const allCreated = (created: number): Expected => ({ created });
const allQuarantined = (quarantined: number): Expected => ({ quarantined });
/** Past the limit on repeats, what is timed is how soon the record is refused. */
const refusedIfMany = (count: number): Expected =>
  count > 1 ? { quarantined: 1 } : { created: 1 };

export const GROWING: Shape[] = [
  { what: 'media of one record', make: generate.manyMedia, count: 4000 },
  { what: 'links that repeat in LIDO', make: generate.repeatedLinks, count: 10_000 },
  { what: 'files under an embargo', make: generate.embargoedFiles, count: 40_000 },
  {
    what: 'files under terms as long as their list',
    make: library.filesUnderLongTerms,
    count: 40_000,
  },
  { what: 'records of one origin', make: generate.oneOrigin, count: 3000, expected: allCreated },
  {
    what: 'unclosed CDATA sections',
    make: generate.openCdata,
    count: 5000,
    expected: allQuarantined,
  },
  { what: 'parts and hosts in MODS', make: library.modsParts, count: 20_000 },
  { what: '540s, 856s and 880s in MARCXML', make: library.marcLocations, count: 20_000 },
  {
    what: 'the same in ISO 2709',
    make: library.iso2709Locations,
    count: 700,
    extension: 'mrc',
    expected: () => ({ created: 20 }),
  },
  { what: 'files in qualified Dublin Core', make: library.qualifiedFiles, count: 30_000 },
  { what: 'bitstreams in xoai', make: library.xoaiBitstreams, count: 20_000 },
  { what: 'files in OpenAIRE', make: library.openaireFiles, count: 40_000 },
  { what: 'chapters, descriptions and pages in METS', make: library.metsChapters, count: 10_000 },
  {
    what: 'files that inherit as many terms in METS, refused',
    make: library.metsInheritedTerms,
    count: 30_000,
    expected: refusedIfMany,
  },
  {
    what: 'the same in MODS',
    make: library.modsInheritedTerms,
    count: 30_000,
    expected: refusedIfMany,
  },
  { what: 'references to one organisation in DDI 3', make: library.ddiReferences, count: 30_000 },
  { what: 'types of a resource in EDM', make: library.edmTypes, count: 60_000 },
  { what: 'web resources in EDM', make: library.edmWebResources, count: 20_000 },
  {
    what: 'objects of one collection in EDM',
    make: library.edmCollection,
    count: 3000,
    expected: allCreated,
  },
  {
    what: 'columns',
    make: mapped.manyColumns,
    count: 15_000,
    extension: 'csv',
    expected: () => ({ created: 20 }),
  },
  {
    what: 'lines in a cell',
    make: mapped.largeCells,
    count: 9000,
    extension: 'csv',
    expected: () => ({ created: 20 }),
  },
  {
    what: 'rows with an unclosed quote',
    make: mapped.openQuotes,
    count: 5000,
    extension: 'csv',
    expected: allQuarantined,
  },
  {
    what: 'columns, shared texts, styles and sheets in a workbook',
    make: mapped.wideWorkbook,
    count: 15_000,
    extension: 'xlsx',
    expected: () => ({ created: 20 }),
  },
  {
    what: 'rows with a far cell and a long format in a workbook',
    make: mapped.sparseWorkbook,
    count: 2000,
    extension: 'xlsx',
    expected: allCreated,
  },
  {
    what: 'files in JSON, whose addresses a rule corrects',
    make: mapped.jsonFiles,
    count: 20_000,
    extension: 'json',
    source: { rules: [{ replace: 'media', pattern: '^http:', with: 'https:' }] },
  },
  {
    what: 'elements that XPath selects',
    make: mapped.anyXml,
    count: 20_000,
    source: {
      records: 'object',
      id: '@id',
      fields: {
        titles: 'name',
        subjects: 'tag/@name',
        creators: './/maker',
        contributors: 'part | name',
        places: '(tag/@name)[last()], part/(maker | name)/string()',
        publishers: 'distinct-values(tag/@name)',
        types: '* except (part, rights)',
        rights: 'rights',
      },
    },
  },
  {
    what: 'values that rules split, map and move',
    make: generate.manyValues,
    count: 10_000,
    source: {
      rules: [
        { split: 'subjects', at: ';' },
        { map: 'subjects', values: { 'Tide 0': 'Ebb' } },
        { move: 'creators', to: 'contributors' },
      ],
    },
  },
  {
    what: 'events whose actors a rule splits',
    make: generate.manyEvents,
    count: 10_000,
    source: { rules: [{ split: 'creators', at: ';' }] },
  },
  { what: 'paragraphs of HTML', make: generate.longHtml, count: 100_000 },
  { what: 'dates, and years in one date', make: generate.longDates, count: 20_000 },
  {
    what: 'values written as edm, oai_openaire and datacite',
    make: generate.manyValues,
    count: 20_000,
    source: { rules: [{ add: 'dataProvider', value: 'Harbour Museum' }] },
    servedAs: ['edm', 'oai_openaire', 'datacite'],
  },
];
