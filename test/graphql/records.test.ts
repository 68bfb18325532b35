import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { EXAMPLES } from '../../server/graphql/examples.js';
import { dc, DC_COUNT, GATED_IMAGE, listRecords, OPEN_IMAGE } from './collection.js';
import { serve, sqliteStore } from './support.js';

const LIVE = { museum: 2, archive: 73, data: 1, library: DC_COUNT - 1 };
const ALL_LIVE = Object.values(LIVE).reduce((sum, count) => sum + count);

let store, sheaf;
beforeAll(async () => {
  store = await sqliteStore();
  sheaf = await serve(store, { repository: { namespace: 'example.org' } });
});

const known = async (source, id, fields, server = sheaf) =>
  (
    await server.data(
      `{ it: recordBySource(sourceName: "${source}", sourceIdentifier: "${id}") { ${fields} } }`,
    )
  ).it;

const LIST = `query ($filter: RecordFilter, $first: Int = 500, $after: String) {
  records(filter: $filter, first: $first, after: $after) {
    totalCount pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
    nodes { identifier datestamp } edges { cursor node { identifier } }
  }
}`;
const list = async (variables, server = sheaf) => (await server.data(LIST, variables)).records;

describe('a record', () => {
  test('has its header, provenance, sets and XML', async () => {
    const record = await known(
      'library',
      'oai:library:7',
      `identifier datestamp deleted kind title source { name baseUrl } sets { spec } formats { prefix }
      creators { value } rights { uri } access rightsRule media { url } study { abstracts { value } }
      provenance { baseUrl identifier datestamp metadataNamespace harvestDate altered } metadata(prefix: "oai_dc") other: metadata(prefix: "lido")`,
    );
    expect(record).toMatchObject({
      identifier: expect.stringMatching(/^oai:example\.org:[\da-f]{64}$/),
      datestamp: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/),
      deleted: false,
      kind: 'RESOURCE',
      title: 'Pamphlet 7',
      source: { name: 'library' },
      formats: [{ prefix: 'oai_dc' }],
      creators: [{ value: 'Unknown maker' }],
      rights: null,
      access: 'METADATA_ONLY',
      rightsRule: 'UNSTATED',
      media: [],
      study: null,
      provenance: [
        {
          baseUrl: 'https://library.example.org/oai',
          identifier: 'oai:library:7',
          datestamp: '2024-03-01',
        },
      ],
      other: null,
    });
    expect(record.sets.map(({ spec }) => spec).sort()).toEqual([
      'language:de',
      'language:en',
      'source:library',
    ]);
    const served = await fetch(
      `${sheaf.oaiUrl}?verb=GetRecord&metadataPrefix=oai_dc&identifier=${record.identifier}`,
    );
    expect(record.metadata).toContain('Pamphlet 7');
    expect(await served.text()).toContain(`<metadata>${record.metadata}</metadata><about>`);
  });

  test.each([
    ['de', 'Flugschrift 7'],
    ['de-AT', 'Flugschrift 7'],
    ['fi', 'Pamphlet 7'],
    ['not a tag', 'Pamphlet 7'],
  ])('asked for its title in %s gives %s', async (language, title) => {
    expect(await known('library', 'oai:library:7', `title(language: "${language}")`)).toEqual({
      title,
    });
  });

  test('is found by its identifier, bare or with our namespace only', async () => {
    const { identifier } = await known('museum', 'bowl', 'identifier');
    const bare = identifier.split(':')[2];
    const found = await sheaf.data(
      `{ a: record(identifier: "${identifier}") { title } b: record(identifier: "${bare}") { title } c: record(identifier: "oai:other.org:${bare}") { title } }`,
    );
    expect(found).toEqual({ a: { title: 'Bowl' }, b: { title: 'Bowl' }, c: null });
  });

  test('with open rights shows its media, each with a statement', async () => {
    const rights = { uri: 'http://creativecommons.org/licenses/by/4.0/', label: 'CC BY 4.0' };
    const fields =
      'access rightsRule rights { uri label } withheldMediaCount media { url kind rights { uri label } }';
    expect(await known('museum', 'bowl', fields)).toEqual({
      access: 'OPEN',
      rightsRule: 'STATED',
      rights,
      withheldMediaCount: 0,
      media: [{ url: OPEN_IMAGE, kind: 'IMAGE', rights }],
    });
  });

  test('in copyright gives the address of its medium nowhere', async () => {
    const record = await known(
      'museum',
      'poster',
      'access withheldMediaCount media { url } links { url } dc: metadata(prefix: "oai_dc") lido: metadata(prefix: "lido")',
    );
    expect(record).toMatchObject({
      access: 'METADATA_ONLY',
      withheldMediaCount: 1,
      media: [],
      lido: expect.stringContaining('Poster'),
    });
    expect(JSON.stringify(record)).not.toContain(GATED_IMAGE);
  });

  test.each([
    [
      'museum',
      'bowl',
      'museumObject { measurements { display } events { dates { fromYear } } }',
      { measurements: [{ display: '24 × 30 cm' }], events: [{ dates: [{ fromYear: 1911 }] }] },
    ],
    ['archive', 'harbour', 'archivalUnit { level }', { level: 'fonds' }],
    [
      'data',
      '10.5072/tides',
      'dataset { resourceTypeGeneral version }',
      { resourceTypeGeneral: 'Dataset', version: '2' },
    ],
  ])('of the %s has typed detail', async (source, id, fields, detail) => {
    expect(await known(source, id, `detail: ${fields}`)).toEqual({ detail });
  });

  test('that was deleted keeps only its header', async () => {
    expect(
      await known(
        'library',
        'oai:library:0',
        'deleted title titles { value } access kind provenance { baseUrl } metadata(prefix: "oai_dc")',
      ),
    ).toEqual({
      deleted: true,
      title: null,
      titles: [],
      access: null,
      kind: null,
      provenance: [],
      metadata: null,
    });
  });

  test.each([
    ['museum', 'doubtful'],
    ['museum', 'harbour'],
    ['nowhere', 'bowl'],
  ])('is not found as %s %s', async (source, id) => {
    expect(await known(source, id, 'identifier')).toBeNull();
  });
});

