import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lacksPublicationYear, publicationYear } from '../../formats/datacite/publication-year.js';
import { dataciteReader as reader } from '../../formats/datacite/read.js';
import { dataciteWriter as writer } from '../../formats/datacite/write.js';
import { dublinCoreWriter } from '../../formats/dc/write.js';
import { study } from '../../model/study.js';
import { parseTime } from '../../model/time.js';
import { removeForbidden } from '../../xml/escape.js';
import { parseXml } from '../../xml/reader.js';
import { collapse, outermost, select, text } from '../../xml/tree.js';
import { anyDataset, fixtureStudy, outline, written } from '../support/crosswalk.js';

const CC_BY = 'http://creativecommons.org/licenses/by/4.0/';
const KERNEL_4 = 'http://datacite.org/schema/kernel-4';
const DOI = '<identifier identifierType="doi">doi:10.5072/tides</identifier>';

const read = (body, namespace = KERNEL_4) =>
  reader.read(parseXml(`<resource xmlns="${namespace}">${body}</resource>`), {});
const again = (body, statement?) => outline(written(writer, read(body).content, statement));

const FULL = `
  <relatedItems><relatedItem relationType="IsPublishedIn">
    <relatedItemIdentifier relatedItemIdentifierType="ISSN">0000-0019</relatedItemIdentifier>
    <titles><title>Coastal Letters</title></titles><publisher>Other Press</publisher>
  </relatedItem></relatedItems>
  <alternateIdentifiers><alternateIdentifier alternateIdentifierType="local">T-1</alternateIdentifier></alternateIdentifiers>
  ${DOI}
  <creators>
    <creator><creatorName>Tide Office</creatorName>
      <nameIdentifier nameIdentifierScheme="ror">0example</nameIdentifier>
      <affiliation>Port Authority</affiliation></creator>
    <creator><creatorName/></creator>
  </creators>
  <titles><title/><title xml:lang="en">Tides</title><title titleType="Other">Gauge 7</title></titles>
  <publisher>Sea Archive</publisher><publicationYear>2021</publicationYear>
  <subjects><subject subjectScheme="Topics" schemeURI="https://example.org/100%">sea level</subject></subjects>
  <contributors><contributor contributorType="Translator"><contributorName>Language Unit</contributorName></contributor></contributors>
  <fundingReferences><fundingReference><funderName>Sea Fund</funderName></fundingReference></fundingReferences>
  <dates><date dateType="available">2031-02-03</date><date dateType="Coverage">1900/1950</date></dates>
  <language>en_GB</language>
  <resourceType resourceTypeGeneral="Preprint"/>
  <relatedIdentifiers>
    <relatedIdentifier relatedIdentifierType="w3id" relationType="Cites">https://example.org/w</relatedIdentifier>
    <relatedIdentifier relatedIdentifierType="DOI" relationType="Requires">10.5072/tool</relatedIdentifier>
  </relatedIdentifiers>
  <sizes><size>2 MB</size></sizes><formats><format>text/csv</format></formats><version>2</version>
  <rightsList><rights rightsURI="${CC_BY}">Attribution</rights></rightsList>
  <descriptions><description descriptionType="Methods">Read<br/>hourly</description>
    <description descriptionType="TechnicalInfo">UTF-8</description></descriptions>
  <geoLocations><geoLocation><geoLocationPlace>North Pier</geoLocationPlace></geoLocation></geoLocations>`;

