import { beforeAll, describe, expect, test } from 'vitest';
import { docStore, eventually, post, serve, sqliteStore, startRemote, stateIs } from './support.js';

const NOTES = `
  type Record @key(fields: "identifier") { identifier: ID!, note: String! }
  type Query { noteCount: Int! }`;
const notes = () =>
  startRemote(NOTES, {
    Record: { note: ({ identifier }) => `On ${identifier}` },
    Query: { noteCount: () => 7 },
  });

const LOANS = `
  type Record @key(fields: "sourceName sourceIdentifier") { sourceName: String, sourceIdentifier: String, onLoan: Boolean! }
  type Source @key(fields: "name") { name: String!, lends: Boolean }
  type RecordSet @key(fields: "spec") { spec: String!, colour: String }
  type PageInfo @shareable { hasNextPage: Boolean!, hasPreviousPage: Boolean!, startCursor: String, endCursor: String }
  type Loan { object: Record }
  type Query { loans: [Loan!]!, loanPage: PageInfo }`;
const loans = () =>
  startRemote(LOANS, {
    Record: { onLoan: ({ sourceIdentifier }) => sourceIdentifier === 'bowl' },
    Source: { lends: ({ name }) => name === 'museum' },
    RecordSet: { colour: ({ spec }) => `${spec} blue` },
    Query: {
      loans: () =>
        ['bowl', 'doubtful', 'poster'].map((id) => ({
          object: { sourceName: 'museum', sourceIdentifier: id },
        })),
    },
  });

let store;
beforeAll(async () => void (store = await sqliteStore()));

async function join(remotes, options = {}, on = store) {
  const subgraph = Object.entries(remotes).map(([name, { url }]) => ({ name, url }));
  const sheaf = await serve(on, { subgraph, subgraphPollInterval: 0.1, ...options });
  for (const [name, { fault }] of Object.entries(remotes))
    await stateIs(sheaf, name, fault ? 'unreachable' : 'composed');
  return sheaf;
}

