import { describe, expect, test } from 'vitest';
import { OPTION_KEYS, spellingsOf, variablesOf } from '../../config/names.js';
import { load, mistake } from './support.js';

describe("the repo handler's variables", () => {
  test.each([
    ['OAIPMH_PORT', 'port', '80', 80, 6003],
    ['OAIPMH_API_VERSION', 'apiVersion', 'v1', 'v1', 'v0'],
    [
      'DS_URL',
      'documentStoreUrl',
      'http://db.example.org/v0',
      'http://db.example.org/v0',
      undefined,
    ],
    ['OPRH_OP_BASE_URL', 'oaiPmhBaseUrl', 'https://example.org', 'https://example.org', undefined],
    ['OPRH_OP_EMAIL_ADMIN', 'oaiPmhAdminEmail', 'a@example.org', ['a@example.org'], []],
    ['OPRH_OP_REPO_NAME', 'oaiPmhRepoName', '[A, B]', '[A, B]', 'Kuha2 oai-pmh repository'],
    ['OPRH_OP_LIST_SIZE_OAI_DC', 'oaiPmhListSizeOaiDc', '1', 1, 500],
    ['OPRH_OP_LIST_SIZE_OAI_DDI25', 'oaiPmhListSizeOaiDdi25', '2', 2, 500],
    ['OPRH_OP_LIST_SIZE_OAI_DATACITE', 'oaiPmhListSizeOaiDatacite', '3', 3, 500],
    ['OPRH_OS_SOURCES_PATH', 'oaiSetSourcesPath', '/s.yaml', '/s.yaml', undefined],
    ['OPRH_OS_CONFIGURABLE_PATH', 'oaiSetConfigurablePath', '/c.yaml', '/c.yaml', undefined],
    ['OPRH_OP_STYLESHEET_URL', 'oaiPmhStylesheetUrl', '', '', '/v0/oai/static/oai2.xsl'],
    ['OPRH_OP_DELETED_RECORDS', 'oaiPmhDeletedRecords', 'NO', 'no', 'transient'],
    ['OPRH_OP_NAMESPACE_ID', 'oaiPmhNamespaceIdentifier', 'example.org', 'example.org', undefined],
    ['OPRH_OP_PROTO_VERSION', 'oaiPmhProtocolVersion', '2', '2.0', '2.0'],
    ['OPRH_OP_RESPOND_WITH_REQ_URL', 'oaiPmhRespondWithRequestedUrl', 'Yes', true, false],
    ['DOCSTORE_CLIENT_MAX_CLIENTS', 'documentStoreClientMaxClients', '4', 4, 10],
    ['DOCSTORE_CLIENT_CONNECT_TIMEOUT', 'documentStoreClientConnectTimeout', '0.5', 0.5, 3],
    ['DOCSTORE_CLIENT_REQUEST_TIMEOUT', 'documentStoreClientRequestTimeout', '9', 9, 120],
    ['SERVER_PROCESS_COUNT', 'serverProcessCount', '8', 8, 0],
    ['OPRH_TEMPLATES', 'templateFolder', '/t', ['/t'], []],
    ['LOGLEVEL', 'loglevel', 'Warning', 'warn', 'info'],
  ])(
    'CDCAGG_%s sets %s, as does the flag in upper snake case',
    async (name, key, text, value, preset) => {
      const snake = key.replace(/[A-Z]/g, '_$&').toUpperCase();
      expect((await load()).options[key]).toEqual(preset);
      for (const variable of [`CDCAGG_${name}`, `CDCAGG_${snake}`, `SHEAF_${snake}`]) {
        const { options, warnings } = await load({}, { [variable]: text });
        expect(options[key]).toEqual(value);
        expect(warnings).toEqual([]);
      }
    },
  );

  test.each([
    ['[a@example.org, b@example.org]', ['a@example.org', 'b@example.org']],
    [`["a@example.org", 'b,c@example.org']`, ['a@example.org', 'b,c@example.org']],
    ['a@example.org,b@example.org', ['a@example.org,b@example.org']],
    ['[]', []],
  ])('the list %s', async (text, expected) => {
    const { options } = await load({}, { CDCAGG_OPRH_OP_EMAIL_ADMIN: text });
    expect(options.oaiPmhAdminEmail).toEqual(expected);
  });
});

test('SHEAF_ beats CDCAGG_, which beats the config file, which beats sheaf.yaml', async () => {
  const files = { 'sheaf.yaml': 'port: 4', 'oai.ini': 'port = 3' };
  const variables = [
    ['SHEAF_CONFIG', 'oai.ini'],
    ['CDCAGG_OAIPMH_PORT', '2'],
    ['SHEAF_PORT', '1'],
  ];
  for (const count of [0, 1, 2, 3]) {
    const { options } = await load(files, Object.fromEntries(variables.slice(0, count)));
    expect(options.port).toBe(4 - count);
  }
});

test('an empty variable undoes what a file says', async () => {
  const files = { 'sheaf.yaml': 'oai-pmh-namespace-identifier: example.org' };
  const { options } = await load(files, { CDCAGG_OPRH_OP_NAMESPACE_ID: '' });
  expect(options.oaiPmhNamespaceIdentifier).toBeUndefined();
});

test('options of one run have no variable, and an unknown variable is only a warning', async () => {
  const { options, warnings } = await load(
    {},
    { SHEAF_ACCEPT_DELETIONS: 'true', CDCAGG_DS_URI: 'x' },
  );
  expect(options.acceptDeletions).toBe(false);
  expect(warnings).toEqual([
    'The variable SHEAF_ACCEPT_DELETIONS is not recognised.',
    'The variable CDCAGG_DS_URI is not recognised. Did you mean CDCAGG_DS_URL?',
  ]);
});

test('the variables that Kubernetes makes for a service named sheaf are ignored', async () => {
  const { options, warnings } = await load(
    {},
    {
      SHEAF_PORT: 'tcp://192.0.2.1:80',
      SHEAF_SERVICE_HOST: '192.0.2.1',
      SHEAF_PORT_80_TCP_PORT: '80',
    },
  );
  expect([options.port, warnings]).toEqual([6003, []]);
});

test.each([
  ['SHEAF_PORT', '', 'expected a whole number from 0 to 65535, got nothing'],
  ['SHEAF_PORT', '65536', 'expected a whole number from 0 to 65535, got "65536"'],
  ['SHEAF_OAI_PMH_LIST_SIZE_OAI_DC', '0', 'expected a whole number from 1 to 100000, got "0"'],
  ['CDCAGG_OPRH_OP_DELETED_RECORDS', 'yes', 'expected one of no, transient, persistent, got "yes"'],
  ['CDCAGG_DS_URL', 'localhost:6001', 'expected an http:// or https:// URL, got "localhost:6001"'],
])('%s=%j is refused by name', async (name, text, cause) => {
  await expect(load({}, { [name]: text })).rejects.toMatchObject(mistake(`${name}: ${cause}`));
});

test('no two options share a flag or a variable', () => {
  const names = OPTION_KEYS.flatMap((key) => [...spellingsOf(key), ...variablesOf(key)]);
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});