describe('reading DataCite', () => {
  it.each([
    ['<resource xmlns="http://datacite.org/schema/kernel-2.2"/>', true],
    ['<d:resource xmlns:d="https://datacite.org/schema/kernel-4/"/>', true],
    ['<resource xmlns="http://namespace.openaire.eu/schema/oaire/"/>', true],
    ['<oai_datacite><payload><resource/></payload></oai_datacite>', true],
    [
      '<record xmlns="http://www.openarchives.org/OAI/2.0/"><metadata><resource/></metadata></record>',
      true,
    ],
    [`<resource xmlns:x="urn:x" x:schemaLocation="${KERNEL_4} metadata.xsd"/>`, true],
    ['<resources><resource/></resources>', false],
    ['<record><metadata><resource xmlns="urn:other"/></metadata></record>', false],
  ])('answers %s with %s', (xml, expected) => {
    expect(outermost(parseXml(`<a>${xml}</a>`), reader.matches)).toHaveLength(Number(expected));
  });

  it("takes the record's own identifier, title, rights and embargo", () => {
    const { identifier, content, rights } = read(FULL);
    expect(identifier).toBe('doi:10.5072/tides');
    expect(content.description.titles.map(({ value }) => value)).toEqual(['Tides', 'Gauge 7']);
    expect(content.description.identifiers.map(({ type }) => type)).toEqual(['DOI', 'local']);
    expect(rights.resource).toEqual([{ text: 'Attribution', uri: CC_BY }]);
    expect(rights.embargoEnd).toBe(parseTime('2031-02-03'));
  });

  it.each([
    ['DOI', '10.5072/a#1&lt;2>', 'https://doi.org/10.5072/a%231%3C2%3E'],
    ['', '10.5072/a', 'https://doi.org/10.5072/a'],
    ['HANDLE', 'hdl:20.500.1/7', 'https://hdl.handle.net/20.500.1/7'],
    ['URL', 'https://example.org/7', 'https://example.org/7'],
    ['URN', 'urn:example:7', undefined],
  ])('links the %s identifier %s to %s', (type, value, url) => {
    const { content } = read(`<identifier identifierType="${type}">${value}</identifier>`);
    expect(content.description.links[0]?.url).toBe(url);
    expect(writer.offers({ content, withheld: [] })).toBe(true);
  });

  it('never keys a record on an alternate identifier', () => {
    expect(read(FULL.replace(DOI, '')).identifier).toBeUndefined();
  });

  it('reads what kernel 2 and OpenAIRE write without a wrapper', () => {
    const { content, rights } = read(
      `<rights>Open</rights><licenseCondition uri="${CC_BY}"/><description>About</description>`,
    );
    expect(rights.resource).toEqual(['Open', CC_BY]);
    expect(content.description.abstracts).toEqual([{ value: 'About' }]);
  });
});

