import fc from 'fast-check';
import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { serverAudits } from 'graphql-http';
import { beforeAll, describe, expect, test } from 'vitest';
import { internalSchema, publicSchema } from '../../server/graphql/schemas.js';
import { dc, listRecords } from './collection.js';
import { post, serve, sqliteStore } from './support.js';

let store, sheaf;
beforeAll(async () => {
  store = await sqliteStore([['library', listRecords([dc(1), dc(2)])]]);
  sheaf = await serve(store);
});

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join(' ');
const TYPENAME = { query: '{ __typename }' };

describe.each([
  ['graphql', /./],
  ['subgraph', /^MUST/],
])('/%s', (path, required) => {
  const url = (server = sheaf) => `${server.origin}/${path}`;
  const ask = async (query, variables?) => (await post(url(), { query, variables })).json();

  const audits = serverAudits({ url: () => url() }).filter(({ name }) => required.test(name));
  test.each(audits.map((audit) => [audit.id, audit.name, audit]))(
    'passes the audit %s: %s',
    async (_id, _name, audit) => {
      const { status, reason } = await audit.fn();
      expect({ status, reason }).toEqual({ status: 'ok' });
    },
  );

  test("shows none of the facade's fields, by introspection, suggestion or use", async () => {
    const ours = publicSchema().getQueryType().getFields();
    const hidden = Object.keys(internalSchema().getQueryType().getFields()).filter(
      (name) => !(name in ours),
    );
    const shown = buildClientSchema(
      (await ask(getIntrospectionQuery({ inputValueDeprecation: true }))).data,
    );
    expect(hidden).not.toEqual([]);
    for (const name of hidden) {
      expect(shown.getQueryType().getFields()).not.toHaveProperty(name);
      expect((await ask(`{ ${name} }`)).errors[0].message).toContain('Cannot query field');
      expect((await ask(`{ ${name.slice(0, -1)} }`)).errors[0].message).not.toContain(`"${name}"`);
    }
    expect(Object.keys(shown.getTypeMap()).filter((name) => /^(Harvest|Xml)/.test(name))).toEqual(
      [],
    );
  });

  const nested =
    'query ($n: Int = 500) { records(first: $n) { nodes { children(first: $n) { nodes { title datestamp } } } } }';
  test.each([
    ['bodySize', '{ __typename }', { padding: 'x'.repeat(1_100_000) }],
    ['queryLength', `{ __typename } #${'x'.repeat(100_000)}`],
    ['tokens', `{ records(filter: { identifiers: [${'1 '.repeat(5000)}] }) { totalCount } }`],
    ['depth', `{ record(identifier: 1) { ${'parent { '.repeat(19)} title ${'} '.repeat(21)}`],
    ['aliases', `{ ${times(201, (n) => `a${n}: __typename`)} }`],
    [
      'selections',
      `{ ...f0 } ${times(12, (n) => `fragment f${n} on Query { ...f${n + 1} ...f${n + 1} }`)}`,
    ],
    ['repeats', `{ ${'__typename '.repeat(201)} }`],
    ['repeats', `{ __typename } fragment unused on Query { ${'sets { spec } '.repeat(201)} }`],
    [
      'repeats',
      `{ ${'... { '.repeat(20)} ${`record(identifier: "${'1'.repeat(100)}") { title } `.repeat(10)} ${'} '.repeat(21)}`,
    ],
    ['nesting', `{ ${'... { '.repeat(50)} __typename ${'} '.repeat(51)}`],
    ['pageSize', '{ records(first: 501) { totalCount } }'],
    ['pageSize', nested, { n: 1_000_000 }],
    ['cost', nested],
    ['cost', nested.replace('= 500', '= 1'), { n: 500 }],
    ['cost', `{ ${times(61, (n) => `a${n}: records { totalCount }`)} }`],
  ])(
    'refuses a request over the limit %s (%#) by name, without asking the store',
    async (limit, query, variables?) => {
      const calls = await sheaf.callsFor(async () => {
        const response = await post(url(), { query, variables });
        expect(response.status).toBe(limit === 'bodySize' ? 413 : 400);
        const { errors } = await response.json();
        expect(errors).toMatchObject([{ extensions: { code: 'LIMIT_EXCEEDED', limit } }]);
        expect(errors[0].message).toContain(`limit of ${errors[0].extensions.maximum}`);
      });
      expect(calls).toEqual([]);
    },
  );

  test.each([
    `{ record(identifier: 1) { ${'parent { '.repeat(18)} title ${'} '.repeat(20)}`,
    `{ ${times(200, (n) => `a${n}: __typename`)} }`,
    `{ records { nodes { ${times(40, (n) => `...f${n}`)} } } } ${times(40, (n) => `fragment f${n} on Record { __typename identifier }`)}`,
    '{ records(first: 500) { nodes { title metadata(prefix: "oai_dc") } } }',
    '{ records(first: 100) { nodes { children(first: 100) { nodes { title } } } } }',
  ])('answers a request just within the limits (%#)', async (query) => {
    expect(Object.keys(await ask(query))).toEqual(['data']);
  });

  test('applies the limits to GET, and to a body of no stated length', async () => {
    const search = new URLSearchParams({
      query: nested.replace('= 500', '= 1'),
      variables: '{"n":500}',
    });
    expect((await (await fetch(`${url()}?${search}`)).json()).errors[0].extensions.limit).toBe(
      'cost',
    );
    const body = new Blob([' '.repeat(1_100_000)]).stream();
    expect((await fetch(url(), { method: 'POST', body, duplex: 'half' })).status).toBe(413);
  });

  test.each([
    `{ ${'a { '.repeat(2400)}`,
    `{ a(b: ${'['.repeat(4900)}) }`,
    '{ ...a } fragment a on Query { ...b } fragment b on Query { ...a }',
    'query ($n: Int) { records(first: $n) { ...missing ... on Missing { a } } }',
    'subscription { a }',
  ])('answers the broken query %# with an error of the client', async (query) => {
    const response = await post(url(), { query }, { accept: 'application/graphql-response+json' });
    expect((await response.json()).errors[0].extensions?.code).not.toBe('INTERNAL_SERVER_ERROR');
    expect(response.status).toBeLessThan(500);
  });

  test('never fails on any JSON that it is sent', async () => {
    const query = fc.oneof(fc.jsonValue(), fc.constantFrom(nested, '{ __typename }'));
    const params = fc.record(
      {
        query,
        variables: fc.jsonValue(),
        operationName: fc.jsonValue(),
        extensions: fc.jsonValue(),
      },
      { requiredKeys: [] },
    );
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.jsonValue(), params), async (body) => {
        const response = await post(url(), JSON.stringify(body));
        expect(await response.text()).not.toContain('INTERNAL_SERVER_ERROR');
        expect(response.status).toBeLessThan(500);
      }),
    );
  });

  test('reads a body that was saved with a byte-order mark', async () => {
    const response = await post(url(), `\uFEFF${JSON.stringify(TYPENAME)}\r\n`);
    expect(await response.json()).toEqual({ data: { __typename: 'Query' } });
  });

  test('masks a fault, and logs it once under the request id', async () => {
    const closed = await sqliteStore([['library', listRecords([dc(1)])]]);
    const broken = await serve(closed);
    await closed.close();
    const response = await post(url(broken), {
      query: '{ a: record(identifier: 1) { title } b: record(identifier: 2) { title } }',
    });
    const requestId = response.headers.get('x-request-id');
    const masked = {
      message: `Unexpected error. (request ${requestId})`,
      extensions: { code: 'INTERNAL_SERVER_ERROR', requestId },
    };
    expect((await response.json()).errors).toEqual(
      ['a', 'b'].map((key) => ({ ...masked, path: [key], locations: expect.any(Array) })),
    );
    expect(broken.logs.filter((line) => line.err)).toMatchObject([
      { requestId, err: { message: expect.stringContaining('not open') } },
    ]);
  });

  test('lets any page read, or only the configured origins', async () => {
    const allowed = async (server, origin) =>
      (await post(url(server), TYPENAME, { origin })).headers.get('access-control-allow-origin');
    const narrow = await serve(store, { corsOrigin: ['https://portal.example.org'] });
    expect(await allowed(sheaf, 'https://any.example.org')).toBe('*');
    expect(await allowed(narrow, 'https://portal.example.org')).toBe('https://portal.example.org');
    expect(await allowed(narrow, 'https://any.example.org')).toBeNull();
    const preflight = await fetch(url(), {
      method: 'OPTIONS',
      headers: {
        origin: 'https://any.example.org',
        'access-control-request-headers': 'content-type',
      },
    });
    expect(preflight.status).toBe(204);
    expect(preflight.headers.get('access-control-allow-headers')).toBe('content-type');
    expect(preflight.headers.has('access-control-allow-credentials')).toBe(false);
  });

  test('counts requests by outcome, never by what a client names', async () => {
    const counted = await serve(store);
    await post(url(counted), { query: 'query Chosen { __typename }' });
    await post(url(counted), { query: '{ records(first: -1) { totalCount } }' });
    await post(url(counted), { query: '{ records(first: 501) { totalCount } }' });
    const metrics = await counted.metrics();
    for (const outcome of ['ok', 'error', 'refused']) {
      expect(metrics).toContain(
        `sheaf_graphql_requests_total{endpoint="${path}",outcome="${outcome}"} 1`,
      );
    }
    expect(metrics).toContain(`sheaf_graphql_request_duration_seconds_count{endpoint="${path}"} 3`);
    expect(metrics).not.toContain('Chosen');
  });
});