describe('a finding aid', () => {
  test('pages through its components in order, and each knows what is above it', async () => {
    const page = (args) =>
      known(
        'archive',
        'harbour',
        `parent { title } children(${args}) { totalCount pageInfo { hasNextPage endCursor }
      nodes { title children(first: 1) { totalCount nodes { title parent { title } findingAid { title } } } } }`,
      );
    const { parent, children } = await page('first: 10');
    expect(parent).toBeNull();
    expect(children).toMatchObject({ totalCount: 12, pageInfo: { hasNextPage: true } });
    expect(children.nodes[3]).toEqual({
      title: 'Series 3',
      children: {
        totalCount: 5,
        nodes: [
          {
            title: 'Folder 0',
            parent: { title: 'Series 3' },
            findingAid: { title: 'Harbour Board' },
          },
        ],
      },
    });
    const rest = (await page(`first: 10, after: "${children.pageInfo.endCursor}"`)).children;
    expect(rest).toMatchObject({
      pageInfo: { hasNextPage: false },
      nodes: [{ title: 'Series 10' }, { title: 'Series 11' }],
    });
  });
});

describe('records', () => {
  test.each([
    [undefined, ALL_LIVE],
    [
      {
        set: null,
        source: null,
        format: null,
        identifiers: null,
        from: null,
        until: null,
        deleted: null,
      },
      ALL_LIVE,
    ],
    [{ deleted: 'INCLUDE' }, ALL_LIVE + 1],
    [{ deleted: 'ONLY' }, 1],
    [{ source: 'museum' }, 2],
    [{ set: 'language:de' }, LIVE.library],
    [{ set: 'source:archive' }, LIVE.archive],
    [{ set: 'openaire_data' }, 1],
    [{ format: 'lido' }, 2],
    [{ format: 'lido', source: 'library' }, 0],
    [{ set: 'no:such' }, 0],
    [{ set: '' }, 0],
    [{ source: "x' OR 1=1 --" }, 0],
    [{ format: 'marc' }, 0],
    [{ identifiers: [] }, 0],
    [{ from: '2999-01-01' }, 0],
    [{ until: '2001-01-01' }, 0],
  ])('filtered by %j are %i', async (filter, count) => {
    const { totalCount, nodes } = await list({ filter });
    expect([totalCount, nodes.length]).toEqual([count, count]);
  });

  test('are filtered by identifiers in either form, and by a day or a second', async () => {
    const { identifier, datestamp } = await known('museum', 'bowl', 'identifier datestamp');
    const identifiers = [identifier, identifier.split(':')[2], 'unknown'];
    const count = async (bounds) => (await list({ filter: { identifiers, ...bounds } })).totalCount;
    const shifted = (seconds) => new Date(Date.parse(datestamp) + seconds * 1000).toISOString();
    const day = datestamp.slice(0, 10);
    expect(await count({ from: day, until: day })).toBe(1);
    expect(await count({ from: datestamp, until: datestamp })).toBe(1);
    expect(await count({ from: shifted(1) })).toBe(0);
    expect(await count({ until: shifted(-1) })).toBe(0);
  });

  test('come exactly once, whatever the sizes of the pages', async () => {
    const whole = (await list({})).nodes;
    await fc.assert(
      fc.asyncProperty(fc.infiniteStream(fc.integer({ min: 1, max: 120 })), async (sizes) => {
        const seen = [];
        let page;
        do {
          page = await list({ first: sizes.next().value, after: page?.pageInfo.endCursor });
          const { hasPreviousPage, startCursor, endCursor } = page.pageInfo;
          expect([hasPreviousPage, startCursor, endCursor]).toEqual([
            seen.length > 0,
            page.edges[0].cursor,
            page.edges.at(-1).cursor,
          ]);
          seen.push(...page.nodes);
        } while (page.pageInfo.hasNextPage);
        expect(seen).toEqual(whole);
      }),
      { numRuns: 8 },
    );
  });

  test('with first: 0 give a count and say that more follow', async () => {
    expect(await list({ first: 0 })).toMatchObject({
      totalCount: ALL_LIVE,
      nodes: [],
      pageInfo: { hasNextPage: true, endCursor: null },
    });
  });

  test.each([
    [{ first: -1 }, 'BAD_INPUT', 'from 0 to 500'],
    [{ after: '!!' }, 'BAD_CURSOR', 'cursor'],
    [{ after: 'bm9uc2Vuc2U' }, 'BAD_CURSOR', 'cursor'],
    [{ filter: { from: '01/02/2024' } }, 'BAD_INPUT', 'filter.from'],
    [{ filter: { until: '2024-02-30' } }, 'BAD_INPUT', 'filter.until'],
    [{ filter: { from: '2024-02-02', until: '2024-02-01' } }, 'BAD_INPUT', 'later than'],
    [{ filter: { identifiers: Array(1001).fill('a') } }, 'BAD_INPUT', 'limit is 1000'],
  ])('refuse bad arguments (%#) with a code', async (variables, code, words) => {
    const { errors } = await sheaf.ask(LIST, variables);
    expect(errors[0]).toMatchObject({
      message: expect.stringContaining(words),
      extensions: { code },
    });
  });

  test('hide every deletion when deletedRecord is "no"', async () => {
    const { identifier } = await known('library', 'oai:library:0', 'identifier');
    const hiding = await serve(store, {
      repository: { namespace: 'example.org', deletedRecord: 'no' },
    });
    expect((await list({ filter: { deleted: 'INCLUDE' } }, hiding)).totalCount).toBe(ALL_LIVE);
    expect(await list({ filter: { deleted: 'ONLY' } }, hiding)).toMatchObject({
      totalCount: 0,
      nodes: [],
    });
    expect(await known('library', 'oai:library:0', 'identifier', hiding)).toBeNull();
    expect(await hiding.data(`{ record(identifier: "${identifier}") { deleted } }`)).toEqual({
      record: null,
    });
  });
});

