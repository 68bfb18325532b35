import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Declarations } from '../../app/scheduler/declarations.js';
import { Scheduler } from '../../app/scheduler/scheduler.js';
import { openWriteStore } from '../../publishing/open.js';
import { createLogger } from '../../telemetry/logger.js';
import { curatedFolder } from '../curation/support.js';
import { response, titled } from '../support/records.js';
import { MAIN, startSheaf } from '../support/sheaf.js';

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });
const BEARER = { authorization: 'Bearer for-this-test' };
const MUSEUM = `sources:
  museum:
    label: Harbour Museum
    homepage: https://museum.example.org/
    contact: registrar@museum.example.org
    keep-sets: true
`;
const LIBRARY = '  library: { path: books.xml, every: 1d }\n';

it('follows sheaf.yaml with no restart, and keeps the last good version in force', async () => {
  const { cwd } = await curatedFolder(
    response([titled('lamp').replace('</header>', '<setSpec>lights</setSpec>$&')]),
  );
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  const books = (...ids) =>
    write(
      'books.xml',
      response(
        ids.map((id) => titled(id)),
        { url: 'https://library.example/' },
      ),
    );
  const server = await startSheaf([], { cwd, env: { SHEAF_ADMIN_TOKEN: 'for-this-test' } });
  const ask = async (query) => (await server.graphql(query, {}, BEARER)).data;
  const sources = async () =>
    (await ask('{ sources { name label homepage recordCount } }')).sources;
  const admin = async () =>
    (await ask('{ admin { configurationError sources { name contact every } } }')).admin;

  books('one');
  write('sheaf.yaml', MUSEUM + LIBRARY);
  await eventually(async () =>
    expect(await sources()).toEqual([
      { name: 'library', label: null, homepage: null, recordCount: 1 },
      {
        name: 'museum',
        label: 'Harbour Museum',
        homepage: 'https://museum.example.org/',
        recordCount: 1,
      },
    ]),
  );
  const inSet = { verb: 'ListIdentifiers', metadataPrefix: 'oai_dc', set: 'source:museum:lights' };
  await eventually(async () =>
    expect(await server.oai(inSet)).toContain('<setSpec>source:museum:lights</setSpec>'),
  );
  expect(await server.oai({ verb: 'ListSets' })).toContain('<setSpec>source:museum:lights<');
  expect(await ask('{ records(filter: { set: "source:museum:lights" }) { totalCount } }')).toEqual({
    records: { totalCount: 1 },
  });
  expect((await server.graphql('{ sources { contact } }')).errors).toHaveLength(1);

  books('one', 'two');
  write('sheaf.yaml', MUSEUM + LIBRARY.replace('every', 'evry'));
  expect(await admin()).toEqual({
    configurationError: expect.stringMatching(/sheaf\.yaml:7.*evry/),
    sources: [
      { name: 'library', contact: null, every: 86_400 },
      { name: 'museum', contact: 'registrar@museum.example.org', every: null },
    ],
  });
  await eventually(async () =>
    expect(await ask('mutation { harvestNow(source: "library") }')).toEqual({ harvestNow: true }),
  );
  await eventually(async () => expect((await sources())[0].recordCount).toBe(2));

  rmSync(join(cwd, 'sheaf.yaml'));
  expect((await admin()).configurationError).toMatch(/no such file/);
  write('sheaf.yaml', MUSEUM);
  expect(await admin()).toMatchObject({ configurationError: null, sources: [{ every: null }, {}] });
});

it('tells why a run could not begin, until a later one has', async () => {
  const { cwd, run } = await curatedFolder(response([titled('lamp')]));
  const location = join(cwd, 'sheaf.db');
  const store = await openWriteStore(location, { readonly: true });
  onTestFinished(() => store.close());
  const logger = createLogger('silent');
  const sources = new Map([['museum', { paths: [cwd] }]]);
  const scheduler = new Scheduler({
    store,
    location,
    declarations: new Declarations({ sources }, { cwd }, logger),
    harvestCommand: [MAIN, 'harvest', '--harvest-retries=many'],
    logger,
  });
  const startError = async () => (await scheduler.status(1))[0].startError;
  await scheduler.harvestNow('museum');
  await eventually(async () => expect(await startError()).toMatch(/harvest-retries/));
  await run('import', 'input.xml', '--source', 'museum');
  expect(await startError()).toBeUndefined();
});
