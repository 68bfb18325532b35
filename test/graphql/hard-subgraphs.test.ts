import { composeServices } from '@apollo/composition';
import { ApolloGateway } from '@apollo/gateway';
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginUsageReportingDisabled } from '@apollo/server/plugin/disabled';
import { buildClientSchema, getIntrospectionQuery, parse, validateSchema } from 'graphql';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { graphql } from '../support/sheaf.js';
import { HARD_GRAPHS } from './hard-subgraphs.js';
import { serveWith, sqliteStore, startRemote } from './support.js';

let store;
beforeAll(async () => void (store = await sqliteStore()));

async function startApollo(urls) {
  const services = [];
  for (const [name, { url }] of Object.entries(urls)) {
    const { sdl } = (await graphql(url, '{ _service { sdl } }')).data._service;
    services.push({ name, url, typeDefs: parse(sdl) });
  }
  const { supergraphSdl, errors } = composeServices(services);
  expect(errors).toBeUndefined();
  const apollo = new ApolloServer({
    gateway: new ApolloGateway({ supergraphSdl }),
    plugins: [ApolloServerPluginUsageReportingDisabled()],
  });
  await apollo.start();
  return apollo;
}

/** The data as text, so that the order of keys counts, and where the errors are. */
const summary = ({ data, errors = [] }) => ({
  data: JSON.stringify(data),
  errors: errors.map(({ path }) => path?.join('.') ?? 'request').sort(),
});

describe.each(Object.entries(HARD_GRAPHS))(
  'the graph "%s"',
  (name, { subgraphs, queries, answers = {} }) => {
    const remotes = {};
    let sheaf, apollo;
    beforeAll(async () => {
      for (const [each, [sdl, resolvers]] of Object.entries(subgraphs))
        remotes[each] = await startRemote(sdl, resolvers);
      sheaf = await serveWith(store, remotes, { subgraphPollInterval: 60 });
      expect(sheaf.logs.filter(({ state }) => state === 'conflict')).toEqual([]);
      apollo = await startApollo({ sheaf: { url: `${sheaf.origin}/subgraph` }, ...remotes });
    });
    afterAll(() => apollo?.stop());

    test.each(queries)("answers as Apollo's gateway does: %s", async (query) => {
      const expected = (await apollo.executeOperation({ query })).body.singleResult;
      expect(summary(await sheaf.ask(query))).toEqual(summary(expected));
    });

    for (const [query, data] of Object.entries(answers))
      test(`answers ${query}`, async () => expect(await sheaf.data(query)).toEqual(data));

    test('has a valid schema', async () => {
      const schema = buildClientSchema(await sheaf.data(getIntrospectionQuery()));
      expect(validateSchema(schema)).toEqual([]);
    });

    if (name !== 'requires') return;
    test.each([
      ['prices', 'records(first: 2) { list: nodes { id: kind value: dear } }'],
      ['prices', 'records(first: 2) { list: nodes { id: kind value: cover } }'],
      ['freight', 'records(first: 2) { list: nodes { id: kind value: cover } }'],
      ['prices', 'list: shipped { id value: route }'],
      ['prices', 'list: shipped { id value: label }'],
      ['makers', 'list: crates { id value: route }'],
      ['makers', 'list: shipped { id value: policy }'],
    ])('with %s down, computes nothing from what is missing: %s', async (down, fields) => {
      remotes[down].fault = 'down';
      const { data, errors } = await sheaf.ask(`{ ${fields} }`);
      remotes[down].fault = undefined;
      const row = { id: expect.any(String), value: null };
      expect((data.records ?? data).list).toEqual([row, row]);
      expect(
        errors.map(({ path, extensions }) => [...path.slice(-2), extensions.subgraph]),
      ).toEqual([
        [0, 'value', down],
        [1, 'value', down],
      ]);
    });
  },
);
