import { getNamedType } from 'graphql';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { publicSchema } from '../../server/graphql/schemas.js';
import { generateStudies } from '../support/docstore.js';
import { docStore, post, serve } from './support.js';

const studies = generateStudies(120);
let standIn, sheaf;
beforeAll(async () => {
  const opened = await docStore(studies);
  [standIn, sheaf] = [opened.standIn, await serve(opened.store)];
});
afterEach(() => void (standIn.fault = undefined));

test('fifty aliased records with their XML cost the DocStore one request', async () => {
  const fields = studies
    .slice(50, 99)
    .concat(studies[0])
    .map(
      (study, n) =>
        `r${n}: record(identifier: "${study._aggregator_identifier}") { metadata(prefix: "oai_ddi25") }`,
    );
  standIn.requests.length = 0;
  const data = await sheaf.data(`{ ${fields.join(' ')} }`);
  expect([data.r0.metadata, data.r49.metadata]).toEqual([
    expect.stringContaining('Survey 50:'),
    expect.stringContaining('Survey 0:'),
  ]);
  expect(standIn.requests).toHaveLength(1);
});

test('every field of a study can be asked for on a page of 100', async () => {
  const fields = Object.values(publicSchema().getType('Study').getFields()).map(
    ({ name, type }) => `${name} { ${Object.keys(getNamedType(type).getFields()).join(' ')} }`,
  );
  const { records } = await sheaf.data(
    `{ records(first: 100) { nodes { kind study { ${fields.join(' ')} } } } }`,
  );
  expect(records.nodes).toHaveLength(100);
  expect(records.nodes[0]).toMatchObject({
    kind: 'STUDY',
    study: {
      principalInvestigators: [{ value: 'Survey Unit', organization: null }],
      universes: [],
    },
  });
});

test('the second key finds studies in one request, each only at its own source', async () => {
  const key = (source, host, n) => ({
    __typename: 'Record',
    sourceName: `${source}.example.org/oai`,
    sourceIdentifier: `oai:${host}.example.org:${n}`,
  });
  const keys = [key('alpha', 'alpha', 3), key('alpha', 'beta', 4), key('beta', 'beta', 1)];
  standIn.requests.length = 0;
  const { data } = await sheaf.subgraph(
    'query ($keys: [_Any!]!) { _entities(representations: $keys) { ... on Record { title } } }',
    { keys },
  );
  expect(data._entities).toEqual([
    { title: 'Survey 3: työ & {arki}' },
    null,
    { title: 'Survey 1: työ & {arki}' },
  ]);
  expect(standIn.requests).toHaveLength(1);
});

test.each(['graphql', 'subgraph'])(
  '/%s gives a code when the DocStore is down, and keeps its address to the log',
  async (path) => {
    standIn.fault = { status: 500 };
    const response = await post(`${sheaf.origin}/${path}`, {
      query: '{ records { nodes { title } } }',
    });
    const requestId = response.headers.get('x-request-id');
    const text = await response.text();
    expect(JSON.parse(text)).toMatchObject({
      data: null,
      errors: [{ extensions: { code: 'STORE_UNAVAILABLE', requestId } }],
    });
    expect(text).not.toContain('127.0.0.1');
    expect(
      sheaf.logs.find((line) => line.requestId === requestId && line.err).err.message,
    ).toContain('500');
    expect(await sheaf.metrics()).toContain(
      `sheaf_graphql_errors_total{code="STORE_UNAVAILABLE",endpoint="${path}"} 1`,
    );
  },
);
