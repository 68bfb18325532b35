import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { composeServices } from '@apollo/composition';
import { ApolloGateway } from '@apollo/gateway';
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginUsageReportingDisabled } from '@apollo/server/plugin/disabled';
import { parse } from 'graphql';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openReadStore } from '../../store/open.js';
import { callSheaf } from '../support/call-sheaf.js';
import { graphql, ROOT, startSheaf, tempFolder } from '../support/sheaf.js';
import { eventually, importStore, serve } from './support.js';

let example, exampleUrl, path, store, sheaf, identifier;
beforeAll(async () => {
  example = spawn(process.execPath, ['examples/annotations/subgraph.js', '0'], { cwd: ROOT });
  [, exampleUrl] = /annotations=(\S+)/.exec(String(await once(example.stdout, 'data')));
  path = await importStore();
  store = await openReadStore(path);
  sheaf = await serve(store);
  ({ identifier } = (
    await sheaf.data(
      '{ it: recordBySource(sourceName: "museum", sourceIdentifier: "bowl") { identifier } }',
    )
  ).it);
});
afterAll(async () => {
  example.kill();
  await store.close();
});

test('_entities resolves each key in one call, and only to what is public', async () => {
  const bySource = (sourceIdentifier) => ({
    __typename: 'Record',
    sourceName: 'museum',
    sourceIdentifier,
  });
  const cases = [
    [
      { __typename: 'Record', identifier },
      { title: 'Bowl', media: [{ kind: 'IMAGE' }] },
    ],
    [
      { __typename: 'Record', identifier },
      { title: 'Bowl', media: [{ kind: 'IMAGE' }] },
    ],
    [{ __typename: 'Record', identifier: 'unknown' }, null],
    [{ __typename: 'Record', identifier: { $ne: '' }, title: 'Made up' }, null],
    [bySource('poster'), { title: 'Poster', media: [] }],
    [bySource('doubtful'), null],
    [{ __typename: 'Source', name: 'museum' }, { recordCount: 2 }],
    [{ __typename: 'Source', name: 'unknown' }, null],
    [{ __typename: 'RecordSet', spec: 'openaire_data' }, { name: 'OpenAIRE' }],
    [{ __typename: 'RecordSet', spec: 'unknown' }, null],
  ];
  const query = `query ($keys: [_Any!]!) { _entities(representations: $keys) {
    ... on Record { title media { kind } } ... on Source { recordCount } ... on RecordSet { name }
  } }`;
  const calls = await sheaf.callsFor(async () => {
    const result = await sheaf.subgraph(query, { keys: cases.map(([key]) => key) });
    expect(result).toEqual({ data: { _entities: cases.map(([, entity]) => entity) } });
  });
  expect(calls).toEqual(['records', 'recordsBySource', 'setValues', 'sourceCounts', 'sources']);
});

test.each([{ __typename: 'Medium', url: 'x' }, { __typename: 'Nothing' }, {}, 7])(
  '_entities refuses %j as bad input',
  async (key) => {
    const { errors } = await sheaf.subgraph(
      'query ($keys: [_Any!]!) { _entities(representations: $keys) { __typename } }',
      { keys: [key] },
    );
    expect(errors).toMatchObject([
      {
        message: expect.stringContaining('Record, RecordSet, Source'),
        extensions: { code: 'BAD_INPUT' },
      },
    ]);
  },
);

test("Apollo's gateway composes our subgraph with the example, and queries across both", async () => {
  const subgraphs = [
    { name: 'sheaf', url: `${sheaf.origin}/subgraph` },
    { name: 'annotations', url: exampleUrl },
  ];
  const read = async ({ name, url }) => ({
    name,
    url,
    typeDefs: parse((await graphql(url, '{ _service { sdl } }')).data._service.sdl),
  });
  const { supergraphSdl, errors } = composeServices(await Promise.all(subgraphs.map(read)));
  expect(errors).toBeUndefined();
  const gateway = new ApolloGateway({ supergraphSdl });
  const apollo = new ApolloServer({
    gateway,
    plugins: [ApolloServerPluginUsageReportingDisabled()],
  });
  await apollo.start();
  try {
    const ask = async (query) =>
      JSON.parse(JSON.stringify((await apollo.executeOperation({ query })).body.singleResult));
    expect(
      await ask(
        `mutation { annotate(identifier: "${identifier}", text: "Chipped") { record { title access } } }`,
      ),
    ).toEqual({
      data: { annotate: { record: { title: 'Bowl', access: 'OPEN' } } },
    });
    expect(
      (
        await ask(
          '{ records(filter: { source: "museum" }) { nodes { title annotations { text } } } }',
        )
      ).data.records.nodes,
    ).toEqual([
      { title: 'Bowl', annotations: expect.arrayContaining([{ text: 'Chipped' }]) },
      { title: 'Poster', annotations: [] },
    ]);
  } finally {
    await apollo.stop();
  }
});

test.each([
  ['--subgraph', () => [['--subgraph', `annotations=${exampleUrl}`], {}]],
  ['sheaf.yaml', () => [[], { 'sheaf.yaml': `subgraphs:\n  annotations: ${exampleUrl}\n` }]],
])("the example joins by %s, and the manual's queries run", async (_, setUp) => {
  const [args, files] = setUp();
  const running = await startSheaf(['--store', path, ...args], { cwd: tempFolder(files) });
  await eventually(() => expect(running.stderr).toContain('is in the graph'));
  const manual = ['graphql', 'federation']
    .map((page) => readFileSync(join(ROOT, `docs/reference/${page}.md`), 'utf8'))
    .join('');
  const queries = [...manual.matchAll(/```graphql\n((?:query|mutation)[^`]+)```/g)].map(
    ([, query]) => query,
  );
  expect(queries.length).toBeGreaterThan(3);
  for (const query of queries)
    expect(Object.keys(await running.graphql(query, { id: identifier })), query).toEqual(['data']);
  const { data } = await running.graphql('{ annotations { text record { title } } }');
  expect(data.annotations).toContainEqual({ text: 'Lent in 1987', record: { title: 'Bowl' } });
  expect((await running.stop()).status).toBe(0);
});

test.each([
  [['--subgraph', 'URL'], 'expected a name'],
  [['--subgraph', 'sheaf=URL'], 'other than sheaf'],
  [['--subgraph', 'a=URL', '--subgraph', 'a=URL'], 'Two subgraphs are named a'],
  [['--subgraph', 'a=URL', '--subgraph-forward-header', 'b=Cookie'], 'names b'],
  [['--subgraph-forward-header', 'Host'], 'can be passed on'],
  [['--cors-origin', 'https://example.org/portal'], 'without a path'],
])('serve %j is wrong usage', async (args, words) => {
  const { status, stderr } = await callSheaf([
    'serve',
    '--port',
    '0',
    '--store',
    path,
    ...args.map((each) => each.replace('URL', exampleUrl)),
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
});
