import { expect, test } from 'vitest';
import { outline } from '../support/crosswalk.js';
import { readDdi, renderings } from '../support/ddi.js';

const at = (path, markup) =>
  path.split('/').reduceRight((inner, name) => `<${name}>${inner}</${name}>`, markup);
const reference = (name, id) => at(`${name}Reference/ID`, id);
const read = async (xml) => (await readDdi(xml))[0];
const english = (...items) => items.map((item) => ({ language: 'en', ...item }));

const instance = (inner, version = '3_3') =>
  `<DDIInstance xmlns="ddi:instance:${version}"><ID>i1</ID>${inner}</DDIInstance>`;
const fragments = (...objects) =>
  `<FragmentInstance xmlns="ddi:instance:3_3">${objects.map((object) => `\n  ${at('Fragment', object)}`).join('')}</FragmentInstance>`;
const organization = (id, name) =>
  at('Organization', at('ID', id) + at('OrganizationIdentification/OrganizationName/String', name));

const DOI = at(
  'InternationalIdentifier',
  at('IdentifierContent', 'doi:10.5072/t1') + at('ManagingAgency', 'doi'),
);

const UNIT = `<StudyUnit><URN>urn:ddi:org.example:u1:4</URN>
  <UserID typeOfUserID="StudyNumber">T1</UserID>
  <UserID typeOfUserID="DOI">https://doi.org/10.5072/t1</UserID>
  <Citation>
    <Title><String>Tides</String><String xml:lang="fi">Vuorovedet</String></Title>
    ${at('Creator', reference('Creator', '1'))}
    ${at('Publisher/PublisherReference/URN', 'urn:ddi:org.example:scheme.o2:1')}
    ${at('PublicationDate/SimpleDate', '2020-03-01')}${DOI}
  </Citation>
  ${at('Abstract/Content', '<p>High.</p><p>Low.</p>')}
  ${reference('Universe', '1')}${reference('DataCollection', 'c1')}${reference('Archive', 'a1')}
  ${at('FundingInformation', reference('AgencyOrganization', 'o3') + at('GrantNumber', '42'))}
  <Coverage>
    <TopicalCoverage><Subject controlledVocabularyName="Topics">Oceans</Subject></TopicalCoverage>
    ${at('SpatialCoverage', reference('GeographicLocation', 'g1'))}
  </Coverage>
</StudyUnit>`;

const OBJECTS = [
  at('Universe', at('ID', '1') + at('Description/Content', 'Harbours')),
  `<Individual><ID>1</ID>${at(
    'IndividualIdentification/IndividualName',
    at('FirstGiven', 'Unknown') + at('LastFamily', 'Maker'),
  )}</Individual>`,
  organization('o1', 'Tide Unit'),
  organization('o2', 'Sea Archive'),
  organization('o3', 'Sea Fund'),
  at(
    'Relation',
    at('SourceObject', reference('Organization', 'o1')) +
      at('TargetObject', reference('Individual', '1')),
  ),
  `<GeographicLocation><ID>g1</ID>${at('LocationValue/LocationValueName/String', 'Peru')}</GeographicLocation>`,
  `<DataCollection><ID>c1</ID>${reference('Methodology', 'm1')}${at('CollectionEvent/DataCollectionDate/StartDate', '2019')}</DataCollection>`,
  `<Methodology><ID>m1</ID>${at('TimeMethod', at('TypeOfTimeMethod', 'Panel') + at('Description/Content', 'Yearly'))}</Methodology>`,
  `<Archive><ID>a1</ID>${at('ArchiveSpecific/Item/Access', `<TypeOfAccess controlledVocabularyName="COAR">open access</TypeOfAccess>${at('Description/Content', 'For all.')}`)}</Archive>`,
];

const IN_FRAGMENTS = fragments(UNIT, ...OBJECTS);

test.each([
  ['fragments', IN_FRAGMENTS, 'u1'],
  [
    'a resource package',
    instance(at('ResourcePackage', OBJECTS.join('')) + at('Group', UNIT)),
    'i1',
  ],
])('references into %s are followed', async (_name, xml, key) => {
  const { study, identifier, namespace } = await read(xml);
  expect([identifier, namespace]).toEqual([key, 'ddi:instance:3_3']);
  expect(study).toMatchObject({
    identifiers: [{ value: 'T1' }, { value: 'doi:10.5072/t1', agency: 'DOI' }],
    principalInvestigators: [{ value: 'Maker, Unknown', organization: 'Tide Unit' }],
    distributors: [{ value: 'Sea Archive' }],
    universes: [{ value: 'Harbours', included: true }],
    grantNumbers: [{ value: '42', agency: 'Sea Fund' }],
    classifications: [{ description: 'Oceans', systemName: 'Topics' }],
    collectionPeriods: [{ value: '2019', event: 'start' }],
    timeMethods: [{ value: 'Panel', description: 'Yearly' }],
    dataAccess: [{ value: 'For all.' }],
    dataAccessDescriptions: [{ value: 'open access', elementVersion: 'COAR' }],
  });
});