describe('the rate limit', () => {
  test.each([
    ['ignores X-Forwarded-For with no proxy', 0, ['192.0.2.1', '192.0.2.2'], 429],
    ['tells clients apart behind a proxy', 1, ['192.0.2.1', '192.0.2.2'], 200],
    [
      'is not fooled by what a client writes itself',
      1,
      ['192.0.2.8, 192.0.2.1', '192.0.2.9, 192.0.2.1'],
      429,
    ],
    ['looks past two proxies', 2, ['192.0.2.1, 198.51.100.1', '192.0.2.2, 198.51.100.1'], 200],
    ['ignores ports', 1, ['192.0.2.1:1000', '::ffff:192.0.2.1'], 429],
    ['knows IPv4 in any IPv6 spelling', 1, ['192.0.2.1', '[::ffff:c000:201]:80'], 429],
    ['tells such addresses apart', 1, ['::ffff:c000:201', '::ffff:c000:202'], 200],
    ['takes what is no address as a name', 1, ['unknown', 'unknown'], 429],
    ['takes an IPv6 /64 as one client', 1, ['2001:db8::1', '[2001:0DB8:0:0:5::2]:443'], 429],
    ['takes another /64 as another', 1, ['2001:db8::1', '2001:db8:0:1::1'], 200],
  ])('%s', async (_, trustedProxies, [first, second], status) => {
    const { origin } = await serve(store, { rateLimit: 1, trustedProxies });
    expect((await post(`${origin}/graphql`, TYPENAME, { 'x-forwarded-for': first })).status).toBe(
      200,
    );
    expect((await post(`${origin}/graphql`, TYPENAME, { 'x-forwarded-for': second })).status).toBe(
      status,
    );
  });

  test('covers both endpoints, says when to return, and leaves harvesters alone', async () => {
    const { origin, oaiUrl } = await serve(store, { rateLimit: 1 });
    await post(`${origin}/graphql`, TYPENAME);
    const refused = await post(`${origin}/subgraph`, TYPENAME);
    expect((await refused.json()).errors[0].extensions.code).toBe('RATE_LIMITED');
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await fetch(`${oaiUrl}?verb=Identify`)).status).toBe(200);
  });
});

test('/graphql takes no form, which a page of another site could post', async () => {
  const response = await fetch(`${sheaf.origin}/graphql`, {
    method: 'POST',
    body: new URLSearchParams(TYPENAME),
  });
  expect(response.status).toBe(415);
});

test('a browser gets GraphiQL at /graphql, once, and no page at /subgraph', async () => {
  const open = (path, headers = {}) =>
    fetch(sheaf.origin + path, { headers: { accept: 'text/html,*/*', ...headers } });
  const page = await open('/graphql');
  expect(page.headers.get('content-encoding')).toBe('gzip');
  expect((await page.text()).includes('query Overview')).toBe(true);
  expect((await open('/graphql', { 'if-none-match': page.headers.get('etag') })).status).toBe(304);
  expect((await open('/subgraph')).headers.get('content-type')).toContain('json');
});
