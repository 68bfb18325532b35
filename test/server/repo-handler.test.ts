import { afterAll, beforeAll, expect, test } from 'vitest';
import { docStoreFixture, readStudies, startDocStore } from '../support/docstore.js';
import { startSheaf, tempFolder } from '../support/sheaf.js';

const BASE_URL = 'https://aggregator.example.org/oai-pmh/v0/oai';
const EMAIL = 'oai@example.org';
const SOURCES = docStoreFixture('sources.yaml');

let docStore;
beforeAll(async () => {
  docStore = await startDocStore();
});
afterAll(() => docStore.stop());

const WAYS = {
  'its command line': () =>
    startSheaf([
      ...['--document-store-url', docStore.url, '--oai-pmh-base-url', BASE_URL],
      ...['--oai-pmh-admin-email', EMAIL, '--oai-set-source-path', SOURCES],
    ]),
  'its variables': () =>
    startSheaf([], {
      env: {
        CDCAGG_DS_URL: docStore.url,
        CDCAGG_OPRH_OP_BASE_URL: BASE_URL,
        CDCAGG_OPRH_OP_EMAIL_ADMIN: EMAIL,
        CDCAGG_OPRH_OS_SOURCES_PATH: SOURCES,
      },
    }),
  'its config file': () => {
    const text = `[oai]
      document-store-url = ${docStore.url}
      oai-pmh-base-url: "${BASE_URL}"
      --oai-pmh-admin-email [${EMAIL}]
      oai-set-sources-path = ${SOURCES} ; the partners`;
    return startSheaf(['-c', 'cdcagg_oai.ini'], { cwd: tempFolder({ 'cdcagg_oai.ini': text }) });
  },
};

test.each(Object.keys(WAYS))("Sheaf takes the repo handler's place, given %s", async (way) => {
  const sheaf = await WAYS[way]();
  const identify = await sheaf.oai({ verb: 'Identify' });
  expect(identify).toContain(`<baseURL>${BASE_URL}</baseURL>`);
  expect(identify).toContain(`<adminEmail>${EMAIL}</adminEmail>`);
  const list = await sheaf.oai({ verb: 'ListIdentifiers', metadataPrefix: 'oai_dc' });
  expect(list.match(/(?<=<identifier>)\w+/g).sort()).toEqual(
    readStudies()
      .map((study) => study._aggregator_identifier)
      .sort(),
  );
  expect(await sheaf.oai({ verb: 'ListSets' })).toContain('<setSpec>source:');
  expect((await sheaf.stop()).status).toBe(0);
});

test('it starts without the DocStore, keeps its password out of sight, and recovers', async () => {
  await docStore.stop();
  const sheaf = await startSheaf([
    '--document-store-url',
    docStore.url.replace('//', '//me:hunter2@'),
    '--loglevel',
    'debug',
  ]);
  const down = await fetch(`${sheaf.url}/readyz`);
  expect([down.status, down.headers.has('retry-after')]).toEqual([503, true]);
  expect((await fetch(`${sheaf.url}/healthz`)).status).toBe(200);
  const shown = [
    await down.text(),
    await (await fetch(`${sheaf.url}/metrics`)).text(),
    JSON.stringify(await sheaf.graphql('{ records { totalCount } }')),
  ];
  await docStore.start();
  const up = await fetch(`${sheaf.url}/readyz`, { headers: { 'X-Request-Id': 'passed-on' } });
  expect(up.status).toBe(200);
  expect(JSON.stringify(docStore.requests.at(-1))).toContain('passed-on');
  const { stdout, stderr } = await sheaf.stop();
  expect(stderr).toContain('//me:***@');
  expect([...shown, stdout, stderr].join()).not.toContain('hunter2');
});
