import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { docStore, serve } from '../graphql/support.js';
import { callSheaf } from '../support/call-sheaf.js';
import { OWN_STORES } from '../support/own-stores.js';
import { response, titled } from '../support/records.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { ROOT, tempFolder } from '../support/sheaf.js';

const COLLECTION = join(ROOT, 'examples/collection');
const blocks = (page, language) =>
  [...readFileSync(join(ROOT, 'docs', page), 'utf8').matchAll(/```(\w+)\n(.*?)```/gs)]
    .filter((match) => match[1] === language)
    .map((match) => match[2]);
const QUERIES = Object.fromEntries(
  blocks('guides/build-a-frontend.md', 'graphql').map((query) => [
    /^query (\w+)/.exec(query)[1],
    query,
  ]),
);

/** Something that each answer must have. */
const ANSWERS = {
  SearchPage: '{"text":"Harbour","highlighted":true}',
  TickBoxes: '{"value":"MUSEUM_OBJECT","label":"Museum object","count":1}',
  Suggestions: 'Election',
  Gallery: '"kind":"IMAGE"',
  FindingAids: 'Records of the Harbour Board',
  WithinFindingAid: '"parent":{"title":"Records of the Harbour Board"}',
  FrontPage: '"facets":true',
  StudiesPerYear: '{"keys":[{"value":"data-archive"},{"value":"2019"}],"count":1}',
  RightsBySource: '{"label":"CC BY 4.0"}',
  Languages: '"label":"English"',
  Completeness: '{"field":"CREATORS","count":3,"share":1}',
  Gaps: '"sourceName":"city-archive"',
};

/** Other people's scripts depend on each name in it. */
const PROMISED = `query ($after: String, $id: ID!) {
  repository { name baseUrl earliestDatestamp }
  formats { prefix namespace schema }
  sets { spec name description }
  record(identifier: $id) { identifier metadata(prefix: "oai_dc") }   # XML, as a String
  records(first: 100, after: $after, filter: { set: "language:en", deleted: INCLUDE, text: "election" }) {
    totalCount
    pageInfo { hasNextPage endCursor }
    nodes {
      identifier        # the same as in OAI-PMH; the entity key of Record
      sourceIdentifier  # the partner's
      datestamp deleted
      title             # the first, or title(language: "fi") with fallback
      sets { spec }
      provenance { baseUrl identifier datestamp metadataNamespace harvestDate altered }
      rights { uri }    # the statement that decided the tier, in canonical form
      access            # OPEN or METADATA_ONLY
      media { url }
    }
  }
}
`;

describe.each(OWN_STORES)('the example collection in $name', ({ location }) => {
  let sheaf, settings, aid;
  const run = async (...args) => {
    const { status, stdout, stderr } = await callSheaf([...args, ...settings]);
    expect([0, 3], stderr).toContain(status);
    return stdout;
  };
  const total = async (text) =>
    (
      await sheaf.graphql(
        'query ($text: String) { records(filter: { text: $text }) { totalCount } }',
        { text },
      )
    ).data.records.totalCount;

  beforeAll(async () => {
    settings = ['--config', join(COLLECTION, 'sheaf.yaml'), '--store', await location()];
    for (const name of readdirSync(COLLECTION).filter((each) => each !== 'sheaf.yaml')) {
      await run('import', join(COLLECTION, name), '--source', name);
    }
    sheaf = await hostSheaf(settings);
    aid = (await sheaf.graphql(QUERIES.FindingAids)).data.records.nodes[0].identifier;
  });

  test.each(Object.keys(QUERIES))("the manual's query %s has an answer", async (name) => {
    const { data, errors } = await sheaf.graphql(QUERIES[name], { aid });
    if (name === 'Suggestions' && errors) {
      const { searchAbilities } = (await sheaf.graphql(QUERIES.FrontPage)).data;
      expect([searchAbilities.prefixes, errors[0].extensions.code]).toEqual([false, 'UNSUPPORTED']);
      return;
    }
    expect(errors).toBeUndefined();
    expect(JSON.stringify(data)).toContain(ANSWERS[name]);
  });

  test('the promised query works, with a bare identifier too', async () => {
    const { data, errors } = await sheaf.graphql(PROMISED, { id: aid.split(':').at(-1) });
    expect(errors).toBeUndefined();
    expect(data.record).toEqual({
      identifier: aid,
      metadata: expect.stringMatching(/^<oai_dc:dc/),
    });
    expect(data.records.nodes).toHaveLength(data.records.totalCount);
    expect(data.records.nodes).toContainEqual(
      expect.objectContaining({
        title: expect.stringContaining('Election'),
        deleted: false,
        sets: expect.arrayContaining([{ spec: 'language:en' }]),
      }),
    );
    const rest = await sheaf.graphql(PROMISED, { id: aid, after: data.records.pageInfo.endCursor });
    expect(rest.data.records.nodes).toEqual([]);
  });

  test.each(blocks('reference/search.md', 'sh').join('').trim().split('\n'))(
    '%s writes records',
    async (line) => {
      const output = await run(...line.replace(/ >.*/, '').split(' ').slice(1));
      expect(output).toContain('oai:sheaf.example.org:');
    },
  );

  test('a search sees at once what another process imports, renames or takes down', async () => {
    expect(await total('lighthouse xylograph')).toBe(0);
    await run(
      'import',
      tempFolder({ 'a.xml': response([titled('x1', 'Lighthouse xylograph')]) }),
      '--source',
      'late',
    );
    expect(await total('lighthouse xylograph')).toBe(1);
    await run('source', 'rename', 'late', 'later');
    const { data } = await sheaf.graphql(
      '{ counts(by: SOURCE, filter: { text: "xylograph" }) { groups { keys { value } } } }',
    );
    expect(data.counts.groups).toEqual([{ keys: [{ value: 'later' }] }]);
    await run('takedown', 'x1');
    expect(await total('lighthouse xylograph')).toBe(0);
    expect(await run('export', '--deleted', 'include')).not.toContain('xylograph');
  });
});

test('in front of a DocStore, search is a clear error and plain lists work', async () => {
  const sheaf = await serve((await docStore()).store);
  for (const query of [
    '{ records(filter: { text: "a" }) { nodes { title } } }',
    '{ records(filter: { year: 2000 }) { totalCount } }',
    '{ records(sort: TITLE) { nodes { title } } }',
    '{ records { facet(by: SOURCE) { totalCount } } }',
    '{ counts(by: YEAR) { totalCount } }',
    '{ completeness { recordCount } }',
  ]) {
    expect((await sheaf.ask(query)).errors[0], query).toMatchObject({
      message: expect.stringContaining('"sheaf copy"'),
      extensions: { code: 'UNSUPPORTED' },
    });
  }
  const { searchAbilities, records } = await sheaf.data(
    '{ searchAbilities { text facets } records(filter: { text: "", format: "oai_dc" }) { totalCount } }',
  );
  expect(searchAbilities).toEqual({ text: false, facets: false });
  expect(records.totalCount).toBeGreaterThan(0);
});
