import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { buildSubgraphSchema } from '@apollo/subgraph';
import { graphql as run, parse } from 'graphql';
import { pino } from 'pino';
import { expect, vi } from 'vitest';
import { startServer } from '../../server/server.js';
import { openSets } from '../../sets/open-sets.js';
import { openDocStore } from '../../store/docstore/store.js';
import { openReadStore } from '../../store/open.js';
import { callSheaf } from '../support/call-sheaf.js';
import { afterEachFile } from '../support/clean-up.js';
import { StandIn } from '../support/docstore.js';
import { graphql, tempFolder } from '../support/sheaf.js';
import { IMPORTS } from './collection.js';

const endings = [];
afterEachFile(async () => {
  for (const end of endings.splice(0).reverse()) await end();
});

/** The path of a SQLite store that `sheaf import` filled. */
export async function importStore(imports = IMPORTS) {
  const cwd = tempFolder(Object.fromEntries(imports.map(([, xml], n) => [`${n}.xml`, xml.trim()])));
  for (const [n, [source]] of imports.entries()) {
    const { status, stderr } = await callSheaf(['import', `${n}.xml`, '--source', source], { cwd });
    expect([0, 3], stderr).toContain(status);
  }
  return join(cwd, 'sheaf.db');
}

export async function sqliteStore(imports = IMPORTS) {
  const store = await openReadStore(await importStore(imports));
  endings.push(() => store.close());
  return store;
}

export async function docStore(studies?) {
  const standIn = new StandIn({ studies });
  await standIn.start();
  const store = openDocStore({
    url: standIn.url,
    maxClients: 10,
    connectTimeout: 30,
    requestTimeout: 60,
  });
  endings.push(
    () => standIn.stop(),
    () => store.close(),
  );
  return { standIn, store };
}

/** The same store, noting the name of each method that is called. */
const watched = (store, calls) =>
  new Proxy(store, {
    get(target, name) {
      if (name === 'forRequest') return (id) => watched(target.forRequest(id), calls);
      if (typeof target[name] !== 'function') return target[name];
      return (...args) => (calls.push(name), target[name](...args));
    },
  });

/** A whole server in this process, with its log and the calls that it makes to its store. */
export async function serve(store, { repository = {}, ...options } = {}) {
  const [calls, logs] = [[], []];
  const logger = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
  const sets = await openSets({ logger });
  const { origin, oaiUrl, close } = await startServer({
    port: 0,
    store: watched(store, calls),
    sets,
    logger,
    repository: {
      name: 'Test',
      adminEmails: ['oai@example.org'],
      protocolVersion: '2.0',
      deletedRecord: 'persistent',
      ...repository,
    },
    graphql: options,
  });
  endings.push(() => sets.close(), close);
  const ask = (query, variables?, headers?) =>
    graphql(`${origin}/graphql`, query, variables, headers);
  const data = async (query, variables?) => {
    const result = await ask(query, variables);
    expect(result.errors).toBeUndefined();
    return result.data;
  };
  return {
    origin,
    oaiUrl,
    logs,
    ask,
    data,
    subgraph: (query, variables?) => graphql(`${origin}/subgraph`, query, variables),
    metrics: async () => (await fetch(`${origin}/metrics`)).text(),
    async callsFor(action) {
      calls.length = 0;
      await action();
      return calls.toSorted();
    },
  };
}

export const post = (url, body, headers = {}) =>
  fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });

const LINK = `extend schema @link(url: "https://specs.apollo.dev/federation/v2.6", import: [
  "@key", "@shareable", "@external", "@requires", "@provides", "@override", "@inaccessible",
  "@interfaceObject", "@authenticated", "@requiresScopes"
])`;

/**
 * Another team's subgraph. It links to Federation 2 unless it starts with `extend` or `# Federation 1`.
 * Set `fault` to 'down', 'stall' or `{ status, headers, body }`, and `key` to demand it as `X-Api-Key`.
 */
export async function startRemote(sdl, resolvers = {}) {
  let schema;
  const remote = {
    url: '',
    fault: undefined,
    key: undefined,
    /** Without those that only ask for the schema. */
    requests: [],
    change(newSdl, newResolvers = resolvers) {
      schema = buildSubgraphSchema({
        typeDefs: parse(/^\s*(extend|# Federation 1)/.test(newSdl) ? newSdl : `${LINK}\n${newSdl}`),
        resolvers: newResolvers,
      });
    },
  };
  remote.change(sdl);
  const server = createServer(async (request, response) => {
    const { query, variables } = JSON.parse(await text(request));
    if (!query.includes('_service')) remote.requests.push({ query, headers: request.headers });
    const { fault } = remote;
    if (fault === 'stall') return;
    if (fault === 'down') return void response.destroy();
    if (fault) return void response.writeHead(fault.status, fault.headers).end(fault.body);
    if (remote.key && request.headers['x-api-key'] !== remote.key)
      return void response.writeHead(401).end();
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(await run({ schema, source: query, variableValues: variables })));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  remote.url = `http://127.0.0.1:${server.address().port}/graphql`;
  endings.push(() => server.close().closeAllConnections());
  return remote;
}

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

export const stateIs = (sheaf, name, state) =>
  eventually(async () =>
    expect(await sheaf.metrics()).toContain(
      `sheaf_subgraph_state{state="${state}",subgraph="${name}"} 1`,
    ),
  );

/** A server with these remotes by name, once it has composed what it can. */
export async function serveWith(store, remotes, options = {}) {
  const subgraph = Object.entries(remotes).map(([name, { url }]) => ({ name, url }));
  const sheaf = await serve(store, { subgraph, subgraphPollInterval: 0.1, ...options });
  await eventually(() => {
    const reported = sheaf.logs.filter(({ state }) => state).map((line) => line.subgraph);
    expect(new Set(reported)).toEqual(new Set(Object.keys(remotes)));
  });
  return sheaf;
}
