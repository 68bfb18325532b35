import { describe, expect, it } from 'vitest';
import { interpret } from '../../formats/interpret.js';
import { originalFor } from '../../formats/original.js';
import {
  CC_BY,
  DEPOSIT_LOG,
  HANDLE,
  mediaShown,
  openaire,
  published,
  valuesOf,
} from '../support/repositories.js';

const coar = (code) => `http://purl.org/coar/access_right/${code}`;
const [OPEN, EMBARGOED, RESTRICTED] = ['c_abf2', 'c_f1cf', 'c_16ec'].map(coar);
const FILE = 'https://example.org/get/1';
const LICENCE = `<licenseCondition uri="${CC_BY}">Attribution</licenseCondition>`;

const file = (term, url = FILE) =>
  `<file accessRightsURI="${term}" mimeType="application/pdf" objectType="fulltext">${url}</file>`;
const access = (term) => `<d:rights rightsURI="${term}"/>`;
const dates = (accepted, available) =>
  `<d:dates><d:date dateType="Accepted">${accepted}</d:date><d:date dateType="Available">${available}</d:date></d:dates>`;

describe('OpenAIRE literature', () => {
  it('gives its type, funding, citation and files', async () => {
    const record = await published(
      openaire(`<resourceType resourceTypeGeneral="literature" uri="http://purl.org/coar/resource_type/c_6501">Artikel</resourceType>
        <fundingReferences><fundingReference><funderName>European Commission</funderName><fundingStream>H2020</fundingStream><awardNumber>7</awardNumber></fundingReference></fundingReferences>
        <d:contributors><d:contributor contributorType="HostingInstitution"><d:contributorName>Harbour College</d:contributorName></d:contributor></d:contributors>
        <d:relatedIdentifiers><d:relatedIdentifier relatedIdentifierType="URL" relationType="HasMetadata">https://example.org/7.json</d:relatedIdentifier></d:relatedIdentifiers>
        <dc:description>Why water rises.</dc:description><dc:description>${DEPOSIT_LOG}</dc:description>
        <dc:source>Harbour archive</dc:source><dc:coverage>Oulu</dc:coverage>
        <citationTitle>Sea</citationTitle><citationVolume>23</citationVolume><citationIssue>4</citationIssue><citationStartPage>12</citationStartPage><citationEndPage>19</citationEndPage>
        ${access(OPEN)}${LICENCE}${file(OPEN)}`),
    );
    expect(record).toMatchObject({
      key: '20.500.1/7',
      landingPage: HANDLE,
      resourceType: 'JournalArticle',
      dataProvider: 'Harbour College',
      contributors: [{}, { role: 'Funder', grants: ['info:eu-repo/grantAgreement/EC/H2020/7'] }],
      abstracts: [{ value: 'Why water rises.' }],
      places: [{ value: 'Oulu' }],
      media: [{ url: FILE, kind: 'text', role: 'fulltext' }],
    });
    expect(valuesOf(record.relations)).toEqual([
      'Sea, 23 (4), 12–19',
      'Harbour archive',
      'https://example.org/7.json',
    ]);
    expect(record.oaiDc).toContain(FILE);
  });

  it('weighs the access rights of the record and of each file', async () => {
    const cases = [
      [access(OPEN) + file(OPEN), 0],
      [access(OPEN) + LICENCE + file(OPEN) + file(RESTRICTED, 'https://example.org/get/2'), 1],
      [access(OPEN) + LICENCE + file(OPEN) + file(RESTRICTED), 0],
      [access(RESTRICTED) + LICENCE + file(OPEN), 0],
      [access(EMBARGOED) + LICENCE + dates('2001-01-01', '2990-01-01') + file(EMBARGOED), 0],
      [access(EMBARGOED) + LICENCE + dates('2001-01-01', '2002-01-01') + file(EMBARGOED), 1],
      [access(EMBARGOED) + LICENCE + dates('2001-01-01', '2001-01-01') + file(EMBARGOED), 0],
      [access(OPEN) + LICENCE + dates('2001-01-01', '2002-01-01') + file(EMBARGOED), 0],
      [`<licenseCondition uri="${CC_BY}" startDate="2990-01-01"/>${file(OPEN)}`, 0],
      [`<licenseCondition uri="${CC_BY}" startDate="2001-01-01"/>${file(OPEN)}`, 1],
    ];
    const shown = await mediaShown(cases.map(([body]) => openaire(body)));
    expect(shown.map((urls) => urls.length)).toEqual(cases.map(([, count]) => count));
  });

  it("is read from an original that is stored under DataCite's reader", () => {
    const { identifier, reading } = interpret(originalFor('datacite', openaire(file(OPEN))), {});
    expect(identifier).toBe('20.500.1/7');
    expect(reading.content.description.media).toMatchObject([{ url: FILE }]);
  });
});
