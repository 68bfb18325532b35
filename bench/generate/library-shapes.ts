// Awkward shapes in the formats of libraries and repositories. Each is one record, unless it says so.
import { marcRecord } from './iso2709.js';
import { record, response, STATEMENTS, times } from './shapes.js';

const [OPEN = '', IN_COPYRIGHT = ''] = STATEMENTS;
const SITE = 'https://library.example.org';
const XLINK = 'xmlns:xlink="http://www.w3.org/1999/xlink"';

const underHeader = (xml: string): string =>
  response(record(0).replace(/<oai_dc:dc.*<\/oai_dc:dc>/, () => xml));

const mods = (inner: string): string =>
  `<mods xmlns="http://www.loc.gov/mods/v3"><titleInfo><title>Tides</title></titleInfo>${inner}</mods>`;

/** The parts of one part, which all name the same file, and as many hosts. */
export const modsParts = (count: number): string =>
  underHeader(
    mods(
      `<relatedItem type="constituent">${times(count, (at) => `<relatedItem type="constituent"><accessCondition>Track ${at}</accessCondition><location><url>${SITE}/all.mp3</url></location></relatedItem>`)}</relatedItem>` +
        times(
          count,
          (at) =>
            `<relatedItem type="host"><titleInfo><title>Series ${at}</title></titleInfo></relatedItem>`,
        ),
    ),
  );

/** Each file has terms of its own, and a note in another script. */
const marcFields = (count: number): string[] => [
  '24500$aTides',
  ...Array.from({ length: count }, (_, at) => [
    `540  $3v. ${at}$aIn copyright`,
    `85640$3v. ${at}$u${SITE}/${at}.pdf`,
    `880  $6500-00$aТом ${at}`,
  ]).flat(),
];

function dataField(field: string): string {
  const [, ...subfields] = field.split('$');
  const inner = subfields.map((each) => `<subfield code="${each[0]}">${each.slice(1)}</subfield>`);
  return `<datafield tag="${field.slice(0, 3)}" ind1="${field[3]}" ind2="${field[4]}">${inner.join('')}</datafield>`;
}

export const marcLocations = (count: number): string =>
  underHeader(
    `<record xmlns="http://www.loc.gov/MARC21/slim">${marcFields(count).map(dataField).join('')}</record>`,
  );

/** Twenty records, since one cannot pass 99,999 bytes. */
export const iso2709Locations = (count: number): string =>
  times(20, (at) => marcRecord([`001${at}`, ...marcFields(count)]));

export const qualifiedFiles = (count: number): string =>
  underHeader(
    `<qualifieddc xmlns:dcterms="http://purl.org/dc/terms/"><dcterms:title>Tides</dcterms:title>${times(count, (at) => `<dcterms:hasPart>${SITE}/bitstream/${at}</dcterms:hasPart><dcterms:creator>Maker ${at}</dcterms:creator>`)}</qualifieddc>`,
  );

/** Each file is withheld with a warning that quotes the same long sentence. */
export const filesUnderLongTerms = (count: number): string =>
  underHeader(
    mods(
      `<accessCondition>${'Ask us first. '.repeat(count)}See ${OPEN} too.</accessCondition>${times(count, (at) => `<location><url>${SITE}/${at}.jpg</url></location>`)}`,
    ),
  );

const bundle = (name: string, count: number, ending: string): string =>
  `<element name="bundle"><field name="name">${name}</field><element name="bitstreams">${times(count, (at) => `<element name="bitstream"><field name="name">${at}${ending}</field><field name="url">${SITE}/bitstream/${at}${ending}</field></element>`)}</element></element>`;

export const xoaiBitstreams = (count: number): string =>
  underHeader(
    `<metadata xmlns="http://www.lyncode.com/xoai"><element name="dc"><element name="title"><element name="none"><field name="value">Tides</field></element></element></element><element name="bundles">${bundle('ORIGINAL', count, '.pdf')}${bundle('THUMBNAIL', count, '.pdf.jpg')}</element></metadata>`,
  );

export const openaireFiles = (count: number): string =>
  underHeader(
    `<oaire:resource xmlns:oaire="http://namespace.openaire.eu/schema/oaire/" xmlns="http://datacite.org/schema/kernel-4"><titles><title>Tides</title></titles>${times(count, (at) => `<oaire:file accessRightsURI="http://purl.org/coar/access_right/c_16ec">${SITE}/${at}.pdf</oaire:file>`)}</oaire:resource>`,
  );

const dmdSec = (id: string, inner = ''): string =>
  `<dmdSec ID="${id}"><mdWrap MDTYPE="MODS"><xmlData>${mods(inner)}</xmlData></mdWrap></dmdSec>`;

const fileSec = (count: number): string =>
  `<fileSec><fileGrp USE="DEFAULT">${times(count, (at) => `<file ID="f${at}"><FLocat xlink:href="${SITE}/${at}.jpg"/></file>`)}</fileGrp></fileSec>`;

