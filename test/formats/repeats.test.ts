import { describe, expect, it } from 'vitest';
import { interpret } from '../../formats/interpret.js';
import { storedOriginal } from '../../formats/original.js';
import { catalogueOf } from '../support/catalogue.js';
import { mappedSource } from '../support/mapped-source.js';
import { CC_BY, IN_COPYRIGHT, mods, titled } from '../support/mods.js';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('');
const file = (at) => `https://example.org/${at}.jpg`;
const terms = (text) => `<accessCondition>${text}</accessCondition>`;
const part = (inner) => `<relatedItem type="constituent">${inner}</relatedItem>`;
const track = (at) => part(`${terms(CC_BY)}<location><url>${file(at)}</url></location>`);

/** The first track is open. All the others inherit so many terms, of which the last restricts. */
const album = (count) =>
  mods(
    `${titled('Album')}<identifier>album</identifier>${track('first')}` +
      part(times(count, (at) => terms(`Lender ${at}`)) + terms(IN_COPYRIGHT) + times(count, track)),
  );

const labelledFiles = (count) =>
  `<mets xmlns="http://www.loc.gov/METS/" xmlns:xlink="http://www.w3.org/1999/xlink" OBJID="book">
    <dmdSec ID="d"><mdWrap MDTYPE="MODS"><xmlData>${mods(titled('Book'))}</xmlData></mdWrap></dmdSec>
    <fileSec><fileGrp>${times(count, (at) => `<file ID="f${at}"><FLocat xlink:href="${file(at)}"/></file>`)}</fileGrp></fileSec>
    <structMap TYPE="PHYSICAL"><div LABEL="${'Plate '.repeat(50_000)}">${times(count, (at) => `<fptr FILEID="f${at}"/>`)}</div></structMap></mets>`;

const repeatedCreator = (count) =>
  `<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:edm="http://www.europeana.eu/schemas/edm/" xmlns:dc="http://purl.org/dc/elements/1.1/">
    <r:Description r:about="#jug"><dc:title>Jug</dc:title>${times(count, () => '<dc:creator r:resource="#ann"/>')}
      ${times(count, (at) => `<r:type r:resource="urn:type:${at}"/>`)}<r:type r:resource="http://www.europeana.eu/schemas/edm/ProvidedCHO"/></r:Description>
    <r:Description r:about="#ann"><dc:title>Ann</dc:title>${times(count, (at) => `<dc:date>${at}</dc:date>`)}</r:Description></r:RDF>`;

const resourceSet = (statement, ...files) =>
  `<resourceSet>${files.map((at) => `<resourceRepresentation><linkResource>${file(at)}</linkResource></resourceRepresentation>`).join('')}
    <rightsResource><rightsType><conceptID>${statement}</conceptID></rightsType></rightsResource></resourceSet>`;

const museumObject = (sets) =>
  `<lido xmlns="http://www.lido-schema.org"><lidoRecID>jug</lidoRecID>
    <descriptiveMetadata><objectIdentificationWrap><titleWrap><titleSet><appellationValue>Jug</appellationValue></titleSet></titleWrap></objectIdentificationWrap></descriptiveMetadata>
    <administrativeMetadata><resourceWrap>${sets}</resourceWrap></administrativeMetadata></lido>`;

describe('what a record says once for many', () => {
  it('restricts each file that inherits it, and no other', async () => {
    const { nodes } = await catalogueOf(album(100));
    expect(await nodes('media { url }')).toMatchObject([{ media: [{ url: file('first') }] }]);
  });

  it('restricts an address that LIDO gives again, and not the others of its set', async () => {
    const again = times(50, (at) => resourceSet(at === 20 ? IN_COPYRIGHT : CC_BY, 'back'));
    const { nodes } = await catalogueOf(museumObject(resourceSet(CC_BY, 'front', 'back') + again));
    expect(await nodes('media { url }')).toMatchObject([{ media: [{ url: file('front') }] }]);
  });

  it.each([
    ['terms for many files', album(1500), {}],
    [
      'the same inside XML of another format',
      `<all><item id="1"><name>Album</name>${album(1500)}</item></all>`,
      { records: 'item', id: '@id', fields: { titles: '*:name' } },
    ],
    ['a long label for many files', labelledFiles(300), {}],
    ['a large node that is named often', repeatedCreator(1500), {}],
  ])('is quarantined past the limit: %s', async (_, xml, keys) => {
    const museum = await mappedSource(keys, { 'a.xml': xml });
    expect(await museum.load('a.xml')).toMatchObject({ created: 0, causes: { limit: 1 } });
  });

  it('stays whole in a record that a release without the limit has stored', async () => {
    const links = Array.from({ length: 300 }, (_, at) => at);
    const xml = museumObject(resourceSet(CC_BY, ...links)).replace(
      '</rightsType>',
      `<term>${'Credit us. '.repeat(30_000)}</term>$&`,
    );
    const museum = await mappedSource({}, { 'a.xml': xml });
    expect(await museum.load('a.xml')).toMatchObject({ created: 0, causes: { limit: 1 } });
    const { reading } = interpret(storedOriginal({ reader: 'lido', identifier: 'jug' }, xml), {});
    expect(reading.content.description.media).toHaveLength(300);
  });

  it('is read from a node of many types', async () => {
    const { nodes } = await catalogueOf(repeatedCreator(100));
    expect(await nodes('creators { value }')).toMatchObject([
      { title: 'Jug', creators: [{ value: 'Ann' }] },
    ]);
  });
});
