import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { callSheaf } from '../support/call-sheaf.js';
import { ask, identifiersIn } from '../support/harvester.js';
import { DOCSTORE, idOf, serveStudies, SOURCES_FILE } from '../support/served-stores.js';
import { tempFolder } from '../support/sheaf.js';

const picks = (line) =>
  `spec: pick\nname: Picks\nnodes:\n- {spec: a, name: A, identifiers: [${idOf(line)}]}\n`;

it('stops the start for a bad set file, in one line', async () => {
  const { args } = await DOCSTORE.fill();
  const cwd = tempFolder({ 'sets.yaml': 'spec: pick\nname: Picks\nnodes: none\n' });
  const { status, stderr } = await callSheaf(
    [...args, '--port', '0', '--oai-set-configurable-path', 'sets.yaml'],
    { cwd },
  );
  expect(status).not.toBe(0);
  expect(stderr).toMatch(/^.*sets\.yaml:3: "nodes" must be a list\n$/);
});

it('applies an edit with no restart, and outlives a bad one', async () => {
  const file = join(tempFolder({ 'sets.yaml': picks(1) }), 'sets.yaml');
  const server = await serveStudies(DOCSTORE, ['--oai-set-configurable-path', file]);
  const members = async () =>
    identifiersIn([await ask(server, 'verb=ListIdentifiers&metadataPrefix=oai_dc&set=pick')]);
  expect(await members()).toEqual([idOf(1)]);
  writeFileSync(file, picks(2));
  expect(await members()).toEqual([idOf(2)]);
  writeFileSync(file, 'spec: [');
  expect(await members()).toEqual([idOf(2)]);
  await expect
    .poll(() => JSON.stringify(server.logs()), { timeout: 30_000 })
    .toContain('sets.yaml:1: not valid YAML');
});

it('warns at the start about sources that match nothing', async () => {
  const server = await serveStudies(DOCSTORE, SOURCES_FILE);
  const unmatched = () =>
    server.logs().flatMap(({ msg }) => /(\w+)\.example.* matches no/.exec(msg)?.[1] ?? []);
  await expect.poll(unmatched, { timeout: 30_000 }).toEqual(['delta', 'epsilon']);
});
