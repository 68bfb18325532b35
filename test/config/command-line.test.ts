import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { normaliseArguments } from '../../cli/arguments.js';
import { COMMANDS } from '../../cli/commands.js';
import { callSheaf } from '../support/call-sheaf.js';
import { ROOT, runSheaf, spawnSheaf, tempFolder } from '../support/sheaf.js';

async function settings(args, options?) {
  const { status, stdout, stderr } = await callSheaf([...args, '--print-configuration'], options);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return parse(stdout);
}

test.each([
  ['', 'serve'],
  ['--help', '--help'],
  ['--po 1 --oai-pmh-b=u --print', 'serve --port 1 --oai-pmh-base-url=u --print-configuration'],
  ['--oai-set-source s', 'serve --oai-set-sources-path s'],
  ['--h', '--help'],
  ['--s 2', 'serve --server-process-count 2'],
  ['--sto', 'serve --sto'],
  ['--store import', 'serve --store import'],
  ['-c f import a --source n b', 'import a b -c f --source n'],
  ['import --log x', 'import --log x'],
  ['--prot 1', 'serve --prot 1'],
  ['import --json -- --po', 'import --json -- --po'],
])('"sheaf %s" is read as "sheaf %s"', (typed, read) => {
  expect(normaliseArguments(typed.split(' ').filter(Boolean)).join(' ')).toBe(read);
});

test('flags beat variables, repeat into a list, and say where they came from', async () => {
  const args = '--port=1 --port 2 --oai-pmh-adm a@example.org --oai-pmh-admin-email=b@example.org';
  const cwd = tempFolder({ 'oai.ini': '\napi-version v1' });
  const env = { SHEAF_PORT: '3', CDCAGG_OPRH_OP_EMAIL_ADMIN: 'c@example.org' };
  const more = ['-c', 'oai.ini', '--oai-pmh-stylesheet-url', '', '--oai-pmh-resp', '--print-conf'];
  const { stdout } = await runSheaf([...args.split(' '), ...more], { cwd, env });
  expect(stdout.split('\n')).toEqual(
    expect.arrayContaining([
      'port: 2 # --port',
      'oai-pmh-admin-email: ["a@example.org","b@example.org"] # --oai-pmh-admin-email',
      'oai-pmh-stylesheet-url: "" # --oai-pmh-stylesheet-url',
      'oai-pmh-respond-with-requested-url: true # --oai-pmh-respond-with-requested-url',
      `api-version: "v1" # ${cwd}/oai.ini:2`,
      'loglevel: "info" # default',
    ]),
  );
});

test("a run's switches have their other forms, and stay unset when not given", async () => {
  const given = await settings(['import', 'x', '--no-commit', '--no-require-rights']);
  expect(given).toMatchObject({
    'dry-run': true,
    'require-rights': false,
    'recognise-dois': null,
    json: false,
  });
});

describe('serve chooses', () => {
  const PUBLIC = ['--oai-pmh-base-url', 'https://example.org/oai'];
  const DOCSTORE = 'http://db.example.org/v0';
  const declared = { 'sheaf.yaml': 'sources: { a: { path: x } }' };
  test.each([
    ['sheaf.db on loopback with no option', [], {}, {}, 'sheaf.db', '127.0.0.1'],
    [
      "the repo handler's DocStore and all interfaces for a base URL alone",
      PUBLIC,
      {},
      {},
      'http://localhost:6001/v0',
      '*',
    ],
    ['sheaf.db for a base URL, if there is one', PUBLIC, { 'sheaf.db': '' }, {}, 'sheaf.db', '*'],
    ['sheaf.db for a base URL, if sources are declared', PUBLIC, declared, {}, 'sheaf.db', '*'],
    [
      'a named store, even a missing one',
      [...PUBLIC, '--store', '/no.db', '--host', '::1'],
      {},
      {},
      '/no.db',
      '::1',
    ],
    [
      'a store on the command line over a DocStore in a variable',
      ['--store', '/a.db'],
      {},
      { CDCAGG_DS_URL: DOCSTORE },
      '/a.db',
      '127.0.0.1',
    ],
    [
      'a DocStore in a variable over a store in a file',
      [],
      { 'sheaf.yaml': 'store: a.db' },
      { CDCAGG_DS_URL: DOCSTORE },
      DOCSTORE,
      '127.0.0.1',
    ],
  ])('%s', async (_, args, files, env, store, host) => {
    const chosen = await settings(args, { cwd: tempFolder(files), env });
    expect([chosen.store, chosen['document-store-url']].filter(Boolean)).toEqual([store]);
    expect(chosen.host).toBe(host);
  });
});

