// Two harvesters from Debian: libhttp-oai-perl and libcatmandu-oai-perl.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { generateStudies, readStudies } from '../support/docstore.js';
import { listSizes, serveStudies, STORES } from '../support/served-stores.js';

const run = async (command, args) =>
  (await promisify(execFile)(command, args, { maxBuffer: 2 ** 28 })).stdout;

const flags = (options) => Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);

/** Each gives `[identifier, deleted]` for every record that it harvested. */
const CLIENTS = {
  async oai_pmh(url, options) {
    const output = await run('oai_pmh', ['-X', 'ListRecords', ...flags(options), url]);
    const headers = output.matchAll(/identifier: (\S+)\ndatestamp: \S+\nstatus: (.*)\n/g);
    return Array.from(headers, ([, identifier, status]) => [identifier, status === 'deleted']);
  },
  async catmandu(url, options) {
    const importer = ['OAI', ...flags({ url, handler: 'raw', ...options })];
    const output = await run('catmandu', ['convert', ...importer, 'to', 'JSON']);
    return JSON.parse(output).map(({ _id, _status }) => [_id, _status === 'deleted']);
  },
};

const QUERY = `query ($format: String, $set: String) {
  records(first: 100, filter: { format: $format, set: $set, deleted: INCLUDE }) {
    totalCount
    nodes { identifier deleted }
  }
}`;

const PAGE = 10;

describe.each(STORES)('harvesting $name', (store) => {
  let server;

  beforeAll(async () => {
    const args = [...listSizes(PAGE), '--oai-pmh-namespace-identifier', 'example.org'];
    server = await serveStudies(store, args, [...readStudies(), ...generateStudies(85)]);
  });

  describe.each(Object.keys(CLIENTS))('with %s', (client) => {
    it.each([
      { metadataPrefix: 'oai_dc' },
      { metadataPrefix: 'oai_ddi25' },
      { metadataPrefix: 'oai_datacite' },
      { metadataPrefix: 'oai_dc', set: 'language:en' },
    ])('brings what GraphQL counts for %j', async (options) => {
      const variables = { format: options.metadataPrefix, set: options.set };
      const { totalCount, nodes } = (await server.graphql(QUERY, variables)).data.records;
      expect(totalCount).toBeGreaterThan(2 * PAGE);
      const harvested = await CLIENTS[client](server.oaiUrl, options);
      expect(harvested).toHaveLength(totalCount);
      expect(harvested.sort()).toEqual(nodes.map((each) => [each.identifier, each.deleted]).sort());
    });
  });
});
