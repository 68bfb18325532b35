import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GraphQLError } from 'graphql';
import { beforeAll, describe, expect, test } from 'vitest';
import { PersistedQueries } from '../../server/graphql/persisted-queries.js';
import { openReadStore } from '../../store/open.js';
import { callSheaf } from '../support/call-sheaf.js';
import { afterEachFile } from '../support/clean-up.js';
import { startSheaf, tempFolder } from '../support/sheaf.js';
import { eventually, importStore, post, serveWith, startRemote } from './support.js';

const MUSEUM = 'records(filter: { source: "museum" })';
const failure = (code) =>
  new GraphQLError('No route to db.internal:5432', { extensions: { code, host: 'db.internal' } });

let path, store, likes, sheaf, bowl, poster, hidden;
afterEachFile(() => store?.close());
const takeDown = async (id) =>
  expect((await callSheaf(['takedown', id, '--reason', 'Asked', '--store', path])).status).toBe(0);
const library = async () =>
  (
    await sheaf.data(
      '{ records(filter: { source: "library" }, first: 1) { nodes { identifier } } }',
    )
  ).records.nodes[0].identifier;

beforeAll(async () => {
  path = await importStore();
  store = await openReadStore(path);
  const references = () =>
    [bowl, 'unknown', hidden].map((identifier) => ({ __typename: 'Record', identifier }));
  const exceptPoster =
    (value) =>
    ({ identifier }) =>
      identifier === poster ? failure('DATABASE') : value;
  likes = await startRemote(
    `interface Rated { stars: Int! }
    type Record implements Rated @key(fields: "identifier") {
      identifier: ID!, likes: Int!, stars: Int!, views: Int, remarks: [Remark]
    }
    type Remark { text: String! }
    union Pinned = Record | Remark
    type Query { favourites: [Record!]!, pinned: [Pinned!]! }`,
    {
      Record: {
        likes: exceptPoster(3),
        views: exceptPoster(9),
        stars: () => 5,
        remarks: () => [{ text: 'Fine' }, { text: failure('DATABASE') }],
      },
      Query: { favourites: references, pinned: references },
    },
  );
  const subgraphForwardHeader = [{ header: 'Cookie' }, { header: 'Accept-Language' }];
  sheaf = await serveWith(
    store,
    { likes },
    { subgraphForwardHeader, adminToken: 'token-of-the-test' },
  );
  const { nodes } = (await sheaf.data(`{ ${MUSEUM} { nodes { identifier } } }`)).records;
  [bowl, poster] = nodes.map(({ identifier }) => identifier);
  await takeDown((hidden = await library()));
});

test.each([
  'favourites { title }',
  'favourites { kind deleted }',
  'favourites { identifier }',
  'favourites { identifier: stars }',
  'pinned { __typename }',
  'pinned { ... on Record { title } }',
])('a reference to an unknown or hidden record is null: %s', async (fields) => {
  expect((await sheaf.data(`{ list: ${fields} }`)).list).toEqual([expect.any(Object), null, null]);
});

describe('with a subgraph that knows records only by the key of another', () => {
  let joined;
  beforeAll(async () => {
    const identifiers = { bowl, hidden, wrong: 'unknown' };
    const slugs = await startRemote(
      `type Record @key(fields: "identifier") @key(fields: "slug") {
        identifier: ID!, slug: String!, rank: Int!, rating: Rating!
      }
      type Rating { stars: Int! }`,
      {
        Record: {
          __resolveReference: ({ slug, identifier = identifiers[slug] }) =>
            identifier ? { identifier, slug: slug ?? 'any' } : null,
          rank: ({ identifier }) => (identifier === poster ? null : 1),
          rating: ({ identifier }) => ({ stars: identifier === poster ? null : 5 }),
        },
      },
    );
    const picked = () =>
      ['bowl', 'hidden', 'wrong', 'none'].map((slug) => ({ __typename: 'Record', slug }));
    const picks = await startRemote(
      `type Record @key(fields: "slug") { slug: String! }
      union Pick = Record
      type Query { picks: [Record!]!, mixed: [Pick] }`,
      { Query: { picks: picked, mixed: picked } },
    );
    joined = await serveWith(store, { slugs, picks });
  });

  test.each([
    ['picks { title }', { title: 'Bowl' }],
    ['picks { slug deleted }', { slug: 'bowl', deleted: false }],
    ['picks { identifier }', { identifier: expect.any(String) }],
    ['mixed { ... on Record { title } }', { title: 'Bowl' }],
  ])('a reference to nothing public is null: %s', async (fields, found) => {
    expect((await joined.data(`{ list: ${fields} }`)).list).toEqual([found, null, null, null]);
  });

  test.each([
    ['rank', 'Record.rank', 'rank'],
    ['rating { stars }', 'Rating.stars', 'rating'],
  ])("a subgraph's null in a non-null field keeps its error: %s", async (fields, field, key) => {
    const { data, errors } = await joined.ask(`{ ${MUSEUM} { nodes { title ${fields} } } }`);
    expect(data.records.nodes[1]).toEqual({ title: 'Poster', [key]: null });
    expect(errors).toMatchObject([
      {
        message: `Cannot return null for non-nullable field ${field}.`,
        path: ['records', 'nodes', 1, key],
      },
    ]);
  });
});

