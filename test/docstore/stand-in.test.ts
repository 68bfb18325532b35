import { afterAll, describe, expect, it } from 'vitest';
import { OPENAIRE_IDENTIFIER_TYPES } from '../../model/openaire.js';
import { startDocStore } from '../support/docstore.js';
import { BETA, nameOf } from './names.js';

const standIn = await startDocStore();
afterAll(() => standIn.stop());

const post = (type, body) =>
  fetch(`${standIn.url}/query/studies?query_type=${type}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });

async function select(body) {
  const reply = await post('select', { ...body, fields: ['_aggregator_identifier'] });
  const ids = (await reply.text()).match(/[0-9a-f]{64}/g) ?? [];
  return ids.map(nameOf);
}

const at = (time) => ({ $isodate: `2024-03-15T${time}Z` });

describe('the stand-in DocStore', () => {
  it.each([
    [{}, 12],
    [{ _filter: { '_metadata.status': { $ne: 'deleted' } } }, 10],
    [{ _filter: { 'identifiers.agency': { $in: OPENAIRE_IDENTIFIER_TYPES } } }, 9],
    [{ _filter: { _direct_base_url: { $exists: false } } }, 1],
  ])('counts %j as %i', async (body, count) => {
    expect(await (await post('count', body)).json()).toEqual({ count });
  });

  it('gives distinct values from every item of the documents that match', async () => {
    const values = async (fieldname, _filter?) =>
      (await (await post('distinct', { fieldname, _filter })).json())[fieldname].sort();
    expect((await values('study_titles.language')).join(' ')).toBe('de el en fi fr sv');
    const urls = await values('_provenance.base_url', { '_provenance.direct': true });
    expect(urls).toHaveLength(5);
    expect(urls).toContain('https://delta.example.org/oai');
  });

  it.each([
    [{ _provenance: { $elemMatch: { base_url: BETA, direct: true } } }, 'S05 S06 S07 S10'],
    [{ '_provenance.base_url': BETA, '_provenance.direct': true }, 'S04 S05 S06 S07 S10'],
    [{ '_metadata.updated': { $gte: at('10:30:00'), $lte: at('10:30:00') } }, ''],
    [{ '_metadata.updated': { $gte: at('10:30:00'), $lt: at('10:30:01') } }, 'S05 S07 S08 S09'],
    [{ '_metadata.updated': { $gte: '2000-01-01T00:00:00Z' } }, ''],
  ])('selects by %j', async (_filter, names) => {
    expect((await select({ _filter })).sort().join(' ')).toBe(names);
  });

  it.each([
    ['_aggregator_identifier', 'S02 S12 S03 S04 S05 S10 S11 S08 S01 S09 S07 S06'],
    ['_id', 'S11 S01 S03 S12 S06 S10 S02 S04 S05 S07 S08 S09'],
  ])('sorts by %s', async (sort_by, names) => {
    expect((await select({ sort_by, sort_order: 1 })).join(' ')).toBe(names);
  });

  it('has no fixed order among ties', async () => {
    const query = { sort_by: '_metadata.updated', sort_order: -1 };
    expect(await select(query)).not.toEqual(await select(query));
  });

  it('sends documents back to back, with whole seconds', async () => {
    const body = await (await fetch(`${standIn.url}/studies`)).text();
    expect(body.match(/\}\{"_id"/g)).toHaveLength(11);
    expect(body).toContain('"updated":"2024-02-10T08:15:30Z"');
  });

  it.each([
    ['count', { limit: 1 }],
    ['select', { fields: null }],
    ['select', { sort_by: ['_id', 'study_number'] }],
    ['select', { _filter: { study_number: { $eq: 'x' } } }],
    ['select', { _filter: { study_number: { $nin: ['x'] } } }],
    ['select', { _filter: { $or: [{ '_metadata.updated': { $lt: at('10:30:00') } }] } }],
    ['select', { _filter: { '_metadata.updated': { $lt: at('10:30:00.5') } } }],
    ['distinct', {}],
    ['aggregate', {}],
  ])('refuses a %s with %j', async (type, body) => {
    const reply = await post(type, body);
    expect([reply.status, (await reply.json()).code]).toEqual([400, 400]);
  });
});