test('an answer stops growing at 128 MB of XML', async () => {
  const large = dc(1).replace('Unknown maker', 'x'.repeat(1_000_000));
  const server = await serve(await sqliteStore([['library', listRecords([large])]]));
  const fields = Array.from({ length: 136 }, (_, n) => `m${n}: metadata(prefix: "oai_dc")`);
  const { data, errors } = await server.ask(
    `{ records(first: 1) { nodes { ${fields.join(' ')} } } }`,
  );
  expect(Object.values(data.records.nodes[0]).filter((xml) => xml === null)).toHaveLength(2);
  expect(errors[0].message).toContain('limit of 128 MB');
});

test('sources have their counts of live records', async () => {
  const { sources } = await sheaf.data('{ sources { name recordCount } }');
  expect(Object.fromEntries(sources.map((each) => [each.name, each.recordCount]))).toEqual(LIVE);
});

test.each(EXAMPLES.map((query) => [/^query (\w+)/m.exec(query)[1], query]))(
  "GraphiQL's example %s runs",
  async (_, query) => {
    expect(Object.keys(await sheaf.data(query))).not.toEqual([]);
  },
);

describe('the store', () => {
  const deep = (
    first,
  ) => `{ records(first: ${first}, filter: { source: "archive" }) { totalCount pageInfo { endCursor } edges { cursor } nodes {
    title sets { name } formats { prefix } source { baseUrl recordCount } metadata(prefix: "oai_dc")
    parent { title } findingAid { title } children(first: 3) { totalCount nodes { title } }
  } } }`;

  test('is asked once for each kind of thing, whatever the size of the page', async () => {
    const expected = [
      'children',
      'items',
      'list',
      'prefixes',
      'records',
      'search',
      'sourceCounts',
      'sources',
    ];
    expect(await sheaf.callsFor(() => sheaf.data(deep(5)))).toEqual(expected);
    expect(await sheaf.callsFor(() => sheaf.data(deep(70)))).toEqual(expected);
  });

  test.each([
    ['totalCount', 'search'],
    ['nodes { title children { totalCount } }', 'list'],
  ])('is asked for %s by one %s', async (fields, call) => {
    expect(
      await sheaf.callsFor(() =>
        sheaf.data(`{ records(filter: { source: "library" }) { ${fields} } }`),
      ),
    ).toEqual([call]);
  });

  test('is asked once for fifty aliased records', async () => {
    const { nodes } = await list({ first: 50 });
    const query = `{ ${nodes.map(({ identifier }, n) => `r${n}: record(identifier: "${identifier}") { identifier datestamp }`).join(' ')} }`;
    expect(
      await sheaf.callsFor(async () =>
        expect(Object.values(await sheaf.data(query))).toEqual(nodes),
      ),
    ).toEqual(['records']);
  });
});