/** Chapters in copyright, 100 levels down, that each link to all the pages. The book names each description. */
export function metsChapters(count: number): string {
  const sections = times(count, (at) =>
    dmdSec(`d${at}`, `<accessCondition>${IN_COPYRIGHT}</accessCondition>`),
  );
  const chapters = times(count, (at) => `<div ID="c${at}" DMDID="d${at}"/>`);
  const pages = times(count, (at) => `<div ORDER="${at}"><fptr FILEID="f${at}"/></div>`);
  const links = times(count, (at) => `<smLink xlink:from="c${at}" xlink:to="pages"/>`);
  const book = `<div DMDID="book${times(count, (at) => ` d${at}`)}">${'<div>'.repeat(100)}${chapters}${'</div>'.repeat(100)}</div>`;
  return underHeader(
    `<mets xmlns="http://www.loc.gov/METS/" ${XLINK}>${dmdSec('book')}${sections}${fileSec(count)}<structMap TYPE="LOGICAL">${book}</structMap><structMap TYPE="PHYSICAL"><div ID="pages">${pages}</div></structMap><structLink>${links}</structLink></mets>`,
  );
}

/** Each chapter has terms of its own and names no pages, so all the terms cover all the files. */
export function metsInheritedTerms(count: number): string {
  const sections = times(count, (at) =>
    dmdSec(`d${at}`, `<accessCondition>Ask lender ${at}</accessCondition>`),
  );
  const chapters = times(count, (at) => `<div DMDID="d${at}"/>`);
  return underHeader(
    `<mets xmlns="http://www.loc.gov/METS/" ${XLINK}>${dmdSec('book')}${sections}${fileSec(count)}<structMap TYPE="LOGICAL"><div DMDID="book">${chapters}</div></structMap></mets>`,
  );
}

/** Each track adds a term to the many of the part that holds them all. */
export const modsInheritedTerms = (count: number): string =>
  underHeader(
    mods(
      `<relatedItem type="constituent">${times(count, (at) => `<accessCondition>Ask lender ${at}</accessCondition>`)}${times(count, (at) => `<relatedItem type="constituent"><accessCondition>Track ${at}</accessCondition><location><url>${SITE}/${at}.mp3</url></location></relatedItem>`)}</relatedItem>`,
    ),
  );

/** So many creators refer to one organisation, which the study's archive describes as many times. */
export const ddiReferences = (count: number): string =>
  underHeader(
    `<StudyUnit xmlns="ddi:studyunit:3_2"><Citation><Title>Tides</Title>${times(count, () => '<Creator><CreatorReference><ID>harbour</ID></CreatorReference></Creator>')}</Citation><Archive>${times(count, () => '<Organization><ID>harbour</ID><OrganizationName>Harbour Board</OrganizationName></Organization>')}</Archive></StudyUnit>`,
  );

const rdf = (nodes: string): string =>
  `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:edm="http://www.europeana.eu/schemas/edm/" xmlns:ore="http://www.openarchives.org/ore/terms/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:cc="http://creativecommons.org/ns#" xmlns:odrl="http://www.w3.org/ns/odrl/2/">${nodes}</rdf:RDF>`;

const edmObject = (at: number, said: string, shown = ''): string =>
  `<edm:ProvidedCHO rdf:about="#o${at}"><dc:title>Tides</dc:title>${said}</edm:ProvidedCHO><ore:Aggregation rdf:about="#a${at}"><edm:aggregatedCHO rdf:resource="#o${at}"/>${shown}</ore:Aggregation>\n`;

/** Each describes the same licence anew. */
export const edmWebResources = (count: number): string =>
  underHeader(
    rdf(
      edmObject(
        0,
        '',
        times(
          count,
          (at) =>
            `<edm:hasView><edm:WebResource rdf:about="${SITE}/${at}.jpg"><edm:rights><cc:License rdf:about="#licence"><odrl:inheritFrom rdf:resource="${OPEN}"/></cc:License></edm:rights></edm:WebResource></edm:hasView>`,
        ),
      ),
    ),
  );

/** The object has so many types, and names so often a subject that has as many. */
export function edmTypes(count: number): string {
  const types = times(count, (at) => `<rdf:type rdf:resource="${SITE}/types/${at}"/>`);
  const subjects = times(count, () => '<dc:subject rdf:resource="#tides"/>');
  return underHeader(
    rdf(
      `${edmObject(0, types + subjects)}<rdf:Description rdf:about="#tides"><dc:title>Tides</dc:title>${types}</rdf:Description>`,
    ),
  );
}

/** So many records, and a collection that lists them all. */
export const edmCollection = (count: number): string =>
  rdf(
    times(count, (at) => edmObject(at, '<dcterms:isPartOf rdf:resource="#all"/>')) +
      `<rdf:Description rdf:about="#all"><dc:title>All</dc:title>${times(count, (at) => `<dcterms:hasPart rdf:resource="#o${at}"/>`)}</rdf:Description>`,
  );
