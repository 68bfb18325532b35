import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { cleanEnvironment, graphql, oai, ROOT } from '../support/sheaf.js';

test('npm start serves the example collection, and a signal to npm stops it', async () => {
  const npm = spawn('npm', ['start', '--', '--port', '0'], { cwd: ROOT, env: cleanEnvironment() });
  onTestFinished(() => void npm.kill());
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (text) => (output += text));
  // The pipes close only when the server, which shares them with npm, has ended too.
  const ended = once(npm, 'close');
  const url = await new Promise((resolve, reject) => {
    npm.stdout.on('data', () => {
      const found = /serving at (\S+)\n/.exec(output);
      if (found) resolve(found[1]);
    });
    ended.then(() => reject(new Error(output)));
  });

  const query = '{ records(first: 100) { nodes { identifier title access media { url } } } }';
  const { nodes } = (await graphql(`${url}/graphql`, query)).data.records;
  const titled = (title) => nodes.find((node) => node.title === title);
  // 3 studies, 3 library items, 2 data sets, 3 objects, 2 rows, and a finding aid with its 3 components.
  expect(nodes).toHaveLength(17);
  expect(titled('Harvest by the Shore')).toMatchObject({
    identifier: expect.stringMatching(/^oai:sheaf\.example\.org:/),
    access: 'OPEN',
    media: [{ url: 'https://museum.example.org/images/M-102.jpg' }],
  });
  expect(titled('Vote on Sunday')).toMatchObject({ access: 'METADATA_ONLY', media: [] });
  expect(titled('Unloading Grain at the East Quay')).toBeUndefined();
  expect(await oai(`${url}/v0/oai`, { verb: 'ListRecords', metadataPrefix: 'oai_dc' })).toContain(
    '<baseURL>https://papers.example.org/oai</baseURL>',
  );

  const authorization = `Bearer ${/admin token: (\S+)\n/.exec(output)[1]}`;
  const groups = '{ admin { quarantineGroups { source count } } }';
  expect(await graphql(`${url}/graphql`, groups, {}, { authorization })).toEqual({
    data: { admin: { quarantineGroups: [{ source: 'museum', count: 1 }] } },
  });

  npm.kill('SIGTERM');
  await ended;
  expect(output).toContain('"signal":"SIGTERM","msg":"Stopping"');
}, 300_000);
