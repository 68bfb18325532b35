import { describe, expect, it } from 'vitest';
import {
  CC_BY,
  DEPOSIT_LOG,
  digitalCommons,
  HANDLE,
  mediaShown,
  published,
  qdc,
  valuesOf,
} from '../support/repositories.js';

const PDF = 'https://example.org/files/tides.pdf';
const DOWNLOAD = 'https://commons.example.edu/cgi/viewcontent.cgi?article=7';

describe('qualified Dublin Core', () => {
  it("reads CONTENTdm's wrapper with a hub's terms", async () => {
    const record = await published(
      qdc(`<dc:identifier>${PDF}</dc:identifier><dcterms:alternative>Ebb</dcterms:alternative><dc:creator>Quay, Ida;</dc:creator>
        <dc:date>2011</dc:date><dcterms:created>1924</dcterms:created><dc:coverage>1920-1929</dc:coverage><dc:coverage>Oulu</dc:coverage>
        <dcterms:provenance>Gift of the harbour board</dcterms:provenance><edm:rights>${CC_BY}</edm:rights>
        <edm:isShownAt>https://example.org/item/1</edm:isShownAt><edm:preview>https://example.org/small/1</edm:preview>
        <edm:dataProvider>Harbour Library</edm:dataProvider>`),
    );
    expect(record).toMatchObject({
      key: 'T-1',
      titles: [{ value: 'Tides' }, { value: 'Ebb', type: 'AlternativeTitle' }],
      creators: [{ value: 'Quay, Ida' }],
      places: [{ value: 'Oulu' }],
      abstracts: [{ value: 'Gift of the harbour board' }],
      year: 1924,
      landingPage: 'https://example.org/item/1',
      thumbnail: 'https://example.org/small/1',
      dataProvider: 'Harbour Library',
    });
    expect(record.oaiDc).toContain(PDF);
  });

  it('reads a record with no namespaces, whose qualifiers are attributes', async () => {
    const record =
      await published(`<qualifieddc><title type="alternative">Ebb</title><title lang="fi">Vuorovesi</title>
      <contributor type="author">Quay, Ida</contributor><available>2021-06-16T06:31:44Z</available><issued>1999</issued>
      <identifier type="uri">${HANDLE}</identifier><identifier type="citation">Quay 1999</identifier>
      <subject type="lcsh">Tides</subject><description type="provenance">Checked by Ann</description></qualifieddc>`);
    expect(record).toMatchObject({
      key: HANDLE,
      titles: [{ value: 'Vuorovesi', language: 'fi' }, { value: 'Ebb' }],
      creators: [{ value: 'Quay, Ida' }],
      subjects: [{ value: 'Tides', scheme: 'LCSH' }],
      relations: [{ value: 'Quay 1999' }],
      abstracts: [],
      year: 1999,
    });
  });

  it("reads Digital Commons' thesis under the key that simple Dublin Core gives it", async () => {
    const record = await published(
      digitalCommons(`<dc:date.created>1998-05-01T07:00:00Z</dc:date.created><dc:date.available>2012-02-03T08:00:00Z</dc:date.available>
        <dc:thesis.degree.level>Dissertation</dc:thesis.degree.level><dc:thesis.degree.name>Doctor of Philosophy</dc:thesis.degree.name>
        <dc:description.abstract>Why water rises.</dc:description.abstract><dc:contributor.advisor>Moon, Sam</dc:contributor.advisor>
        <dc:identifier>${DOWNLOAD}</dc:identifier>`),
    );
    expect(record).toMatchObject({
      key: 'https://commons.example.edu/etd/7',
      year: 1998,
      resourceType: 'Dissertation',
      contributors: [{ value: 'Moon, Sam', role: 'Supervisor' }],
    });
    expect(valuesOf(record.abstracts)).toEqual(['Why water rises.', 'Doctor of Philosophy']);
    expect(record.oaiDc).not.toContain('viewcontent');
  });

  it.each([
    [
      "DSpace's wrapper",
      qdc('<dcterms:provenance>Ask Quill</dcterms:provenance>', 'http://dspace.org/qualifieddc/'),
    ],
    ['a plain description', qdc(`<dc:description>${DEPOSIT_LOG}</dc:description>`)],
    ['Digital Commons', digitalCommons('<dc:creator.email>quill@example.org</dc:creator.email>')],
    [
      'simple Dublin Core',
      '<dc><title>Tides</title><identifier>1</identifier><description.provenance>Ask Quill</description.provenance></dc>',
    ],
  ])('keeps text for staff back in %s', async (_, xml) => {
    const record = await published(xml);
    expect(JSON.stringify(record)).not.toMatch(/quill/i);
    expect([await record.hits('quill'), await record.hits('tides')]).toEqual([0, 1]);
  });

  it('shows a file only under an open statement with no restriction', async () => {
    const file = `<dc:identifier>${DOWNLOAD}</dc:identifier>`;
    const open = `${file}<dc:rights.license>${CC_BY}</dc:rights.license>`;
    const shown = await mediaShown([
      digitalCommons(open),
      digitalCommons(file),
      digitalCommons(`${open}<dc:date.available>2990-05-01T07:00:00Z</dc:date.available>`),
      digitalCommons(`${open}<dc:rights.accessRights>restricted</dc:rights.accessRights>`),
      qdc(`${file}<own xmlns="urn:own">x</own><license xmlns="urn:own">${CC_BY}</license>`),
    ]);
    expect(shown).toEqual([[DOWNLOAD], [], [], [], []]);
  });
});