describe("a remote field's error", () => {
  const pathsOf = async (query) =>
    (await sheaf.ask(query)).errors.map((error) => error.path.join('.')).sort();

  test.each([
    ['likes', ['1.likes']],
    ['seen: views', ['1.seen']],
    ['remarks { text }', ['0.remarks.1.text', '1.remarks.1.text']],
  ])('has the index in its path: %s', async (fields, paths) => {
    expect(await pathsOf(`{ ${MUSEUM} { nodes { ${fields} } } }`)).toEqual(
      paths.map((each) => `records.nodes.${each}`),
    );
  });

  test('has it in an outage too, which erases no page', async () => {
    likes.fault = 'down';
    const { data, errors } = await sheaf.ask(`{ ${MUSEUM} { nodes { title stars } } }`);
    likes.fault = undefined;
    expect(data.records.nodes).toEqual([
      { title: 'Bowl', stars: null },
      { title: 'Poster', stars: null },
    ]);
    expect(errors.map((error) => error.path[2])).toEqual([0, 1]);
  });

  test('is kept when the subgraph gives several and no data', async () => {
    likes.fault = {
      status: 200,
      body: JSON.stringify({ errors: [{ message: 'One' }, { message: 'Two' }] }),
    };
    const { errors } = await sheaf.ask(`{ ${MUSEUM} { nodes { likes } } }`);
    likes.fault = undefined;
    expect(errors.map(({ message, path }) => `${message} ${path[2]}`)).toEqual([
      'One 0',
      'Two 0',
      'One 1',
      'Two 1',
    ]);
  });

  test('counts towards the size of the answer each time it is repeated', async () => {
    likes.fault = {
      status: 200,
      body: JSON.stringify({ errors: [{ message: 'x'.repeat(400_000) }] }),
    };
    const { errors } = await sheaf.ask('{ records(first: 100) { nodes { likes } } }');
    likes.fault = undefined;
    expect(errors.map(({ extensions }) => extensions.limit)).toEqual(['answerText']);
  });

  test('is passed on, or with an option masked down to its code', async () => {
    const query = `{ ${MUSEUM} { nodes { views } } }`;
    expect((await sheaf.ask(query)).errors[0].message).toContain('db.internal');
    const masking = await serveWith(store, { likes }, { subgraphMaskErrors: true });
    const { errors } = await masking.ask(query);
    expect(errors).toMatchObject([
      { path: ['records', 'nodes', 1, 'views'], extensions: { code: 'DATABASE' } },
    ]);
    expect(JSON.stringify(errors)).not.toContain('db.internal');
    expect(
      masking.logs.at(-1 - masking.logs.toReversed().findIndex(({ level }) => level === 40)),
    ).toMatchObject({
      requestId: errors[0].extensions.requestId,
      msg: expect.stringContaining('db.internal'),
    });
  });
});

test('a command line gives a subgraph its key, guards /metrics, and keeps the schema over a restart', async () => {
  const remote = await startRemote(
    'type Record @key(fields: "identifier") { identifier: ID!, likes: Int! }',
    {
      Record: { likes: () => new GraphQLError(`The key ${remote.key} may not read likes`) },
    },
  );
  remote.key = 'key-of-the-test';
  const env = { LIKES_KEY: remote.key, SHEAF_METRICS_TOKEN: 'metrics-of-the-test' };
  const yaml = `subgraphs:\n  likes: ${remote.url}\nsubgraph-header:\n  - likes=X-Api-Key: \${LIKES_KEY}\n`;
  const cwd = tempFolder({ 'sheaf.yaml': yaml });
  const query = `{ ${MUSEUM} { nodes { title likes } } }`;

  const first = await startSheaf(['--store', path, '--loglevel', 'debug'], { cwd, env });
  await eventually(() => expect(first.stderr).toContain('is in the graph'));
  expect((await first.graphql(query)).errors[0].message).toBe('The key *** may not read likes');
  const statusWith = async (authorization) =>
    (await fetch(new URL('/metrics', first.oaiUrl), { headers: { authorization } })).status;
  expect([
    await statusWith(''),
    await statusWith('Bearer other'),
    await statusWith(`Bearer ${env.SHEAF_METRICS_TOKEN}`),
  ]).toEqual([401, 401, 200]);
  expect((await first.stop()).stderr).not.toContain(remote.key);

  remote.fault = 'down';
  const second = await startSheaf(['--store', path], { cwd, env });
  const { data, errors } = await second.graphql(query);
  expect(data.records.nodes).toEqual([
    { title: 'Bowl', likes: null },
    { title: 'Poster', likes: null },
  ]);
  expect(errors[0].extensions.code).toBe('SUBGRAPH_UNAVAILABLE');
  await second.stop();
});