test('oai_dc has what a portal shows, and oai_datacite has each subject once', async () => {
  const { oai_dc, oai_datacite } = renderings((await read(IN_FRAGMENTS)).study);
  expect(outline(oai_dc).map((line) => line.replace('[xml:lang=en]', ''))).toEqual([
    'identifier T1',
    'identifier doi:10.5072/t1',
    'identifier https://doi.org/10.5072/t1',
    'title Tides',
    'title[xml:lang=fi] Vuorovedet',
    'creator Maker, Unknown',
    'publisher Sea Archive',
    'description High. Low.',
    'subject Oceans',
    'language en',
    'language fi',
    'date 2020-03-01',
    'type Dataset',
    'coverage Peru',
  ]);
  expect(oai_datacite.match(/Oceans/g)).toHaveLength(1);
});

test('a 3.1 study unit has its texts in the elements and its identity in attributes', async () => {
  const { study, identifier } = await read(`
    <StudyUnit xmlns="ddi:studyunit:3_1" id="u1" xml:lang="da">
      <Citation><Title>Tidevand</Title><Creator affiliation="Havet">Enheden</Creator>
        <InternationalIdentifier type="DOI">10.5072/t1</InternationalIdentifier></Citation>
      <Archive><ArchiveSpecific>${reference('ArchiveOrganization', 'o1')}
        <Collection><CallNumber>T1</CallNumber><URI>https://example.org/t1</URI></Collection>
        ${at('DefaultAccess/Restrictions', 'Forskning')}</ArchiveSpecific>
        <OrganizationScheme><Organization id="o1">${at('OrganizationName', 'Arkivet')}</Organization></OrganizationScheme>
      </Archive>
    </StudyUnit>`);
  expect(identifier).toBe('u1');
  expect(study).toMatchObject({
    studyTitles: [{ value: 'Tidevand', language: 'da' }],
    identifiers: [{ value: 'T1' }, { value: '10.5072/t1', agency: 'DOI' }],
    principalInvestigators: [{ value: 'Enheden', organization: 'Havet' }],
    publishers: [{ value: 'Arkivet' }],
    studyUris: [{ value: 'https://example.org/t1' }],
    dataAccess: [{ value: 'Forskning' }],
  });
});

const CALL_NUMBER = at('Archive/ArchiveSpecific/Collection/CallNumber', 'C1');

test.each([
  [
    'identifiers',
    `<UserID typeOfUserID="StudyNumber">T1</UserID>${CALL_NUMBER}`,
    [{ value: 'T1' }],
  ],
  ['identifiers', `<UserID typeOfUserID="Version">2</UserID>${CALL_NUMBER}`, [{ value: 'C1' }]],
  [
    'studyUris',
    `<UserID typeOfUserID="URLServiceProvider">https://example.org/t1</UserID>${at('Citation', DOI)}`,
    [{ value: 'https://example.org/t1' }],
  ],
  ['principalInvestigators', at('Citation/Creator', reference('Creator', 'nobody')), []],
  [
    'relatedPublications',
    ['Questionnaire', 'Related Publication']
      .map((type) =>
        at('OtherMaterial', at('TypeOfMaterial', type) + at('Citation/Title/String', type)),
      )
      .join(''),
    [{ value: 'Related Publication' }],
  ],
])('%s from %s', async (field, inner, items) => {
  const { study } = await read(instance(at('StudyUnit', inner), '3_2'));
  expect(study[field]).toEqual(english(...items));
});

test("the instance's title stands in only where the study has none", async () => {
  const titles = async (unit) =>
    (await read(instance(at('Citation/Title/String', 'File') + unit))).study.studyTitles[0].value;
  expect([await titles(UNIT), await titles('<StudyUnit/>'), await titles('')]).toEqual([
    'Tides',
    'File',
    'File',
  ]);
});

test('of several study units the top-level one is described, with a warning', async () => {
  const other = at('StudyUnit', at('ID', 'u0') + at('Citation/Title/String', 'Winds'));
  const xml = fragments(other, UNIT).replace('\n', reference('TopLevel', 'u1'));
  const { study, warnings } = await read(xml);
  expect(study.studyTitles[0].value).toBe('Tides');
  expect(warnings).toEqual(['a DDI instance has several study units, and only one is described']);
});

test('variable-level fragments leave nothing behind', async () => {
  const bulk = ['Variable', 'Category', 'QuestionItem'].map((name) => `\n${at(`${name}/ID`, '1')}`);
  const { kept } = await read(fragments(...bulk, UNIT, ...bulk, ...OBJECTS, ...bulk));
  expect(kept).toBe(IN_FRAGMENTS);
});

test('variable-level schemes are not kept', async () => {
  const inUnit = ['LogicalProduct', 'PhysicalInstance', 'DataCollection/QuestionScheme'];
  const xml = instance(
    at('ResourcePackage/VariableScheme', 'Depth') +
      at('StudyUnit', inUnit.map((path) => at(path, 'Depth')).join('')),
  );
  expect((await read(xml)).kept).toBe(
    instance('<ResourcePackage/><StudyUnit><DataCollection/></StudyUnit>'),
  );
});
