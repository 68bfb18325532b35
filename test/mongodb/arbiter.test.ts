// With an arbiter, the primary stays while its only secondary is down, but no write gets a majority.
import { expect, it, onTestFinished, vi } from 'vitest';
import { ask } from '../support/harvester.js';
import { startReplicaSet } from '../support/mongod.js';
import { withDatabase } from '../support/mongodb.js';
import { numbered, startPartner } from '../support/partner.js';
import { from } from '../support/partner-site.js';
import { spawnSheaf, startSheaf } from '../support/sheaf.js';

const until = (check) => vi.waitUntil(check, { timeout: 120_000, interval: 100 });
const LIST = { verb: 'ListRecords', metadataPrefix: 'oai_dc' };

it.each([
  ['hidden', { priority: 0, hidden: true }],
  ['priority-0', { priority: 0 }],
])(
  'a harvester misses no record that was committed while a %s secondary was down',
  async (_, role) => {
    const roles = [{}, role, { arbiterOnly: true }];
    const { members, stop } = await startReplicaSet(3, { roles, cacheGigabytes: 0.25 });
    onTestFinished(stop);
    const [primary, secondary] = members;
    const store = `mongodb://${primary.host}/sheaf?replicaSet=rs0`;
    const inStore = (work) => withDatabase(store, work);

    // The secondary goes down between the partner's first page and its second.
    let isDown = false;
    const partner = await startPartner({
      records: numbered(6),
      misbehave: async ({ page }) => void (await until(() => page === 1 || isDown)),
    });
    const writer = spawnSheaf(['harvest', ...from(partner), '--store', store]);
    await until(() => partner.lists.length === 2);
    const server = await startSheaf(['--store', store]);
    const readiness = async () => (await fetch(`${server.url}/readyz`)).status;
    await until(async () => (await readiness()) === 200);
    process.kill(secondary.pid, 'SIGSTOP');
    isDown = true;
    await until(() => inStore(async (db) => (await db.collection('records').countDocuments()) > 2));

    // This is what the writer does when it gives up. It saves waiting two minutes for that.
    await writer.stop('SIGKILL');
    await inStore((db) => db.collection('claims').deleteMany({}, { writeConcern: { w: 1 } }));

    await until(async () => (await readiness()) === 503);
    const answering = ask(server, LIST);
    expect(await readiness()).toBe(503);
    const { data } = await server.graphql('{ records { nodes { title } } }');
    expect(data.records.nodes).toHaveLength(2);
    process.kill(secondary.pid, 'SIGCONT');

    const first = await answering;
    const next = await ask(server, { ...LIST, from: first.responseDate });
    const titles = [first, next].flatMap(
      ({ body }) => body?.texts('record/metadata/dc/title') ?? [],
    );
    expect(new Set(titles)).toEqual(new Set(numbered(4).map(({ title }) => title)));
    await until(async () => (await readiness()) === 200);
  },
  300_000,
);