test.each([
  ['--prot 1', /unknown option '--prot'.*Did you mean --port\?/],
  ['--stor a.db', /unknown option '--stor'.*Did you mean --store\?/],
  ['--p 1', /--p is ambiguous: it could be --print-configuration, --port/],
  ['--port', /--port needs a value/],
  ['--store --port 1', /--store needs a value/],
  ['--port x', /--port: expected a whole number from 0 to 65535, got "x"/],
  ['--config no.ini', /no\.ini: cannot read the configuration: there is no such file/],
  [
    '--store a.db --document-store-url http://db.example.org --print-configuration',
    /each name a store/,
  ],
  ['impot', /unknown command 'impot'.*Did you mean import\?/],
  ['import a.xml', /--source is required, as in: sheaf import /],
  ['serve more', /too many arguments/],
])('"sheaf %s" is wrong usage, told in one line', async (line, message) => {
  const { status, stdout, stderr } = await callSheaf(line.split(' '));
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^sheaf: .+\n$/);
  expect(stderr).toMatch(message);
});

test("--help lists every command, and the repo handler's options as its own did", async () => {
  const { status, stdout } = await runSheaf(['--help']);
  expect(status).toBe(0);
  for (const { name } of COMMANDS) expect(stdout).toContain(`\n  ${name} `);
  expect(stdout).toContain('--oai-set-configurable-path <path>');
  expect((await callSheaf(['init', '-h'])).stdout).toContain('Examples:\n  sheaf init\n');
});

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8'));
  expect(await runSheaf(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('a reader that goes away causes no message and no failure', async () => {
  const sheaf = spawnSheaf(['--print-configuration']);
  sheaf.child.stdout.destroy();
  expect(await sheaf.ended).toMatchObject({ status: 0, stderr: '' });
});

test('a command loads no library of the server or the stores before it runs', async () => {
  const report = `process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')))`;
  const cwd = tempFolder({ 'report.cjs': report });
  const { stderr } = await runSheaf(['--help'], { cwd, env: { NODE_OPTIONS: '-r ./report.cjs' } });
  expect(stderr).toContain('/node_modules/commander/');
  expect(stderr).not.toMatch(/node_modules\/(graphql|prom-client|better-sqlite3|saxes)\//);
});

describe('sheaf init', () => {
  const uncommented = (text) => text.replace(/^# (?!yaml-)/gm, '');

  test('writes a file whose every setting works, and a schema that knows each key', async () => {
    const cwd = tempFolder();
    const { status, stdout } = await callSheaf(['init'], { cwd });
    expect(status).toBe(0);
    expect(stdout).toMatch(/sources.*"sheaf harvest" and "sheaf serve"/);
    expect(await settings([], { cwd })).toMatchObject({
      'oai-pmh-repo-name': 'Sheaf',
      host: '127.0.0.1',
    });

    const text = uncommented(readFileSync(`${cwd}/sheaf.yaml`, 'utf8'));
    writeFileSync(`${cwd}/sheaf.yaml`, text);
    const { sources } = await settings([], { cwd });
    expect(sources['data-archive']).toMatchObject({ every: '21600s', prefix: 'oai_ddi25' });
    expect(sources.museum.paths).toEqual([`${cwd}/exports/museum`]);

    const { z } = await import('zod');
    const schema = z.fromJSONSchema(JSON.parse(readFileSync(`${cwd}/sheaf.schema.json`, 'utf8')));
    expect(schema.safeParse(parse(text)).error).toBeUndefined();
    for (const wrong of [{ prot: 1 }, { port: 'x' }, { sources: { a: { evry: '1h' } } }]) {
      expect(schema.safeParse(wrong).success).toBe(false);
    }
  });

  test('never replaces a sheaf.yaml', async () => {
    const cwd = tempFolder({ 'sheaf.yaml': 'port: 1' });
    expect((await callSheaf(['init'], { cwd })).stdout).toContain('sheaf.yaml exists already');
    expect(readFileSync(`${cwd}/sheaf.yaml`, 'utf8')).toBe('port: 1');
  });
});
