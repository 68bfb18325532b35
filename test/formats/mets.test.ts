import { describe, expect, it } from 'vitest';
import { catalogueOf } from '../support/catalogue.js';
import { CC_BY, IN_COPYRIGHT, mods, titled } from '../support/mods.js';
import { expectNoLeak } from '../support/no-leak.js';
import { newStore } from '../support/own-stores.js';

const DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/"';
const at = (name) => `https://example.org/${name}`;

const mets = (inner) =>
  `<m:mets xmlns:m="http://www.loc.gov/METS/" xmlns:xlink="http://www.w3.org/1999/xlink">${inner}</m:mets>`;
const section = (element, id, data, type = 'OTHER') =>
  `<m:${element} ID="${id}"><m:mdWrap MDTYPE="${type}"><m:xmlData>${data}</m:xmlData></m:mdWrap></m:${element}>`;
const dmd = (id, data, type?) => section('dmdSec', id, data, type);
const amd = (id, data) => `<m:amdSec>${section('rightsMD', id, data)}</m:amdSec>`;
const licence = (terms) =>
  `<rights><owner>Coast Library</owner><license>${terms}</license></rights>`;
const file = (id, more = '', url = at(id)) =>
  `<m:file ID="${id}" ${more}><m:FLocat xlink:href="${url}"/></m:file>`;
const group = (use, ...files) => `<m:fileGrp USE="${use}">${files.join('')}</m:fileGrp>`;
const logical = (inner = '') =>
  `<m:structMap TYPE="LOGICAL"><m:div><m:div DMDID="whole" TYPE="monograph">${inner}</m:div></m:div></m:structMap>`;
const oaiDc = (key) =>
  `<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" ${DC}><dc:title>${key}</dc:title><dc:identifier>${key}</dc:identifier></oai_dc:dc>`;

/** Two pages, listed backwards. The chapter is page 2. */
const book = ({ rights = amd('r', licence(CC_BY)), chapter = '', ofFirstPage = '' } = {}) =>
  mets(`${dmd('part', mods(titled('Chapter') + chapter))}${dmd('whole', mods(titled('Book')))}${rights}
    <m:amdSec>${section('digiprovMD', 'p', `<links><presentation>${at('book')}</presentation></links>`)}</m:amdSec>
    <m:fileSec>${group('DOWNLOAD', file('all.pdf'))}${group('THUMBS', file('t2.jpg'), file('t1.jpg'))}
      ${group('DEFAULT', file('d2.jpg'), file('d1.jpg'))}${group('MAX', file('m2.jpg'), file('m1.jpg', ofFirstPage))}
      ${group('PRESENTATION', file('disk', '', 'file:///scans/1.tif'))}</m:fileSec>
    ${logical('<m:div ID="c" DMDID="part"/>')}
    <m:structMap TYPE="PHYSICAL"><m:div><m:fptr FILEID="all.pdf"/>${[2, 1]
      .map(
        (n) =>
          `<m:div ID="p${n}" ORDER="${n}">${[...'tdm'].map((use) => `<m:fptr FILEID="${use}${n}.jpg"/>`).join('')}</m:div>`,
      )
      .join('')}</m:div></m:structMap>
    <m:structLink><m:smLink xlink:from="c" xlink:to="p2"/></m:structLink>`);

const ALL = ['t1.jpg', 'd1.jpg', 'm1.jpg', 't2.jpg', 'd2.jpg', 'm2.jpg', 'all.pdf'];
const namesOf = ({ media }) => media.map(({ url }) => url.replace(at(''), ''));