describe('writing a dataset', () => {
  it('keeps what kernel 3 can hold, in its vocabulary', () => {
    expect(again(FULL, CC_BY)).toEqual([
      'identifier[identifierType=DOI] 10.5072/tides',
      'creators/creator/creatorName Tide Office',
      'creators/creator/nameIdentifier[nameIdentifierScheme=ROR][schemeURI=https://ror.org/] 0example',
      'creators/creator/affiliation Port Authority',
      'titles/title[xml:lang=en] Tides',
      'titles/title[titleType=AlternativeTitle] Gauge 7',
      'publisher Sea Archive',
      'publicationYear 2021',
      'subjects/subject[subjectScheme=Topics][schemeURI=https://example.org/100%25] sea level',
      'contributors/contributor[contributorType=Other]/contributorName Language Unit',
      'contributors/contributor[contributorType=Funder]/contributorName Sea Fund',
      'dates/date[dateType=Available] 2031-02-03',
      'language en-GB',
      'resourceType[resourceTypeGeneral=Text] Preprint',
      'alternateIdentifiers/alternateIdentifier[alternateIdentifierType=local] T-1',
      'relatedIdentifiers/relatedIdentifier[relatedIdentifierType=URL][relationType=Cites] https://example.org/w',
      'relatedIdentifiers/relatedIdentifier[relatedIdentifierType=ISSN][relationType=IsPartOf] 0000-0019',
      'sizes/size 2 MB',
      'formats/format text/csv',
      'version 2',
      `rightsList/rights[rightsURI=${CC_BY}] Attribution`,
      'descriptions/description[descriptionType=Methods] Read hourly',
      'descriptions/description[descriptionType=Other] UTF-8',
      'geoLocations/geoLocation/geoLocationPlace North Pier',
    ]);
  });

  it('marks required text as unavailable, and names a statement that the operator gave', () => {
    expect(again(DOI, CC_BY).slice(1)).toEqual([
      'creators/creator/creatorName (:unav)',
      'titles/title (:unav)',
      'publisher (:unav)',
      `rightsList/rights[rightsURI=${CC_BY}] CC BY 4.0`,
    ]);
  });

  it('puts the title with no type first', () => {
    const titles = '<titles><title titleType="Subtitle">Two</title><title>Tides</title></titles>';
    expect(again(DOI + titles).filter((line) => line.startsWith('titles'))).toEqual([
      'titles/title Tides',
      'titles/title[titleType=Subtitle] Two',
    ]);
  });

  it('gives the publication year as the date when there is no other', () => {
    const year = '<publicationYear>2021</publicationYear>';
    expect(again(DOI + year)).toContain('dates/date[dateType=Issued] 2021');
  });

  it("gives each award as a grant agreement, and keeps the funder's own identifier", () => {
    const reference = (inner) =>
      `<fundingReference><funderName>European Commission</funderName>${inner}</fundingReference>`;
    const references = [
      '<awardNumber>101000001</awardNumber>',
      '<fundingStream>H2020</fundingStream><awardNumber>7</awardNumber>',
      '<awardNumber awardURI="info:eu-repo/grantAgreement/EC/FP7/8/">8</awardNumber>',
      '<funderIdentifier funderIdentifierType="ROR">0example</funderIdentifier>',
    ].map(reference);
    const { content } = read(`${DOI}<fundingReferences>${references.join('')}</fundingReferences>`);
    expect(content.description.contributors).toHaveLength(1);
    expect(select(parseXml(written(writer, content)), '*/*/nameIdentifier').map(text)).toEqual([
      '0example',
      'info:eu-repo/grantAgreement/EC//101000001',
      'info:eu-repo/grantAgreement/EC/H2020/7',
      'info:eu-repo/grantAgreement/EC/FP7/8/',
    ]);
  });

  it.each([
    ['<rights rightsURI="http://purl.org/coar/access_right/c_abf2"/>', ['openAccess']],
    ['<rights rightsURI="http://purl.org/coar/access_right/c_14cb"/>', ['closedAccess']],
    ['<rights rightsURI="info:eu-repo/semantics/embargoedAccess"/>', ['embargoedAccess']],
    ['<rights>info:eu-repo/semantics/restrictedAccess</rights>', ['restrictedAccess']],
    [`<rights rightsURI="${CC_BY}"/>`, []],
  ])('gives %s the access terms %j', (rights, terms) => {
    const lines = again(DOI + rights).filter((line) => line.includes('eu-repo'));
    expect(lines.map((line) => /rightsURI=[^\]]*semantics\/(\w+)/.exec(line)?.[1])).toEqual(terms);
  });

  it('gives Dublin Core its landing page, type, period and licence', () => {
    expect(outline(written(dublinCoreWriter, read(FULL).content))).toEqual(
      expect.arrayContaining([
        'identifier https://doi.org/10.5072/tides',
        'type Preprint',
        'coverage 1900/1950',
        `rights ${CC_BY}`,
      ]),
    );
  });

  it('reads back any text that it wrote', () => {
    const values = (items) =>
      items.map(({ value }) => collapse(removeForbidden(value))).filter(Boolean);
    fc.assert(
      fc.property(anyDataset, (content) => {
        const back = reader.read(parseXml(written(writer, content)), {}).content.description;
        for (const field of ['subjects', 'contributors', 'abstracts', 'places']) {
          expect(values(back[field])).toEqual(values(content.description[field]));
        }
      }),
    );
  });
});

