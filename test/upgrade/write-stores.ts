// Writes the stores that `upgrade.test.ts` opens, with the release that they stand for:
//   npx jiti test/upgrade/write-stores.ts RELEASE/dist/cli/main.js test/fixtures/stores/format-1
// It needs `mongod` on PATH.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { BSON, MongoClient } from 'mongodb';
import { startReplicaSet } from '../support/mongod.js';
import { response, titled } from '../support/records.js';
import { CC_BY, INPUTS, OLD_PARTNER_PORT } from './inputs.js';

const [main, target] = process.argv.slice(2).map((path) => resolve(path));
const cwd = mkdtempSync(join(tmpdir(), 'sheaf-'));

/** Its list fails after the first page. */
const partner = createServer((request, reply) => {
  if (request.url.includes('resumptionToken')) reply.writeHead(500).end();
  else reply.end(response([titled('oai:p:1'), titled('oai:p:2')], { token: 't2|oai_dc|||' }));
}).listen(OLD_PARTNER_PORT, '127.0.0.1');

async function fill(store) {
  const sheaf = async (status, ...args) => {
    const options = { cwd, env: { ...process.env, SHEAF_STORE: store }, stdio: 'inherit' };
    const [ended] = await once(spawn(process.execPath, [main, ...args], options), 'close');
    if (ended !== status) throw new Error(`sheaf ${args.join(' ')} ended with ${ended}`);
  };
  const studies = new URL('../fixtures/docstore/docstore-studies.jsonl', import.meta.url);
  writeFileSync(join(cwd, 'dump.jsonl'), `${readFileSync(studies)}{"study_number": "no key"}\n`);
  await sheaf(3, 'copy', 'dump.jsonl');
  for (const [name, xml] of Object.entries(INPUTS)) {
    writeFileSync(join(cwd, `${name}.xml`), xml);
    const flags = name === 'reserved' ? ['--default-rights', CC_BY] : [];
    await sheaf(name === 'library' ? 3 : 0, 'import', `${name}.xml`, '--source', name, ...flags);
  }
  await sheaf(0, 'takedown', 'taken-down', '--reason', 'Asked by the author');
  await sheaf(0, 'rights', 'set', 'ruled', CC_BY);
  const url = `http://127.0.0.1:${OLD_PARTNER_PORT}/oai`;
  await sheaf(1, 'harvest', url, '--source=feed', '--prefix=oai_dc', '--harvest-retries=0');
}

await fill('sheaf.db');
writeFileSync(`${target}.db.gz`, gzipSync(readFileSync(join(cwd, 'sheaf.db'))));

const replicaSet = await startReplicaSet(1);
const client = new MongoClient(`${replicaSet.origin}/sheaf`);
await fill(`${replicaSet.origin}/sheaf`);
const collections = [];
for (const each of await client.db().collections()) {
  const documents = await each.find({}, { promoteValues: false }).toArray();
  collections.push({ name: each.collectionName, indexes: await each.indexes(), documents });
}
const dump = BSON.EJSON.stringify(collections, { relaxed: false });
writeFileSync(`${target}.mongodb.json.gz`, gzipSync(dump));
await client.close();
await replicaSet.stop();
partner.close();
rmSync(cwd, { recursive: true });