describe('METS', () => {
  it('is one record: the description that the logical map names, and the files in page order', async () => {
    const { nodes, manifest } = await catalogueOf(book());
    const found = await nodes('landingPage thumbnail dataProvider resourceType media { url }');
    expect(found).toMatchObject([
      {
        title: 'Book',
        sourceIdentifier: 'Book',
        landingPage: at('book'),
        thumbnail: at('t1.jpg'),
        dataProvider: 'Coast Library',
        resourceType: 'Book',
      },
    ]);
    expect(namesOf(found[0])).toEqual(ALL);
    const { items } = await manifest(found[0]);
    expect(items.map((canvas) => canvas.items[0].items[0].body.id)).toEqual([
      at('m1.jpg'),
      at('m2.jpg'),
    ]);
  });

  it('is the volume, where its periodical is described too', async () => {
    const volume = (about, ofPeriodical = '') =>
      mets(`${dmd('j', mods(titled('Tides') + ofPeriodical))}${dmd('v', mods(about))}${amd('r', licence(CC_BY))}
        <m:fileSec>${group('DEFAULT', file('1.jpg'))}</m:fileSec>
        <m:structMap TYPE="LOGICAL"><m:div DMDID="j" TYPE="periodical"><m:mptr xlink:href="${at('j')}"/>
        <m:div DMDID="v" TYPE="volume" LABEL="1902"/></m:div></m:structMap>`);
    const { nodes } = await catalogueOf({
      'a.xml': volume(titled('First year')),
      'b.xml': volume(
        '<identifier>v2</identifier>',
        `<accessCondition>${IN_COPYRIGHT}</accessCondition>`,
      ),
    });
    const found = await nodes('media { url }');
    expect(found.map((each) => [each.title, namesOf(each)]).sort()).toEqual([
      ['First year', ['1.jpg']],
      ['Tides, 1902', []],
    ]);
  });

  const context = (attributes) =>
    `<RightsDeclarationMD><RightsDeclaration>${CC_BY}</RightsDeclaration><Context ${attributes}/></RightsDeclarationMD>`;
  it.each([
    ['a licence with no version', { rights: amd('r', licence('cc-by')) }, []],
    ['the Public Domain Mark', { rights: amd('r', licence('pdm')) }, ALL],
    [
      'METSRights for everyone',
      { rights: amd('r', context('CONTEXTCLASS="GENERAL PUBLIC"')) },
      ALL,
    ],
    ['METSRights for a group', { rights: amd('r', context('CONTEXTCLASS="MANAGED GRP"')) }, []],
    [
      'an embargo',
      { rights: amd('r', context('CONTEXTCLASS="GENERAL PUBLIC" start-date="2090-01-01"')) },
      [],
    ],
    [
      'a chapter in copyright',
      { chapter: `<accessCondition>${IN_COPYRIGHT}</accessCondition>` },
      ALL.slice(0, 3),
    ],
    ['an open chapter', { rights: '', chapter: `<accessCondition>${CC_BY}</accessCondition>` }, []],
    [
      'an open file',
      { rights: amd('f', licence(CC_BY)), ofFirstPage: 'ADMID="f"' },
      ['t1.jpg', 'm1.jpg'],
    ],
    [
      'a file in copyright',
      {
        rights: amd('r', licence(CC_BY)) + amd('f', licence(IN_COPYRIGHT)),
        ofFirstPage: 'ADMID="f"',
      },
      ['d1.jpg', ...ALL.slice(3)],
    ],
  ])('shows what is open with %s', async (_, parts, shown) => {
    const { nodes } = await catalogueOf(book(parts));
    expect(namesOf((await nodes('media { url }'))[0])).toEqual(shown);
  });

  const field = (element, qualifier, value) =>
    `<field mdschema="dc" element="${element}" ${qualifier && `qualifier="${qualifier}"`}>${value}</field>`;
  it.each([
    ['MODS', mods(`${titled('Tides')}<note type="provenance">secret@example.org</note>`)],
    [
      'dim',
      `<dim xmlns="http://www.dspace.org/xmlns/dspace/dim">${field('title', '', 'Tides')}${field('identifier', 'uri', at('1'))}${field('description', 'provenance', 'secret@example.org')}</dim>`,
    ],
    [
      'loose Dublin Core',
      `<dc:title ${DC}>Tides</dc:title><dc:identifier ${DC}>1</dc:identifier><dc:description.provenance ${DC}>secret</dc:description.provenance>`,
    ],
    [
      'MARC 21',
      '<record xmlns="http://www.loc.gov/MARC21/slim"><leader>00000nam a2200000 a 4500</leader><controlfield tag="001">1</controlfield><datafield tag="245" ind1="0" ind2="0"><subfield code="a">Tides.</subfield></datafield></record>',
    ],
  ])("reads %s, and leaves out DSpace's bundles for staff", async (_, data) => {
    const store = await newStore();
    await store.load(
      mets(`${dmd('whole', data)}${amd('r', licence(CC_BY))}
        <m:fileSec>${group('ORIGINAL', file('a.pdf'))}${group('TEXT', file('secret.pdf.txt'))}${group('LICENSE', file('secret.txt'))}</m:fileSec>`),
    );
    const records = await store.records();
    expect(records).toMatchObject([{ title: 'Tides' }]);
    expect(namesOf(records[0].body.content.description)).toEqual(['a.pdf']);
    expect(JSON.stringify(records)).not.toContain('secret');
  });

  const lido =
    '<lido xmlns="http://www.lido-schema.org"><lidoRecID>vase</lidoRecID><descriptiveMetadata><objectIdentificationWrap><titleWrap><titleSet><appellationValue>Vase</appellationValue></titleSet></titleWrap></objectIdentificationWrap></descriptiveMetadata></lido>';
  it.each([
    ['Dublin Core', dmd('whole', oaiDc('a')), ['a']],
    ['Dublin Core beside MODS', dmd('whole', mods(titled('m'))) + dmd('other', oaiDc('a')), ['a']],
    ["a chapter's Dublin Core", dmd('part', oaiDc('b')) + dmd('whole', oaiDc('a')), ['a', 'b']],
    ['LIDO', dmd('whole', lido), ['vase']],
  ])('keeps the identifiers of %s in a bare document', async (_, sections, identifiers) => {
    const store = await newStore();
    await store.load(mets(sections + logical('<m:div DMDID="part"/>')), {
      settings: { defaultRights: CC_BY },
    });
    const records = await store.records();
    expect(records.map((each) => each.sourceIdentifier).sort()).toEqual(identifiers);
    expect(await store.quarantine()).toEqual([]);
  });

  it('names a description that it cannot read, and loses only a broken document', async () => {
    const store = await newStore();
    const documents = [
      dmd('whole', '<teiHeader/>', 'TEIHDR'),
      `${dmd('whole', oaiDc('a'))}<broken>`,
      dmd('whole', oaiDc('b')),
    ];
    const { causes } = await store.load(`<all>${documents.map(mets).join('\n')}</all>`);
    expect(causes).toEqual({ 'unsupported-format': 1, 'ill-formed': 1 });
    expect(JSON.stringify(await store.quarantine())).toContain('METS document is TEIHDR');
    expect(await store.titles()).toEqual(['b']);
  });

  it('lets no withheld address leak', () =>
    expectNoLeak((address, rights) =>
      mets(`${dmd('whole', mods(`${titled('a')}<note>At ${address}</note><location><url access="object in context">${address}</url></location>`))}
        ${amd('r', licence(rights))}<m:amdSec>${section('digiprovMD', 'p', `<links><reference>${address}</reference></links>`)}</m:amdSec>
        <m:fileSec>${group('DEFAULT', file('f', '', address))}</m:fileSec>${logical()}`),
    ));
});