describe('writing a study', () => {
  const texts = (line, path) =>
    select(parseXml(written(writer, fixtureStudy(line))), path).map(text);

  it.each([
    [1, 'DOI] 10.5072/alpha-a1001', 'Alpha Data Archive', ['2023'], ['2023-02-01', '2023-04-05']],
    [2, 'DOI] 10.5072/alpha-a1002', 'Alpha Data Archive', ['2020'], []],
    [4, 'Handle] 20.500.99999/delta-5', 'Delta Datenzentrum', ['2015'], []],
    [6, 'URN] urn:example:beta:B6', 'Beta Data Service', ['2017'], ['2017-09-01T00:00:00Z']],
    [7, 'URN] urn:example:beta:B7', 'Beta datatjänst', ['2020'], []],
    [8, 'ARK] ark:/99999/fk4gamma8', 'Gamma Repository', ['1991'], []],
    [9, 'DOI] 10.5072/gamma-9', '(:unav)', [], []],
    [11, 'DOI] 10.5072/alpha-a0011', 'Alfa-tietoarkisto', ['1999'], ['1999-11-30']],
  ])('cites study %i as the repo handler does', (line, identifier, publisher, year, issued) => {
    expect(outline(written(writer, fixtureStudy(line)))[0]).toBe(
      `identifier[identifierType=${identifier}`,
    );
    expect(texts(line, 'publisher')).toEqual([publisher]);
    expect(texts(line, 'publicationYear')).toEqual(year);
    expect(texts(line, 'dates/date')).toEqual(issued);
    expect(lacksPublicationYear(fixtureStudy(line))).toBe(year.length === 0);
  });

  it.each([5, 10, 12])('does not offer study %i, which has no OpenAIRE identifier', (line) => {
    expect(writer.offers({ content: fixtureStudy(line), withheld: [] })).toBe(false);
  });

  it('writes every list of a full study', () => {
    const lists = ['creators', 'titles', 'subjects', 'rightsList', 'descriptions', 'geoLocations'];
    expect(lists.map((list) => texts(1, `${list}/*`).length)).toEqual([2, 2, 4, 2, 2, 2]);
    const lines = outline(written(writer, fixtureStudy(1)));
    expect(lines.filter((line) => /^(?:contrib|related|resourceType)/.test(line))).toEqual([
      'contributors/contributor[contributorType=Funder]/contributorName Example Science Fund',
      'contributors/contributor[contributorType=Funder]/nameIdentifier[nameIdentifierScheme=info] info:eu-repo/grantAgreement/ESF/MOVE/42',
      'resourceType[resourceTypeGeneral=Dataset] Dataset',
      'relatedIdentifiers/relatedIdentifier[relatedIdentifierType=DOI][relationType=IsCitedBy] 10.5072/report-7',
    ]);
  });

  it('drops a nameless creator, and gives a subject with no label its code', () => {
    expect(texts(6, 'creators/creator')).toEqual(['Gaps Working Group']);
    expect(texts(6, 'subjects/subject')).toEqual(['text only', 'code_only', 'Unsorted']);
  });

  it.each([
    [
      { publicationYears: [{ value: 'n.d.' }, { value: 'spring 1998', distributionDate: '?' }] },
      '1998',
    ],
    [{ distributionDates: [{ value: '20040301' }], publicationDates: [{ value: '2010' }] }, '2004'],
    [{ publicationDates: [{ value: '1.2.2010' }] }, '2010'],
    [{ collectionPeriods: [{ value: '2003' }, { value: '1971' }, { value: '1980' }] }, '2003'],
    [{ publicationYears: [{ value: '123456' }] }, undefined],
  ])('finds in %j the year %s', (fields, year) => {
    expect(publicationYear({ kind: 'study', study: study(fields) })).toBe(year);
  });
});