describe('with two subgraphs', () => {
  let sheaf, remotes;
  beforeAll(async () => {
    remotes = { notes: await notes(), 'museum-loans': await loans() };
    sheaf = await join(remotes);
  });

  test('a page of 100 records costs one request to each, and one call to the store', async () => {
    const calls = await sheaf.callsFor(async () => {
      const { nodes } = (
        await sheaf.data(
          '{ records(first: 100) { nodes { identifier title access note onLoan } } }',
        )
      ).records;
      expect(nodes).toHaveLength(100);
      expect(nodes.filter((node) => node.note !== `On ${node.identifier}`)).toEqual([]);
      expect(nodes.filter((node) => node.onLoan)).toMatchObject([
        { title: 'Bowl', access: 'OPEN' },
      ]);
    });
    expect(calls).toEqual(['list']);
    expect(Object.values(remotes).map(({ requests }) => requests.length)).toEqual([1, 1]);
  });

  test("a subgraph refers to records by the partner's identifier, and reaches only public ones", async () => {
    const calls = await sheaf.callsFor(async () => {
      const { data } = await sheaf.ask('{ loans { object { title kind } } }');
      expect(data.loans.map(({ object }) => object?.title ?? null)).toEqual([
        'Bowl',
        null,
        'Poster',
      ]);
    });
    expect(calls).toEqual(['recordsBySource']);
  });

  test('one subgraph reaches the fields of another through our keys', async () => {
    const { data } = await sheaf.ask('{ loans { object { note } } }');
    expect(data.loans[0].object.note).toMatch(/^On [\da-f]{64}$/);
  });

  test.each(['', 'note'])("keys come in the query's order, with the fields %j", async (more) => {
    const data = await sheaf.data(`{
      records(first: 1) { totalCount nodes { source { recordCount name } ${more} title } __typename }
      __typename
    }`);
    expect(
      JSON.stringify(data)
        .match(/\w+(?=":)/g)
        .join(' '),
    ).toBe(
      `records totalCount nodes source recordCount name ${more} title __typename __typename`.replace(
        '  ',
        ' ',
      ),
    );
  });

  test('so do those of fragments, and a skipped field takes no place', async () => {
    const data = await sheaf.data(
      `query ($no: Boolean! = false) { __typename @include(if: $no) ...Count __proto__: __typename sets @skip(if: true) { name } __typename
        ... { records { __typename } } } fragment Count on Query { records { totalCount } }`,
    );
    expect(JSON.stringify(data).replace(/\d+/, '0')).toBe(
      '{"records":{"totalCount":0,"__typename":"RecordConnection"},"__proto__":"Query","__typename":"Query"}',
    );
  });

  test('our own schema has no interface or union, which that order relies on', async () => {
    const { __schema } = await (await serve(store)).data('{ __schema { types { kind } } }');
    expect(__schema.types.filter(({ kind }) => /INTERFACE|UNION/.test(kind))).toEqual([]);
  });

  test('introspection shows their fields beside ours', async () => {
    const { __type } = await sheaf.data('{ __type(name: "Record") { fields { name } } }');
    expect(__type.fields.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['title', 'note', 'onLoan']),
    );
  });

  test('sets and sources can be extended', async () => {
    const { sources, sets } = await sheaf.data('{ sources { name lends } sets { colour } }');
    expect(sources.filter(({ lends }) => lends)).toEqual([{ name: 'museum', lends: true }]);
    expect(sets).toContainEqual({ colour: 'language:en blue' });
  });

  test('our own arguments, descriptions, errors and limits stay as they were', async () => {
    const { records, __type } = await sheaf.data(
      '{ records(filter: { deleted: ONLY }) { nodes { deleted note } } __type(name: "Access") { description } }',
    );
    expect([records.nodes.length, __type.description]).toEqual([
      1,
      expect.stringContaining('public'),
    ]);
    expect(
      (await sheaf.ask('{ records(after: "!") { nodes { note } } }')).errors[0].extensions.code,
    ).toBe('BAD_CURSOR');
    expect(
      (await sheaf.ask('{ records(first: 501) { totalCount } }')).errors[0].extensions.limit,
    ).toBe('pageSize');
    expect((await sheaf.ask('{ _service { sdl } }')).errors[0].message).toContain(
      'Cannot query field',
    );
    expect((await sheaf.subgraph('{ _service { sdl } }')).data._service.sdl).not.toContain(
      'onLoan',
    );
  });
});

describe('a failing subgraph', () => {
  let sheaf, remote;
  beforeAll(async () => {
    remote = await notes();
    sheaf = await join({ notes: remote }, { subgraphTimeout: 3 });
  });

  test.each([
    ['breaks the connection', 'down'],
    ['never answers', 'stall'],
    ['answers with a page of HTML', { status: 502, body: '<h1>Bad gateway</h1>' }],
    ['answers with other JSON', { status: 200, body: '{"data":[1]}' }],
    ['redirects', { status: 307, headers: { location: '/elsewhere' } }],
  ])('that %s nulls only its own fields, though it declared them non-null', async (_, fault) => {
    [remote.fault, remote.requests.length] = [fault, 0];
    const { data, errors } = await sheaf.ask(
      '{ noteCount records(filter: { source: "museum" }) { nodes { title note } } }',
    );
    expect(data).toEqual({
      noteCount: null,
      records: {
        nodes: [
          { title: 'Bowl', note: null },
          { title: 'Poster', note: null },
        ],
      },
    });
    expect(
      new Set(errors.map(({ extensions }) => `${extensions.code} ${extensions.subgraph}`)),
    ).toEqual(new Set(['SUBGRAPH_UNAVAILABLE notes']));
    expect(JSON.stringify(errors)).not.toContain('127.0.0.1');
    expect(remote.requests.length).toBeLessThanOrEqual(2);
    expect(
      await (await fetch(`${sheaf.oaiUrl}?verb=ListIdentifiers&metadataPrefix=oai_dc`)).text(),
    ).toContain('<header');
  });

  test('passes on its own errors, but not its stack or its HTTP status', async () => {
    const extensions = { code: 'FORBIDDEN', stacktrace: ['at secret.js'], http: { status: 418 } };
    remote.fault = {
      status: 200,
      body: JSON.stringify({
        data: { noteCount: null },
        errors: [{ message: 'Sign in', path: ['noteCount'], extensions }],
      }),
    };
    const response = await post(`${sheaf.origin}/graphql`, { query: '{ noteCount }' });
    const { errors } = await response.json();
    expect([response.status, errors[0].message, errors[0].extensions]).toEqual([
      200,
      'Sign in',
      { code: 'FORBIDDEN' },
    ]);
  });

  test('is served again once it is back', async () => {
    remote.fault = undefined;
    await eventually(async () =>
      expect(await sheaf.data('{ noteCount }')).toEqual({ noteCount: 7 }),
    );
  });
});

test('a subgraph that is missing at the start joins when it appears', async () => {
  const remote = Object.assign(await notes(), { fault: 'down' });
  const sheaf = await join({ notes: remote });
  expect(await sheaf.data('{ repository { name } }')).toEqual({ repository: { name: 'Test' } });
  remote.fault = undefined;
  await stateIs(sheaf, 'notes', 'composed');
  expect(await sheaf.data('{ noteCount }')).toEqual({ noteCount: 7 });
});

test('a change that does not compose keeps the last good graph, is reported once, and blocks no other', async () => {
  const [remote, late] = [await notes(), Object.assign(await loans(), { fault: 'down' })];
  const sheaf = await join({ notes: remote, late });
  remote.change(NOTES.replace('note: String!', 'note: String!, title: Int'));
  await stateIs(sheaf, 'notes', 'conflict');
  late.fault = undefined;
  await stateIs(sheaf, 'late', 'composed');
  expect(await sheaf.data('{ noteCount records(first: 1) { nodes { title onLoan } } }')).toEqual({
    noteCount: 7,
    records: { nodes: [{ title: 'Bowl', onLoan: true }] },
  });
  expect(sheaf.logs.filter(({ state }) => state === 'conflict')).toMatchObject([
    { subgraph: 'notes', msg: expect.stringContaining('Record.title') },
  ]);

  remote.change(NOTES.replace('noteCount: Int!', 'noteCount: Int!, added: Int'));
  await stateIs(sheaf, 'notes', 'composed');
  expect(await sheaf.data('{ added }')).toEqual({ added: null });
});

test('a Federation 1 subgraph joins too', async () => {
  const sdl =
    'extend type Record @key(fields: "identifier") { identifier: ID! @external, stars: Int! }';
  const sheaf = await join({ old: await startRemote(sdl, { Record: { stars: () => 5 } }) });
  expect((await sheaf.data('{ records(first: 1) { nodes { stars } } }')).records.nodes).toEqual([
    { stars: 5 },
  ]);
});

test('a subgraph can require our fields', async () => {
  const sdl =
    'type Record @key(fields: "identifier") { identifier: ID!, datestamp: String! @external, year: String @requires(fields: "datestamp") }';
  const sheaf = await join({
    years: await startRemote(sdl, { Record: { year: ({ datestamp }) => datestamp.slice(0, 4) } }),
  });
  expect(
    (await sheaf.data('{ records(first: 1) { nodes { year } } }')).records.nodes[0].year,
  ).toMatch(/^\d{4}$/);
});

test('a subgraph can take over one of our fields', async () => {
  const sdl =
    'type Record @key(fields: "identifier") { identifier: ID!, embargoEnd: String @override(from: "sheaf") }';
  const sheaf = await join({
    embargoes: await startRemote(sdl, { Record: { embargoEnd: () => 'soon' } }),
  });
  expect(
    (await sheaf.data('{ records(first: 1) { nodes { embargoEnd } } }')).records.nodes,
  ).toEqual([{ embargoEnd: 'soon' }]);
});

test('only configured headers are forwarded, and never the admin token', async () => {
  const remotes = { notes: await notes(), loans: await loans() };
  const subgraphForwardHeader = [
    { header: 'Accept-Language' },
    { subgraph: 'notes', header: 'Authorization' },
  ];
  const sheaf = await join(remotes, { subgraphForwardHeader, adminToken: 'token-of-the-test' });
  const sent = async (authorization) => {
    await sheaf.ask(
      '{ noteCount loans { __typename } }',
      {},
      { authorization, cookie: 'a=b', 'accept-language': 'fi' },
    );
    return Object.values(remotes).map(({ requests }) =>
      ['accept-language', 'authorization', 'cookie'].map((name) => requests.at(-1).headers[name]),
    );
  };
  expect(await sent('Bearer reader')).toEqual([
    ['fi', 'Bearer reader', undefined],
    ['fi', undefined, undefined],
  ]);
  expect((await sent('bearer  token-of-the-test'))[0]).toEqual(['fi', undefined, undefined]);
});

test("the store's failure keeps its code and its mask through composition", async () => {
  const { standIn, store: remoteStore } = await docStore();
  const sheaf = await join({ notes: await notes() }, {}, remoteStore);
  standIn.fault = { status: 500 };
  const { errors } = await sheaf.ask('{ records { nodes { note } } }');
  expect(errors).toMatchObject([
    {
      message: expect.stringContaining('cannot be read'),
      extensions: { code: 'STORE_UNAVAILABLE' },
    },
  ]);
});

test("a subgraph's field wins over a newer one of ours, except for the console", async () => {
  const pictures = await startRemote(
    `type Picture { url: String }
    type Record @key(fields: "identifier") { identifier: ID!, year: String!, thumbnail: Picture }`,
    { Record: { year: () => 'long ago', thumbnail: () => ({ url: 'theirs' }) } },
  );
  const sheaf = await join({ pictures });
  const first = async (fields, headers?) =>
    (await sheaf.ask(`{ records(first: 1) { nodes { ${fields} } } }`, {}, headers)).data.records
      .nodes[0];

  expect(await first('year')).toEqual({ year: 'long ago' });
  expect(await first('thumbnail { url } landingPage')).toMatchObject({
    thumbnail: { url: 'theirs' },
  });
  expect((await first('year thumbnail', { 'sheaf-fields': 'own' })).year).not.toBe('long ago');
  expect(sheaf.logs.filter(({ field }) => field).map(({ msg }) => msg)).toEqual([
    expect.stringContaining('pictures has its own Record.year'),
    expect.stringContaining('pictures has its own Record.thumbnail'),
  ]);
});
