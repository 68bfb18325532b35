import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { rdf } from '../support/edm.js';
import { mappedSource } from '../support/mapped-source.js';
import { mods, titled } from '../support/mods.js';

const dc = (title) =>
  `<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>${title}</dc:title><dc:identifier>${title}</dc:identifier></oai_dc:dc>`;
const marc = (type, title) =>
  `<record xmlns="http://www.loc.gov/MARC21/slim"><leader>00000n${type}m a2200000 a 4500</leader><controlfield tag="001">${title}</controlfield><datafield tag="245" ind1="0" ind2="0"><subfield code="a">${title}</subfield></datafield></record>`;
const ISO_2709 = '00061nam a2200049 a 4500001000200000245000900002\x1E1\x1E00\x1FaBook\x1E\x1D';

describe('a folder with files that are not named as XML', () => {
  const others = { 'in/a.mrc': ISO_2709, 'in/b.mods': mods(titled('Map')) };

  it.each([
    ['passes over them beside Dublin Core', { 'in/c.xml': dc('Jug') }, ['Jug']],
    ['reads them beside MARCXML', { 'in/c.xml': marc('a', 'Atlas') }, ['Atlas', 'Book', 'Map']],
    ['reads them alone', {}, ['Book', 'Map']],
  ])('%s', async (_, files, titles) => {
    const museum = await mappedSource({}, { ...others, ...files });
    expect(await museum.load('in')).toMatchObject({ status: 'complete', received: titles.length });
    expect(await museum.titles()).toEqual(titles);
  });
});

describe('an import', () => {
  it('loses only the broken record of those that an rdf:RDF wraps', async () => {
    const records = [dc('Cup'), dc('Jug').replace('</dc:title>', ''), dc('Pot')].join('\n');
    const museum = await mappedSource({}, { 'a.xml': `\n${rdf(records)}` });
    expect(await museum.load('a.xml')).toMatchObject({ received: 3, quarantined: 1 });
    expect(await museum.titles()).toEqual(['Cup', 'Pot']);
  });

  it('shows a selector no text for staff, also inside METS', async () => {
    const fields = ['490', '590', '949', 'CAT']
      .map((tag) => `<datafield tag="${tag}"><subfield code="a">In ${tag}</subfield></datafield>`)
      .join('');
    const record = (title) => marc('a', title).replace('</record>', `${fields}</record>`);
    const mets = (data) =>
      `<mets xmlns="http://www.loc.gov/METS/"><dmdSec ID="d"><mdWrap><xmlData>${data}</xmlData></mdWrap></dmdSec></mets>`;
    const dim = `<dim xmlns="http://www.dspace.org/xmlns/dspace/dim"><field mdschema="dc" element="title">Item</field>
      <field mdschema="dc" element="identifier" qualifier="uri">item</field>
      <field mdschema="dc" element="description" qualifier="provenance">In the log</field></dim>`;
    const museum = await mappedSource(
      { fields: { abstracts: './/text()[starts-with(., "In ")]' } },
      {
        'in/a.xml': record('Atlas'),
        'in/b.xml': mets(record('Book')),
        'in/c.xml': mets(mods(`${titled('Map')}<note type="admin">In the safe</note>`)),
        'in/d.xml': mets(dim),
      },
    );
    expect(await museum.load('in')).toMatchObject({ created: 4 });
    const abstracts = Object.values(await museum.described()).flatMap((each) => each.abstracts);
    expect(abstracts.map(({ value }) => value)).toEqual(['In 490', 'In 490']);
  });

  it('leaves out the MARC holdings under a header, before or after their record', async () => {
    const metadata = marc('x', 'Copy 1') + marc('a', 'Atlas') + marc('y', 'Copy 2');
    const record = `<record><header><identifier>a</identifier></header><metadata>${metadata}</metadata></record>`;
    const museum = await mappedSource({}, { 'a.xml': record });
    expect(await museum.load('a.xml')).toMatchObject({ status: 'complete', received: 1 });
    expect(await museum.titles()).toEqual(['Atlas']);
  });

  it.each([
    ['a.xml', dc('Jug'), '*:title', '*:title['],
    ['a.csv', 'ID,Name\n1,Jug', 'Name', 'Nmae'],
    ['a.json', '[{"id":1,"name":"Jug"}]', '$.name', '$.name['],
  ])('of %s does not remember a selector that it failed on', async (name, text, good, bad) => {
    const museum = await mappedSource({ fields: { titles: good } }, { [name]: text });
    await museum.load(name);
    museum.declare({ fields: { titles: bad } });
    expect(await museum.load(name)).toMatchObject({ status: 'failed' });
    rmSync(join(museum.cwd, 'sheaf.yaml'));
    expect(await museum.load(name)).toMatchObject({ status: 'complete', unchanged: 1 });
  });

  it("changes a finding aid's title in its components too", async () => {
    const did = (title) => `<did><unittitle>${title}</unittitle></did>`;
    const ead = `<ead><eadheader><eadid>f</eadid></eadheader><archdesc level="fonds">${did('Papers, gift of A. Berg')}<dsc><c id="c">${did('Letters')}</c></dsc></archdesc></ead>`;
    const rules = [{ replace: 'titles', pattern: ', gift of .*', with: '' }];
    const museum = await mappedSource({ rules }, { 'a.xml': ead });
    await museum.load('a.xml');
    const relations = Object.values(await museum.described()).flatMap((each) => each.relations);
    expect(relations).toEqual([{ value: 'Papers', type: 'IsPartOf' }]);
  });
});
