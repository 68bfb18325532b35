import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openWriteStore } from '../../publishing/open.js';
import { ask } from '../support/harvester.js';
import { startReplicaSet } from '../support/mongod.js';
import { numbered, startPartner } from '../support/partner.js';
import { spawnSheaf, startSheaf } from '../support/sheaf.js';

const [COUNT, PAGE] = [240, 10];
const until = (check) => vi.waitUntil(check, { timeout: 400_000, interval: 20 });

it('loses no record on MongoDB when a server and a worker die and the primary steps down', async () => {
  const replicaSet = await startReplicaSet(3, { cacheGigabytes: 0.25 });
  onTestFinished(replicaSet.stop);
  const store = `${replicaSet.origin}/sheaf`;
  await (await openWriteStore(store, { create: true })).close();
  const serve = () => startSheaf(['--store', store, '--oai-pmh-list-size-oai-dc', '15']);
  const servers = await Promise.all([serve(), serve(), serve()]);

  // The partners give no page beyond this one, so that each blow falls in the middle of the work.
  let lastPage = 8;
  const [doomed, steady] = await Promise.all(
    ['Doomed', 'Steady'].map((title) =>
      startPartner({
        records: numbered(COUNT, title),
        pageSize: PAGE,
        misbehave: async ({ page = 0 }) => void (await until(() => page <= lastPage)),
      }),
    ),
  );
  const work = ({ url }, name) =>
    spawnSheaf([
      'harvest',
      url,
      '--source',
      name,
      '--prefix',
      'oai_dc',
      '--store',
      store,
      '--json',
    ]);
  const [victim, survivor] = [work(doomed, 'doomed'), work(steady, 'steady')];

  // It asks the servers in turn, so each token goes to another than gave it. Only the dead may fail.
  const titles = new Set();
  let turn = 0;
  async function askAny(query) {
    const server = servers[turn++ % servers.length];
    return ask(server, query).catch((error) =>
      server.child.killed ? askAny(query) : Promise.reject(error),
    );
  }
  async function harvest(from) {
    let page = await askAny({
      verb: 'ListRecords',
      metadataPrefix: 'oai_dc',
      ...(from && { from }),
    });
    const { responseDate } = page;
    for (;;) {
      expect([undefined, 'noRecordsMatch']).toContain(page.error);
      for (const title of page.body.texts('record/metadata/dc/title')) titles.add(title);
      if (!page.token?.text) return responseDate;
      page = await askAny({ verb: 'ListRecords', resumptionToken: page.token.text });
    }
  }
  let isOver = false;
  async function downstream() {
    for (let from, isLast = false; !isLast; await sleep(300)) {
      isLast = isOver;
      from = await harvest(from);
    }
  }

  async function upheaval() {
    await until(() => titles.size >= 2 * 4 * PAGE && doomed.lists.length > 4);
    lastPage = 16;
    await until(() => doomed.lists.length > 11);
    await Promise.all([victim.stop('SIGKILL'), servers[0].stop('SIGKILL')]);
    const heir = work(doomed, 'doomed');
    await until(() => steady.lists.length > 16);
    const primary = await replicaSet.primary();
    lastPage = Infinity;
    await until(() => steady.lists.length > 18);
    await primary.command({ replSetStepDown: 120, secondaryCatchUpPeriodSecs: 60 });
    expect(await replicaSet.primary()).not.toBe(primary);
    return Promise.all([survivor.ended, heir.ended]);
  }

  const [endings] = await Promise.all([upheaval().finally(() => (isOver = true)), downstream()]);
  const [whole, resumed] = endings.map(({ stdout }) => JSON.parse(stdout));
  expect(whole).toMatchObject({ status: 'complete', created: COUNT });
  expect(resumed.status).toBe('complete');
  expect(resumed.received).toBeLessThan(COUNT);
  expect(titles).toEqual(new Set([...doomed.records, ...steady.records].map(({ title }) => title)));
}, 600_000);
