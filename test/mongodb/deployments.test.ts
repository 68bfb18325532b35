// The manual's recipes for a user and for shards, each on servers of its own.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { Long, MaxKey } from 'mongodb';
import { describe, expect, it, onTestFinished } from 'vitest';
import { harvestPages, identifiersIn } from '../support/harvester.js';
import { startMongod, startReplicaSet } from '../support/mongod.js';
import { withDatabase } from '../support/mongodb.js';
import { numbered, response, titled } from '../support/records.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { callSheaf } from '../support/call-sheaf.js';
import { tempFolder } from '../support/sheaf.js';

async function started(starting) {
  const servers = await starting;
  onTestFinished(() => servers.stop());
  return servers;
}

async function run(store, files, ...args) {
  const options = { cwd: tempFolder(files), env: { SHEAF_STORE: store } };
  const { status, stdout, stderr } = await callSheaf([...args, '--json'], options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const load = (store, records) =>
  run(store, { 'a.xml': response(records) }, 'import', 'a.xml', '--source', 'partner');

/** On a store that has `numbered(40)`. */
async function expectToWork(store) {
  const records = [...numbered(60), titled('x', 'Lighthouse')];
  expect(await load(store, records)).toMatchObject({ created: 21, unchanged: 40 });
  const server = await hostSheaf(['--oai-pmh-list-size-oai-dc', '25'], {
    env: { SHEAF_STORE: store },
  });
  const pages = await harvestPages(server, 'verb=ListRecords&metadataPrefix=oai_dc');
  expect(new Set(identifiersIn(pages)).size).toBe(61);
  const search = '{ records(filter: { text: "lighthouse" }) { nodes { title } } }';
  expect((await server.graphql(search)).data.records.nodes).toEqual([{ title: 'Lighthouse' }]);
  await server.stop();
  const backup = join(tempFolder(), 'backup.db');
  await run(store, {}, 'copy', store, '--store', backup);
  expect(await load(backup, records)).toMatchObject({ unchanged: 61 });
}

describe('MongoDB as the manual sets it up', () => {
  it('needs only the role readWrite', async () => {
    const key = join(tempFolder({ key: 'akeyforthistest' }), 'key');
    chmodSync(key, 0o600);
    const { origin, members } = await started(startReplicaSet(1, { flags: ['--keyFile', key] }));
    const as = (user) => origin.replace('//', `//${user}:secret@`);
    await members[0].command({ createUser: 'root', pwd: 'secret', roles: ['root'] });
    await withDatabase(as('root'), (_db, client) =>
      client.db('sheaf').command({ createUser: 'sheaf', pwd: 'secret', roles: ['readWrite'] }),
    );
    const store = `${as('sheaf')}/sheaf`;
    await load(store, numbered(40));
    await expectToWork(store);
    await withDatabase(store, async (db) => {
      expect(await db.collection('records').indexExists('words')).toBe(true);
    });
  });

  it('works with its large collections on two shards', async () => {
    const roles = { config: '--configsvr', one: '--shardsvr', two: '--shardsvr' };
    const [configdb, ...shards] = await Promise.all(
      Object.entries(roles).map(async ([name, role]) => {
        const { members } = await started(startReplicaSet(1, { name, flags: [role] }));
        return `${name}/${members[0].host}`;
      }),
    );
    const router = await started(startMongod({ configdb }));
    for (const addShard of shards) await router.command({ addShard });
    const store = `mongodb://${router.host}/sheaf`;
    await load(store, numbered(40));
    const large = ['contents', 'records', 'holdings'];
    await withDatabase(store, async (db, client) => {
      const { primary } = await client.db('config').collection('databases').findOne();
      const toShard = primary === 'one' ? 'two' : 'one';
      for (const name of large) {
        await db.collection(name).createIndex({ _id: 'hashed' });
        await router.command({ shardCollection: `sheaf.${name}`, key: { _id: 'hashed' } });
        // The balancer would leave so little data where it is.
        const half = { min: { _id: Long.ZERO }, max: { _id: new MaxKey() } };
        await router.command({ moveRange: `sheaf.${name}`, ...half, toShard });
      }
    });
    await expectToWork(store);
    await withDatabase(store, async (db) => {
      for (const name of large) {
        const parts = await db
          .collection(name)
          .aggregate([{ $collStats: { count: {} } }])
          .toArray();
        expect(
          parts.filter(({ count }) => count > 0),
          name,
        ).toHaveLength(2);
      }
    });
  });
});
