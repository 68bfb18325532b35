import { describe, expect, test } from 'vitest';
import { c, did, ead2002 } from '../support/ead.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { eventually, post, serve, startRemote } from './support.js';

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join(' ');

/** Each of its 100 components leads to the same 3,000 subjects and the same long abstract. */
const FINDING_AID = ead2002(
  did('Harbour Board', `<abstract>${'tide '.repeat(80_000).trim()}</abstract>`) +
    `<controlaccess>${times(3000, (n) => `<subject>Port ${n}</subject>`)}</controlaccess>` +
    `<dsc>${times(100, (n) => c(did(`Letter ${n}`)))}</dsc>`,
);

const ofFindingAid = (fields, first = 500) =>
  `{ records(first: ${first}) { nodes { findingAid { ${fields} } } } }`;

const TOO_LARGE = [
  ['long lists', ofFindingAid('subjects { value language scheme uri }'), 'answerValues'],
  ['long texts', ofFindingAid('abstracts { value }'), 'answerText'],
  [
    'aliases of a text',
    ofFindingAid(`abstracts { ${times(100, (n) => `a${n}: value`)} }`, 2),
    'answerText',
  ],
  [
    'aliases of __typename, in a fragment',
    `${ofFindingAid('subjects { ...Names }', 4)} fragment Names on Term { ${times(150, (n) => `a${n}: __typename`)} }`,
    'answerValues',
  ],
  ['one long alias', ofFindingAid(`subjects { ${'a'.repeat(20_000)}: uri }`, 2), 'answerText'],
  [
    'one long alias in introspection',
    `{ __schema { types { fields { type { ofType { ofType { ofType { fields { ${'a'.repeat(95_000)}: name } } } } } } } } }`,
    'answerText',
  ],
];

async function refusalOf(url, query) {
  const response = await post(url, { query });
  const { data, errors } = await response.json();
  return { status: response.status, data, errors: errors?.map(({ extensions }) => extensions) };
}

const refusedFor = (limit) => ({
  status: 400,
  data: undefined,
  errors: [{ code: 'LIMIT_EXCEEDED', limit, maximum: expect.any(Number) }],
});

describe.each(OWN_STORES)('the size of an answer from $name', (kind) => {
  async function serveFindingAid(options = {}) {
    const { load, reader } = await newStore(kind);
    await load(FINDING_AID);
    return serve(reader, options);
  }

  test('is bounded on both endpoints, whatever makes it large', async () => {
    const sheaf = await serveFindingAid();
    for (const endpoint of ['graphql', 'subgraph']) {
      for (const [what, query, limit] of TOO_LARGE) {
        const refusal = await refusalOf(`${sheaf.origin}/${endpoint}`, query);
        expect(refusal, `${what} at /${endpoint}`).toEqual(refusedFor(limit));
      }
      expect(await sheaf.metrics()).toContain(
        `sheaf_graphql_errors_total{code="LIMIT_EXCEEDED",endpoint="${endpoint}"} ${TOO_LARGE.length}`,
      );
    }
  });

  test('may be large, and then comes whole', async () => {
    const sheaf = await serveFindingAid();
    const query = ofFindingAid('subjects { value } abstracts { value }', 11);
    for (const { data, errors } of [await sheaf.ask(query), await sheaf.subgraph(query)]) {
      expect(errors).toBeUndefined();
      const found = data.records.nodes.flatMap(({ findingAid }) => findingAid ?? []);
      expect(found.map(({ subjects }) => subjects.length)).toEqual(Array(10).fill(3000));
      expect(found[9].abstracts[0].value).toBe('tide '.repeat(80_000).trim());
    }
  });

  test('is bounded with composed subgraphs, whichever of them gives too much', async () => {
    const { url } = await startRemote(
      `type Record @key(fields: "identifier") { identifier: ID!, note: String!, essay: String!, tags: [Int!]! }`,
      {
        Record: {
          note: () => 'seen',
          essay: () => 'word '.repeat(80_000),
          tags: () => Array(11_000).fill(1),
        },
      },
    );
    const sheaf = await serveFindingAid({ subgraph: [{ name: 'notes', url }] });
    await eventually(async () => expect(await sheaf.data(ofFindingAid('note', 2))).toBeDefined());
    for (const [fields, limit] of [
      ['note subjects { value language scheme uri }', 'answerValues'],
      ['essay', 'answerText'],
      ['tags', 'answerValues'],
    ]) {
      const refusal = await refusalOf(`${sheaf.origin}/graphql`, ofFindingAid(fields));
      expect(refusal, fields).toEqual(refusedFor(limit));
    }
    // 20 million characters pass through our subgraph and then the gateway, and count once.
    const { records } = await sheaf.data(ofFindingAid('note abstracts { value }', 51));
    expect(records.nodes[50].findingAid.abstracts[0].value).toHaveLength(399_999);
  });
});