test.each([
  [
    'likes=X-Api-Key: ${NOT_SET_IN_THE_TEST}',
    'needs the variable NOT_SET_IN_THE_TEST, which is not set',
  ],
  ['other=X-Api-Key: written-out-key', 'names other'],
  ['likes=X-Api-Key written-out-key', "expected a subgraph's name and a header"],
])('--subgraph-header %j is wrong usage', async (header, words) => {
  const args = ['serve', '--port', '0', '--store', path, '--subgraph', `likes=${likes.url}`];
  const { status, stderr } = await callSheaf([...args, '--subgraph-header', header]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
  expect(stderr).not.toContain('written-out-key');
});

test('a damaged file of schemas is reported and replaced', async () => {
  const subgraphSchemaFile = join(dirname(path), 'damaged.json');
  writeFileSync(subgraphSchemaFile, '[{');
  const warnings = async () =>
    (await serveWith(store, { likes }, { subgraphSchemaFile })).logs.filter(({ file }) => file);
  expect(await warnings()).toMatchObject([{ msg: expect.stringContaining('Cannot read') }]);
  expect(await warnings()).toEqual([]);
});

const get = (params, headers = {}, endpoint = 'graphql') =>
  fetch(`${sheaf.origin}/${endpoint}?${new URLSearchParams(params)}`, { headers });

describe('a repeated GET', () => {
  test.each(['graphql', 'subgraph'])('at /%s is 304 until a takedown', async (endpoint) => {
    const id = await library();
    const params = { query: `{ record(identifier: "${id}") { title } }` };
    const first = await get(params, { 'accept-language': 'fi' }, endpoint);
    const etag = first.headers.get('etag');
    expect(first.headers.get('cache-control')).toBe('no-cache');
    expect(first.headers.get('vary')).toContain('accept-language');
    const again = await get(params, { 'if-none-match': `"other", ${etag}` }, endpoint);
    expect([again.status, again.headers.get('etag'), await again.text()]).toEqual([304, etag, '']);
    await takeDown(id);
    const after = await get(params, { 'if-none-match': etag }, endpoint);
    expect([after.status, await after.json()]).toEqual([
      200,
      { data: { record: { title: null } } },
    ]);
  });

  test.each([
    ['{ admin { __typename } }', { authorization: 'Bearer token-of-the-test' }],
    ['{ favourites { stars } }', { cookie: 'user=1' }],
    ['{ favourites { stars } }', { authorization: 'Bearer reader' }],
    [`{ ${MUSEUM} { nodes { views } } }`, {}],
  ])('of %s with %j may not be kept', async (query, headers) => {
    const response = await get({ query }, { ...headers, 'if-none-match': '*' });
    expect([
      response.status === 304,
      response.headers.get('etag'),
      response.headers.get('cache-control'),
    ]).toEqual([false, null, 'no-store']);
  });
});

describe('a persisted query', () => {
  const extensionsOf = (query) => ({
    persistedQuery: { version: 1, sha256Hash: createHash('sha256').update(query).digest('hex') },
  });
  const send = async (body, endpoint = 'graphql', headers = {}) =>
    (await post(`${sheaf.origin}/${endpoint}`, body, headers)).json();

  test.each(['graphql', 'subgraph'])(
    'at /%s is learnt once, and held to the limits each time',
    async (endpoint) => {
      const query = `query ${endpoint}($n: Int!) { records(first: $n) { nodes { title } } }`;
      const [extensions, variables] = [extensionsOf(query), { n: 1 }];
      expect((await send({ extensions, variables }, endpoint)).errors).toEqual([
        { message: 'PersistedQueryNotFound', extensions: { code: 'PERSISTED_QUERY_NOT_FOUND' } },
      ]);
      const answer = await send({ query, extensions, variables }, endpoint);
      expect(answer.data.records.nodes).toHaveLength(1);
      const params = {
        extensions: JSON.stringify(extensions),
        variables: JSON.stringify(variables),
      };
      expect(await (await get(params, {}, endpoint)).json()).toEqual(answer);
      expect(
        (await send({ extensions, variables: { n: 501 } }, endpoint)).errors[0].extensions.limit,
      ).toBe('pageSize');
    },
  );

  test('cannot be put under the hash of another', async () => {
    const extensions = extensionsOf('{ sets { name } }');
    expect((await send({ query: '{ __typename }', extensions })).errors[0].message).toContain(
      'not that of the query',
    );
    expect((await send({ extensions })).errors[0].message).toBe('PersistedQueryNotFound');
  });

  test('of private fields needs the token each time', async () => {
    const query = '{ admin { __typename } }';
    const extensions = extensionsOf(query);
    await send({ query, extensions }, 'graphql', { authorization: 'Bearer token-of-the-test' });
    expect((await send({ extensions })).errors[0].extensions.code).toBe('UNAUTHENTICATED');
  });

  test.each([
    [1001, 1],
    [51, 100_000],
  ])('is forgotten after %i of %i characters, unless it is in use', (count, length) => {
    const known = new PersistedQueries();
    for (let n = 0; n < count; n++) {
      known.keep(String(n), 'x'.repeat(length));
      known.keep('0', 'x'.repeat(length));
    }
    expect(['0', '1', '2'].map((hash) => known.get(hash)?.length)).toEqual([
      length,
      undefined,
      length,
    ]);
  });
});
