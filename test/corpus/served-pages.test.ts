import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { BAD_REQUESTS, GOOD_REQUESTS } from '../oai/requests.js';
import { ask, harvestPages, identifiersIn } from '../support/harvester.js';
import { idOf, listSizes, serveStudies, SET_FILES, STORES } from '../support/served-stores.js';
import { corpusPath, schemaErrors } from '../support/shared.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { callSheaf } from '../support/call-sheaf.js';
import { tempFolder } from '../support/sheaf.js';

const PREFIXES = ['oai_dc', 'oai_ddi25', 'oai_datacite'];

// DataCite's schema knows only DOIs, though OpenAIRE allows others, and has no way to say that a
// year is unknown. The records are served all the same.
const NOT_A_DOI = /kernel-3\}identifier'(?:, attribute 'identifierType')?:/;
const NO_YEAR =
  /kernel-3\}resource': Missing child element\(s\)\. Expected is (?:one of )?\( [^ ]*\}publicationYear[ ,]/;

/** What the schemas hold against a page, less one excuse for each record that has a right to it. */
function unexcused({ xml, body }) {
  const resources = body.all('record/metadata/resource');
  const isDoi = ({ attributes, text }) =>
    attributes.identifierType === 'DOI' && /^10\..+\/./.test(text);
  const errors = schemaErrors(xml);
  const yearless = resources.filter((each) => !each.one('publicationYear'));
  expect(errors.filter((error) => NO_YEAR.test(error))).toHaveLength(yearless.length);
  const hasOthers = resources.some((each) => !isDoi(each.one('identifier')));
  return errors.filter((error) => !NO_YEAR.test(error) && !(hasOthers && NOT_A_DOI.test(error)));
}

describe('the imported corpus', () => {
  let server;

  beforeAll(async () => {
    const store = join(tempFolder(), 'sheaf.db');
    for (const folder of ['ddi25', 'oai_dc', 'datacite', 'oai-responses']) {
      const { stdout } = await callSheaf([
        'import',
        corpusPath(folder),
        '--source',
        folder,
        '--store',
        store,
        '--json',
      ]);
      expect(JSON.parse(stdout).created, folder).toBeGreaterThan(0);
    }
    server = await hostSheaf(['--store', store, ...listSizes(500, 20, 20)]);
  }, 600_000);

  it.each(
    PREFIXES.flatMap((prefix) => [
      ['ListRecords', prefix],
      ['ListIdentifiers', prefix],
    ]),
  )('is valid on every page of %s in %s', async (verb, format) => {
    const pages = await harvestPages(server, { verb, metadataPrefix: format });
    const query =
      'query ($format: String) { records(filter: { format: $format, deleted: INCLUDE }) { totalCount } }';
    const { totalCount } = (await server.graphql(query, { format })).data.records;
    expect(totalCount).toBeGreaterThan(10);
    expect(new Set(identifiersIn(pages)).size).toBe(totalCount);
    expect(pages.flatMap(unexcused)).toEqual([]);
  });

  it.each(['Identify', 'ListSets', 'ListMetadataFormats'])('has a valid %s', async (verb) => {
    const { xml, error } = await ask(server, { verb });
    expect([error, schemaErrors(xml)]).toEqual([undefined, []]);
  });
});

describe.each(STORES)('the twelve studies in $name', (store) => {
  let server;

  beforeAll(async () => {
    server = await serveStudies(store, [...SET_FILES, ...listSizes(5, 12, 5)]);
  });

  it.each(PREFIXES)('are valid on every page in %s', async (metadataPrefix) => {
    const pages = await harvestPages(server, { verb: 'ListRecords', metadataPrefix });
    expect(identifiersIn(pages).length).toBeGreaterThan(8);
    expect(pages.flatMap(unexcused)).toEqual([]);
  });

  it.each([1, 2, 11])('need no excuse for study %i in DataCite', async (line) => {
    const query = { verb: 'GetRecord', identifier: idOf(line), metadataPrefix: 'oai_datacite' };
    const { xml, error } = await ask(server, query);
    expect([error, schemaErrors(xml)]).toEqual([undefined, []]);
  });
});

describe('every verb and every error', () => {
  let server;

  beforeAll(async () => {
    server = await serveStudies(STORES[0], SET_FILES);
  });

  it.each([...GOOD_REQUESTS, ...BAD_REQUESTS.map(([query]) => query)])(
    'is valid for "%s"',
    async (query) => {
      expect(schemaErrors(await server.oai(query))).toEqual([]);
    },
  );

  it('is valid with a namespace for identifiers', async () => {
    const namespaced = await hostSheaf([
      ...server.args,
      '--oai-pmh-namespace-identifier',
      'example.org',
    ]);
    for (const query of ['verb=Identify', 'verb=ListRecords&metadataPrefix=oai_dc']) {
      const xml = await namespaced.oai(query);
      expect(xml).toContain('oai:example.org:');
      expect(schemaErrors(xml)).toEqual([]);
    }
  });
});
