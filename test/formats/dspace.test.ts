import { describe, expect, it } from 'vitest';
import { readerNamed } from '../../formats/registry.js';
import { parseXml } from '../../xml/reader.js';
import { rawText } from '../../xml/tree.js';
import { newStore } from '../support/own-stores.js';
import {
  bundle,
  CC_BY,
  DEPOSIT_LOG,
  dim,
  HANDLE,
  mediaShown,
  nested,
  published,
  valuesOf,
  xoai,
} from '../support/repositories.js';

const PDF = 'https://example.org/bitstreams/1/download';
const THUMBNAIL = 'https://example.org/bitstreams/2/download';
const OPEN = { 'dc.rights.uri': CC_BY };

const files = (more = {}) =>
  bundle('ORIGINAL', { name: 'tides.pdf', format: 'application/pdf', url: PDF, ...more }) +
  bundle('THUMBNAIL', { name: 'tides.pdf.jpg', format: 'image/jpeg', url: THUMBNAIL });

const STAFF_FIELDS = {
  'dc.description.provenance': 'Ask Quill',
  'dc.description.internalNote': 'Quill has the form',
  'dc.description': DEPOSIT_LOG,
  'dc.contributor.authorEmail': 'quill@example.org',
  'dcterms.provenance': 'From Quill',
};

describe.each([
  ['dim', dim],
  ['xoai', xoai],
])("an item's fields in %s", (_, item) => {
  it('go where a cataloguer expects them', async () => {
    const record = await published(
      item({
        'dc.title.alternative': 'Ebb',
        'dc.date.accessioned': '2019-03-04T10:00:00Z',
        'dc.date.issued': '1987-06',
        'dc.contributor.author': 'Quay, Ida|||0000-0002-1825-0097',
        'dc.contributor.editor': 'Moon, Sam',
        'dc.contributor.affiliation': 'Harbour College',
        'dc.description.sponsorship': 'Harbour Fund',
        'dc.description.abstract': 'Why water rises.',
        'dc.identifier.doi': '10.5072/tides',
        'dc.relation.ispartofseries': 'Harbour papers; 4',
        'dc.coverage.temporal': '1850',
        'dc.language.iso': 'en_US',
        'dc.source': 'instname:Harbour College',
        'thesis.degree.level': 'Doctoral thesis',
      }),
    );
    expect(record).toMatchObject({
      key: HANDLE,
      landingPage: HANDLE,
      year: 1987,
      resourceType: 'Dissertation',
      dataProvider: 'Harbour College',
      creators: [{ value: 'Quay, Ida', uri: 'https://orcid.org/0000-0002-1825-0097' }],
      contributors: [{ value: 'Moon, Sam', role: 'Editor' }],
      identifiers: [{ value: HANDLE }, { value: '10.5072/tides', type: 'DOI' }],
      relations: [{ value: 'Harbour papers; 4', type: 'IsPartOf' }],
      languages: ['en_US'],
    });
    expect(valuesOf(record.titles)).toEqual(['Tides', 'Ebb']);
    expect(valuesOf(record.abstracts)).toEqual(['Why water rises.', 'Harbour Fund']);
    expect(/<dc:date>([^<]*)/.exec(record.oaiDc)[1]).toBe('1987-06');
  });

  it('are neither published nor searched if they are local or for staff', async () => {
    const record = await published(
      item({ ...STAFF_FIELDS, 'local.note': 'Quill', 'dc.description.workflow': 'Quill' }),
    );
    expect(JSON.stringify(record)).not.toMatch(/quill/i);
    expect([await record.hits('quill'), await record.hits('tides')]).toEqual([0, 1]);
  });

  it('keep a file back while an embargo or a restriction lasts', async () => {
    const cases = [
      [{}, true],
      [{ 'dc.description.embargo': '2990-01' }, false],
      [{ 'dc.description.embargo': '2001-01' }, true],
      [{ 'dc.description.embargo': 'No embargo' }, true],
      [{ 'dc.description.embargo': 'Embargoed until 2001-01-05' }, true],
      [{ 'local.embargo.terms': '12 months', 'dc.date.available': '2001-01-05' }, false],
      [{ 'local.embargo.terms': '12 months', 'local.embargo.lift': '2001-01-05' }, true],
      [{ 'local.embargo.terms': 'forever', 'local.embargo.lift': '2001-01-05' }, false],
      [{ 'dc.date.embargoStart': '2001-01-05' }, false],
      [{ 'dc.date.available': '2990-01-05T00:00:00Z' }, false],
      [
        {
          'dc.rights.accessrights': 'embargoedAccess',
          'dc.date.accessioned': '2001-01-05',
          'dc.date.available': '2001-01-05',
        },
        false,
      ],
      [{ 'datacite.rights': 'restricted access' }, false],
    ];
    const shown = await mediaShown(
      cases.map(([fields]) => item({ ...OPEN, ...fields, 'dc.relation.uri': PDF })),
    );
    expect(cases.map(([fields], n) => [fields, shown[n].length > 0])).toEqual(cases);
  });
});

