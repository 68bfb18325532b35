import { spawnSync } from 'node:child_process';
import { chmodSync, closeSync, openSync, statSync, truncateSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { callSheaf } from '../support/call-sheaf.js';
import { ask, harvestPages, identifiersIn } from '../support/harvester.js';
import { numbered, response, titled } from '../support/records.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { cleanEnvironment, MAIN, runSheaf, startSheaf, tempFolder } from '../support/sheaf.js';

const LIST = { verb: 'ListRecords', metadataPrefix: 'oai_dc' };
const PAGES_OF_TEN = ['--oai-pmh-list-size-oai-dc', '10'];
const importOf = (file) => ['import', file, '--source', 's', '--json'];

/** A folder with a store of 30 records, and files that hold more. */
async function site() {
  const cwd = tempFolder({
    'first.xml': response(numbered(30)),
    'more.xml': response([titled('more')]),
    'many.xml': response(numbered(4000)),
  });
  expect((await callSheaf(importOf('first.xml'), { cwd })).status).toBe(0);
  return { cwd, store: join(cwd, 'sheaf.db') };
}

/** Runs Sheaf through another command, which sets its limits. */
function through([command, ...prefix], args, cwd) {
  const options = { cwd, env: cleanEnvironment(), encoding: 'utf8', timeout: 100_000 } as const;
  return spawnSync(command, [...prefix, process.execPath, MAIN, ...args], options);
}

const served = async (cwd) => identifiersIn(await harvestPages(await hostSheaf([], { cwd }), LIST));

describe('under a fault', () => {
  it('a list goes on with the same token after kill -9 of the server', async () => {
    const { cwd } = await site();
    const server = await startSheaf(PAGES_OF_TEN, { cwd });
    const first = await ask(server, LIST);
    await server.stop('SIGKILL');
    const next = await hostSheaf(PAGES_OF_TEN, { cwd });
    const rest = await harvestPages(next, {
      verb: 'ListRecords',
      resumptionToken: first.token.text,
    });
    const identifiers = identifiersIn([first, ...rest]);
    expect([identifiers.length, new Set(identifiers).size]).toEqual([30, 30]);
  });

  it('a full disk ends the run with one line, and keeps what was committed', async () => {
    const { cwd } = await site();
    // A limit on file size refuses writes as a full disk does, and needs no privilege.
    const full = through(
      ['bash', '-c', 'ulimit -f 4000; exec "$@"', 'bash'],
      importOf('many.xml'),
      cwd,
    );
    expect([full.status, full.stderr]).toEqual([
      1,
      expect.stringMatching(/^(s: .*\n)*sheaf: the store .* the disk is full.*\n$/),
    ]);
    const { created, unchanged } = JSON.parse(full.stdout);
    expect(created).toBeGreaterThan(0);
    expect(await served(cwd)).toHaveLength(created + unchanged);
    const again = JSON.parse((await callSheaf(importOf('many.xml'), { cwd })).stdout);
    expect(again).toMatchObject({
      status: 'complete',
      unchanged: created + unchanged,
      received: 4000,
    });
  });

  it('a locked store is still served, and a writer waits for it, but not for ever', async () => {
    const { cwd, store } = await site();
    const other = new Sqlite(store).exec('BEGIN IMMEDIATE');
    onTestFinished(() => void other.close());
    const refused = runSheaf(importOf('more.xml'), { cwd });
    expect(await served(cwd)).toHaveLength(30);
    expect(await refused).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^sheaf: the store .* is locked: .*\n$/),
    });

    const waiting = runSheaf(importOf('more.xml'), { cwd });
    await sleep(2000);
    other.exec('ROLLBACK');
    expect(JSON.parse((await waiting).stdout)).toMatchObject({ status: 'complete', created: 1 });
  });

  it('a read-only store refuses a writer with one line, and can still be read', async () => {
    const { cwd, store } = await site();
    chmodSync(store, 0o444);
    // Root obeys file modes only without this capability.
    const asUser = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : ['env'];
    const { status, stderr } = through(asUser, importOf('more.xml'), cwd);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^sheaf: the store .* is read-only: .*\n$/),
    ]);
    expect(through(asUser, ['status'], cwd).stdout).toContain('30 records');
  });

  it('a store that is cut short is refused with one line', async () => {
    const { cwd, store } = await site();
    truncateSync(store, statSync(store).size / 2);
    for (const args of [
      importOf('more.xml'),
      ['serve', '--port', '0'],
      ['copy', store, '--store', 'b.db'],
    ]) {
      expect(await runSheaf(args, { cwd })).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/^sheaf: the store .* is damaged.*\n$/),
      });
    }
  });

  it('a damaged page gives harvesters 503, never a short list, and fails a backup', async () => {
    const { cwd, store } = await site();
    const database = new Sqlite(store);
    const page = database
      .prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'renderings'")
      .pluck()
      .get();
    const size = database.pragma('page_size', { simple: true });
    database.close();
    const file = openSync(store, 'r+');
    writeSync(file, Buffer.alloc(size, 0xff), 0, size, (page - 1) * size);
    closeSync(file);

    const server = await startSheaf([], { cwd });
    const answer = await fetch(`${server.oaiUrl}?${new URLSearchParams(LIST)}`);
    expect([answer.status, answer.headers.has('retry-after')]).toEqual([503, true]);
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
    expect((await runSheaf(['copy', store, '--store', 'b.db'], { cwd })).stderr).toMatch(
      /is damaged/,
    );
    expect((await runSheaf(['status', '--store', 'b.db'], { cwd })).stderr).toMatch(
      /is incomplete/,
    );
  });

  it('a store of a newer release is refused by every command', async () => {
    const { cwd, store } = await site();
    new Sqlite(store).exec('PRAGMA user_version = 1000').close();
    for (const args of [importOf('more.xml'), ['serve', '--port', '0'], ['status']]) {
      expect(await runSheaf(args, { cwd })).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/^sheaf: .*format version 1000.*upgrade Sheaf\n$/),
      });
    }
  });
});
