import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { STUDY_FIELD_NAMES, STUDY_FIELDS } from '../../model/study.js';
import { formatTime } from '../../model/time.js';
import { documentKey, readStudyDocument } from '../../formats/docstore/document.js';
import { readStudies } from '../support/docstore.js';
import { ALPHA } from '../docstore/names.js';

const studies = readStudies();
const least = { _aggregator_identifier: 'a', _metadata: { updated: '2024-01-02T03:04:05Z' } };
const read = (changes) => readStudyDocument({ ...least, ...changes });

describe('reading a DocStore document', () => {
  it.each(STUDY_FIELD_NAMES)('finds the value and every attribute of %s', (field) => {
    const [item] = readStudyDocument(studies[0]).study[field];
    expect(Object.keys(item).sort()).toEqual(['value', 'language', ...STUDY_FIELDS[field]].sort());
    expect(Object.values(item).sort()).toEqual(
      Object.values(studies[0][documentKey(field)][0]).sort(),
    );
  });

  it('takes absent, null and blank alike, and ignores unknown keys', () => {
    const keywords = [{ keyword: null, description: ' ', uri: '', colour: 'red', language: 'en' }];
    const { study, malformed } = read({ keywords, abstracts: null, added_later: [1] });
    expect([study.keywords, study.abstracts, malformed]).toEqual([[{ language: 'en' }], [], []]);
  });

  it('takes the one unknown text of an item whose value has no confirmed name', () => {
    const { study } = read({ funding_agencies: [{ funder: 'A Fund', role: 'r', language: 'en' }] });
    expect(study.fundingAgencies).toEqual([{ value: 'A Fund', role: 'r', language: 'en' }]);
  });

  it('has a base URL but no publisher when it is older than _direct_base_url', () => {
    expect(readStudyDocument(studies[10])).toMatchObject({ baseUrl: ALPHA, publisher: undefined });
  });

  it.each([
    ['2024-01-02T03:04:05.999Z'],
    ['2024-01-02T05:04:05+02:00'],
    [{ $date: '2024-01-02T03:04:05.250Z' }],
    [{ $date: 1704164645250 }],
    [{ $date: { $numberLong: '1704164645250' } }],
  ])('reads the date %j', (updated) => {
    expect(formatTime(read({ _metadata: { updated } }).datestamp)).toBe('2024-01-02T03:04:05Z');
  });

  it.each([
    [{ status: 'deleted', deleted: '2024-03-03', updated: '2024-02-02' }, '2024-03-03', []],
    [{ status: 'created', deleted: '2024-03-03', updated: '2024-02-02' }, '2024-02-02', []],
    [{ status: 'deleted', deleted: null, updated: '2024-02-02' }, '2024-02-02', ['_metadata']],
    [{ updated: 'soon', created: '2024-01-01' }, '2024-01-01', ['_metadata']],
  ])('dates %j as %s', (_metadata, day, malformed) => {
    expect(read({ _metadata })).toMatchObject({ datestamp: Date.parse(day) / 1000, malformed });
  });

  it("spells provenance dates as the protocol does, at the partner's granularity", () => {
    const _provenance = [{ datestamp: '2024/3/1', harvest_date: '2024-03-01 05:30:00+05:30' }];
    expect(read({ _provenance }).provenance).toMatchObject([
      { datestamp: '2024-03-01', harvestDate: '2024-03-01T00:00:00Z' },
    ]);
  });

  it('keeps what it can of a field with the wrong shape, and names the field', () => {
    const document = read({ study_titles: [7, { study_title: 'T' }], abstracts: 'text' });
    expect(document.study.studyTitles).toEqual([{ value: 'T' }]);
    expect(document.malformed).toEqual(['study_titles', 'abstracts']);
  });

  it.each([
    [[], 'must be a JSON object'],
    [{ ...least, _aggregator_identifier: ' ' }, 'no text in _aggregator_identifier'],
    [{ ...least, _aggregator_identifier: 7 }, 'no text in _aggregator_identifier'],
    [{ ...least, _metadata: null }, 'study a has no readable date'],
    [{ ...least, _metadata: { updated: { $date: 1e300 } } }, 'study a has no readable date'],
  ])('refuses %j', (json, message) => {
    expect(() => readStudyDocument(json)).toThrow(
      expect.objectContaining({ code: 'BAD_INPUT', message: expect.stringContaining(message) }),
    );
  });

  it('reads a study whatever one of its fields holds', () => {
    const key = fc.constantFrom('_provenance', ...STUDY_FIELD_NAMES.map(documentKey));
    fc.assert(
      fc.property(key, fc.jsonValue(), (name, value) => {
        const { id, study } = read({ [name]: value });
        expect(id).toBe('a');
        const values = Object.values(study).flat().flatMap(Object.values);
        expect(values.filter((each) => !['string', 'boolean'].includes(typeof each))).toEqual([]);
      }),
    );
  });
});