describe('dim', () => {
  it('quarantines a withdrawn item', async () => {
    const store = await newStore();
    expect((await store.load(dim({}, 'withdrawn="y"'))).causes).toEqual({ internal: 1 });
  });
});

describe('xoai', () => {
  const staffParts =
    bundle('TEXT', { url: 'https://example.org/quill.pdf.txt' }) +
    bundle('LICENSE', { url: 'https://example.org/quill/license.txt' }) +
    nested('license', { bin: 'quill' }) +
    nested('dc.description.provenance', { value: 'Quill, with no language' }) +
    nested('repository', { name: 'Harbour Repository', mail: 'quill@example.org' });

  it('gives the deposited files and their previews, and no other bundle', async () => {
    const record = await published(xoai(OPEN, files() + staffParts));
    expect(record).toMatchObject({
      media: [
        { url: PDF, kind: 'text', group: 0 },
        { url: THUMBNAIL, kind: 'image', group: 0 },
      ],
      thumbnail: THUMBNAIL,
      dataProvider: 'Harbour Repository',
    });
    expect(record.oaiDc).toContain(PDF);
    expect(JSON.stringify(record)).not.toMatch(/quill/i);
  });

  it("marks the same parts as for staff, for a source's selectors", () => {
    const visible = (reader, node) =>
      typeof node === 'string'
        ? rawText(node)
        : reader.isForStaff(node)
          ? ''
          : node.children.map((child) => visible(reader, child)).join(' ');
    for (const [name, xml] of [
      ['xoai', xoai(STAFF_FIELDS, files() + staffParts)],
      ['dim', dim(STAFF_FIELDS)],
    ]) {
      const text = visible(readerNamed(name), parseXml(xml));
      expect(text).toContain('Tides');
      expect(text).not.toMatch(/quill/i);
    }
  });

  it('withholds a file, and its preview, that the public may not read', async () => {
    const policies = (...all) =>
      files({
        inner: nested(
          'resourcePolicies',
          {},
          all
            .map((each) =>
              nested('resourcePolicy', { group: 'Anonymous', action: 'READ', ...each }),
            )
            .join(''),
        ),
      });
    const status = (value, more = {}) => nested('others.access-status', { value, ...more });
    const cases = [
      [policies({}, { group: 'Staff' }), 2],
      [policies({ group: 'Staff' }), 0],
      [policies(), 0],
      [policies({ 'start-date': '2990-01-01' }), 0],
      [policies({ 'start-date': '2001-01-01' }) + status('embargo'), 2],
      [policies({ 'end-date': '2001-01-01' }), 0],
      [policies({ 'end-date': '2990-01-01' }), 2],
      [files({ embargo: 'forever' }), 0],
      [files() + status('open.access'), 2],
      [files() + status('restricted'), 0],
      [files() + status('embargo'), 0],
      [files() + status('embargo', { embargo: '2001-01-01' }), 2],
      [
        policies({ group: 'Staff' }) +
          bundle('ORIGINAL', { url: 'https://example.org/abstract.pdf' }),
        1,
      ],
    ];
    const shown = await mediaShown(
      cases.map(([more]) => xoai({ ...OPEN, 'dc.date.available': '2001-01-01' }, more)),
    );
    expect(shown.map((urls) => urls.length)).toEqual(cases.map(([, count]) => count));
  });
});
