import { describe, expect, it } from 'vitest';
import { interpret } from '../../formats/interpret.js';
import { originalFor } from '../../formats/original.js';
import { resourceTypeOf } from '../../model/values/resource-type.js';
import { yearRangeOf } from '../../model/values/year.js';
import { catalogueOf } from '../support/catalogue.js';
import { outline } from '../support/crosswalk.js';
import { CC_BY, IN_COPYRIGHT, mods, titled } from '../support/mods.js';
import { expectNoLeak } from '../support/no-leak.js';
import { newStore } from '../support/own-stores.js';

const read = (inner) => interpret(originalFor('mods', mods(inner)), {});
const about = (inner) => read(inner).reading.content.description;
const values = (items) => items.map(({ value }) => value);
const role = (term, type = 'text') => `<role><roleTerm type="${type}">${term}</roleTerm></role>`;
const name = (value, more = '') => `<name><namePart>${value}</namePart>${more}</name>`;

describe('MODS', () => {
  it.each([
    ['<nonSort>The</nonSort><title>tides</title>', ['The tides']],
    ["<nonSort>L'</nonSort><title>eau</title>", ["L'eau"]],
    ['<subTitle>a study</subTitle><title>Tides :</title>', ['Tides', 'a study']],
    [
      '<title>Tides</title><partNumber>Part 2</partNumber><partName>Neaps</partName>',
      ['Tides. Part 2. Neaps'],
    ],
    ['<nonSort>The</nonSort><title/>', []],
  ])('joins the title %s', (parts, titles) => {
    expect(values(about(`<titleInfo>${parts}</titleInfo>`).titles)).toEqual(titles);
  });

  it("puts the main title first, and takes nothing of a related item for the record's own", () => {
    const found =
      about(`<relatedItem type="host"><titleInfo><title>Sea Notes</title></titleInfo>${name('Editor, E.')}
        <part><detail type="volume"><number>3</number></detail><extent unit="pages"><start>1</start><end>9</end></extent></part>
        <identifier type="issn">0000-0000</identifier><accessCondition>${CC_BY}</accessCondition></relatedItem>
      <titleInfo type="translated" lang="ger"><title>Gezeiten</title></titleInfo><titleInfo><title>Tides</title></titleInfo>`);
    expect(found.titles).toEqual([
      { value: 'Tides' },
      { value: 'Gezeiten', language: 'ger', type: 'TranslatedTitle' },
    ]);
    expect(found).toMatchObject({
      creators: [],
      contributors: [],
      identifiers: [],
      rightsNotes: [],
    });
    expect(found.relations).toMatchObject([
      { value: 'Sea Notes, volume 3, pages 1-9', type: 'IsPartOf' },
      { value: '0000-0000', identifierType: 'ISSN' },
    ]);
  });

  it('tells creators from contributors by codes and by words', () => {
    const found =
      about(`<name><namePart type="given">Ada M.</namePart><namePart type="date">1901-1980</namePart>
        <namePart type="family">Berg</namePart>${role('aut', 'code')}<nameIdentifier type="orcid">0000-0002-1825-0097</nameIdentifier></name>
      ${name('Lund, B.', role('Photographer.'))}${name('Dahl, C.', role('trl', 'code'))}${name('unknown', role('pht', 'code'))}
      <name type="corporate"><namePart>Norway</namePart><namePart>Coast Survey</namePart></name>`);
    expect(found.creators).toMatchObject([
      {
        value: 'Berg, Ada M., 1901-1980',
        role: 'author',
        uri: 'https://orcid.org/0000-0002-1825-0097',
      },
      { value: 'Lund, B.', role: 'Photographer' },
    ]);
    expect(found.contributors).toMatchObject([
      { value: 'Dahl, C.', role: 'translator' },
      { value: 'Norway. Coast Survey' },
    ]);
    expect(values(about(name('Berg') + name('Dahl', role('donor'))).creators)).toEqual(['Berg']);
  });

  it.each([
    [
      '<dateIssued>1990</dateIssued><dateCreated keyDate="yes">1901</dateCreated>',
      '1901',
      1901,
      1901,
    ],
    ['<dateIssued>1990</dateIssued><dateOther keyDate="yes">1902</dateOther>', '1902', 1902, 1902],
    [
      '<dateCreated point="start" qualifier="approximate">1901</dateCreated><dateCreated point="end">1905</dateCreated>',
      'ca. 1901/1905',
      1901,
      1905,
    ],
    ['<dateIssued qualifier="questionable">1901</dateIssued>', '1901?', 1901, 1901],
    ['<dateIssued encoding="marc">19uu</dateIssued>', '19XX', 1900, 1999],
    [
      '<dateIssued point="start">1901</dateIssued><dateIssued point="end">9999</dateIssued>',
      '1901/..',
      1901,
      1901,
    ],
    [
      '<dateIssued encoding="iso8601">19010203</dateIssued><dateCaptured>2020</dateCaptured>',
      '1901-02-03',
      1901,
      1901,
    ],
    ['<dateCreated point="end">1900</dateCreated>', '../1900', undefined, undefined],
    ['<dateIssued calendar="hijri">1320</dateIssued>', '1320', undefined, undefined],
  ])('reads the date %s', (dates, value, from, to) => {
    const scanned =
      '<originInfo eventType="digitization"><dateIssued>2020</dateIssued><publisher>Scans</publisher></originInfo>';
    const { content } = read(`${scanned}<originInfo>${dates}</originInfo>`).reading;
    expect(content.description.dates[0].value).toBe(value);
    expect(content.description.publishers).toEqual([]);
    expect(yearRangeOf(content)).toEqual(from && { from, to });
  });

  it("joins an authority's heading, and keeps a list of terms apart", () => {
    const found =
      about(`<subject authority="lcsh"><topic>Tides</topic><geographic>Norway</geographic><temporal>19th century</temporal></subject>
      <subject><topic>Piers</topic><topic>Boats</topic>${name('Berg, Ada')}</subject>
      <subject><hierarchicalGeographic><country>Finland</country><city>Oulu</city></hierarchicalGeographic></subject>`);
    expect(values(found.subjects)).toEqual([
      'Tides--Norway--19th century',
      'Piers',
      'Boats',
      'Berg, Ada',
    ]);
    expect(values(found.places)).toEqual(['Norway', 'Oulu, Finland']);
    expect(found).toMatchObject({ creators: [], dates: [{ type: 'Coverage' }] });
  });

  it.each([
    [
      `<accessCondition type="use and reproduction" xlink:href="${CC_BY}">Free to use</accessCondition>`,
      'OPEN',
    ],
    [
      `<accessCondition type="useAndReproduction">${CC_BY}</accessCondition><accessCondition type="restriction on access">Open for research</accessCondition>`,
      'OPEN',
    ],
    [
      `<accessCondition>${CC_BY}</accessCondition><accessCondition type="restrictionOnAccess">Closed until 2090</accessCondition>`,
      'METADATA_ONLY',
    ],
    [
      `<accessCondition>${CC_BY}</accessCondition><accessCondition type="embargo">2090-01-01</accessCondition>`,
      'METADATA_ONLY',
    ],
    [
      `<accessCondition>${CC_BY}</accessCondition><accessCondition>${IN_COPYRIGHT}</accessCondition>`,
      'METADATA_ONLY',
    ],
    [`<accessCondition type="restriction on access">${CC_BY}</accessCondition>`, 'METADATA_ONLY'],
    [`<accessCondition type="metadata license">${CC_BY}</accessCondition>`, 'METADATA_ONLY'],
    [
      `<accessCondition>Parts are under ${CC_BY} and others not.</accessCondition>`,
      'METADATA_ONLY',
    ],
    ['', 'METADATA_ONLY'],
  ])('decides on %s', (conditions, access) => {
    const { decision, faults } = read(
      `${titled('a')}<location><url>https://example.org/a.jpg</url></location>${conditions}`,
    );
    expect([faults, decision.media[0].access]).toEqual([[], access]);
  });

  it.each([
    [
      '<location><physicalLocation type="shelfmark">A</physicalLocation><physicalLocation>Coast Museum</physicalLocation></location>',
      'Coast Museum',
    ],
    [
      '<location><physicalLocation>DE-14</physicalLocation></location><note type="ownership">Coast Museum</note>',
      'Coast Museum',
    ],
    [
      '<relatedItem type="host"><location><physicalLocation type="repository">Coast Museum</physicalLocation></location></relatedItem>',
      'Coast Museum',
    ],
    [
      '<note type="ownership">Gift of Ada Berg</note><recordInfo><recordContentSource>DLC</recordContentSource></recordInfo>',
      undefined,
    ],
  ])('finds the holder in %s', (inner, holder) => {
    expect(about(inner).dataProvider).toBe(holder);
  });

  it("keeps a recording a recording, and drops MARC's full stop from a genre", () => {
    const { content } = read(
      '<typeOfResource>sound recording</typeOfResource><genre>Lectures.</genre>',
    ).reading;
    expect(values(content.description.types)).toEqual(['sound recording', 'Lectures']);
    expect(resourceTypeOf(content)).toBe('Sound');
  });

  it('publishes the page first and then open media, and nothing that is for staff', async () => {
    const { nodes, server } = await catalogueOf(
      mods(`${titled('Tides')}<identifier invalid="yes">secret</identifier><note>Signed.</note>
        <note type="admin">secret</note><note displayLabel="Staff note">secret</note><note type="our own">secret</note>
        <note type="provenance">secret</note><abstract shareable="no">secret</abstract><extension><x>secret</x></extension>
        <note>Submitted by A (secret@example.org) on 2020-01-01T00:00:00Z</note>
        <location><url access="preview">https://example.org/small/1</url><url access="raw object">https://example.org/file/1</url>
          <url access="object in context">https://example.org/item/1</url></location><accessCondition>${CC_BY}</accessCondition>`),
    );
    const [node] = await nodes('landingPage thumbnail dc: metadata(prefix: "oai_dc")');
    expect(node).toMatchObject({
      landingPage: 'https://example.org/item/1',
      thumbnail: 'https://example.org/small/1',
    });
    expect(outline(node.dc)).toEqual([
      'title Tides',
      'description Signed.',
      ...['item', 'small', 'file'].map((each) => `identifier https://example.org/${each}/1`),
      `rights ${CC_BY}`,
    ]);
    const found = await server.data('{ records(filter: { text: "secret" }) { nodes { title } } }');
    expect(found.records.nodes).toEqual([]);
  });

  it('loses only a broken record, and makes up no identifier or title', async () => {
    const store = await newStore();
    const records = [
      titled('a'),
      `${titled('b')}<note>`,
      '<identifier>c</identifier>',
      '<titleInfo><title>d</title></titleInfo>',
      titled('e'),
    ];
    const { causes } = await store.load(
      `<modsCollection>${records.map(mods).join('\n')}</modsCollection>`,
    );
    expect(causes).toEqual({ 'ill-formed': 1, 'missing-title': 1, 'missing-identifier': 1 });
    expect(await store.titles()).toEqual(['a', 'e']);
  });

  it('lets no withheld address leak', () =>
    expectNoLeak((address, rights) =>
      mods(`<identifier type="uri">${address}</identifier>${titled('a')}
        <abstract>See ${address} too</abstract><subject valueURI="${address}"><topic>Tides</topic></subject>
        <relatedItem type="otherFormat"><location><url>${address}</url></location></relatedItem>
        <location><url usage="primary display">${address}</url></location><accessCondition>${rights}</accessCondition>`),
    ));
});
