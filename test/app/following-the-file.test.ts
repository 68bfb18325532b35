import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { curatedFolder } from '../curation/support.js';
import { response, titled } from '../support/records.js';
import { startSheaf } from '../support/sheaf.js';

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
