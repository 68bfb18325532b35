import { describe, expect, it, onTestFinished } from 'vitest';
import { openReadStore } from '../../store/open.js';
import { openWriteStore } from '../../publishing/open.js';
import { freePort, startMongod } from '../support/mongod.js';
import { newDatabase, withDatabase } from '../support/mongodb.js';
import { numbered, response } from '../support/records.js';
import { runSheaf, startSheaf, tempFolder } from '../support/sheaf.js';

const SOON = 'serverSelectionTimeoutMS=2000';
const create = (url) => openWriteStore(url, { create: true });
const collectionsOf = (url) => withDatabase(url, (db) => db.listCollections().toArray());

describe('opening a MongoDB store', () => {
  it('makes none unless asked, and only one when several ask at once', async () => {
    const url = newDatabase();
    await expect(openReadStore(url)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect(await collectionsOf(url)).toEqual([]);
    const stores = await Promise.all([url, url, url].map(create));
    const sources = await Promise.all(stores.map((store, at) => store.putSource(`s${at}`, {})));
    await Promise.all(stores.map((store) => store.close()));
    expect(sources.map(({ id }) => id).sort()).toEqual([1, 2, 3]);
  });

  it.each([
    ['of a newer format', 'state', { _id: 'sheaf', version: 99 }, /format version 99/],
    ["of a DocStore's", 'studies', { title: 'T' }, /a database, but not a Sheaf store/],
    ['with a collection named like ours', 'records', { a: 1 }, /a database, but not a Sheaf store/],
  ])('refuses a database %s untouched', async (_, collection, document, message) => {
    const url = newDatabase();
    await withDatabase(url, (db) => db.collection(collection).insertOne(document));
    await expect(create(url)).rejects.toThrow(message);
    await expect(openReadStore(url)).rejects.toThrow(message);
    expect(await collectionsOf(url)).toHaveLength(1);
  });

  it.each([
    ['started without --replSet', [], ['', '&replicaSet=rs0']],
    ['that was never initiated', ['--replSet', 'rs0'], ['', '&directConnection=true']],
  ])('says how to make a replica set of a server %s', async (_, flags, options) => {
    const { host, stop } = await startMongod({ flags });
    onTestFinished(stop);
    for (const option of options) {
      await expect(create(`mongodb://${host}/sheaf?${SOON}${option}`)).rejects.toMatchObject({
        code: 'STORE_UNAVAILABLE',
        message: expect.stringMatching(/not a replica set.*--replSet rs0.*rs\.initiate\(\)/),
      });
    }
  });
});

describe("a MongoDB store's password", () => {
  const SECRET = 'zq7secret';
  const withUser = (url, password) => url.replace('//', `//sheaf:${password}@`);

  it.each([
    [SECRET, '', 'STORE_UNAVAILABLE', /cannot be reached/],
    ['x', `&tlsCertificateKeyFilePassword=${SECRET}`, 'STORE_UNAVAILABLE', /cannot be reached/],
    [SECRET, '&nonsense=1', 'USAGE', /option nonsense is not supported/],
    [`a@${SECRET}`, '', 'USAGE', /%40/],
    [`1/${SECRET}`, '', 'USAGE', /%2F/],
    [`%${SECRET}`, '', 'USAGE', /is not valid/],
  ])('%s%s is not in the error', async (password, option, code, message) => {
    const url = withUser(
      `mongodb://127.0.0.1:${await freePort()}/sheaf?${SOON}${option}`,
      password,
    );
    const error = await openReadStore(url).catch((error) => error);
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(error.message).not.toContain(SECRET);
  });

  it('is printed by no command, whether it is right or wrong', async () => {
    const [plain, other] = [newDatabase(), newDatabase()];
    for (const url of [plain, other]) {
      await withDatabase(url, (db) =>
        db.command({ createUser: 'sheaf', pwd: SECRET, roles: ['readWrite'] }),
      );
    }
    const store = withUser(plain, SECRET);
    const cwd = tempFolder({ 'a.xml': response(numbered(2)) });
    const run = (...args) => runSheaf([...args, '--json'], { cwd });
    const imported = await run('import', 'a.xml', '--source', 's', '--store', store);
    const [copied, refused, server] = await Promise.all([
      run('copy', store, '--store', withUser(other, SECRET)),
      run('copy', withUser(plain, `${SECRET}x`), '--store', store),
      startSheaf(['--store', store]).then((started) => started.stop()),
    ]);
    expect(JSON.parse(copied.stdout)).toMatchObject({ source: other, created: 2 });
    expect(JSON.parse(refused.stdout).error).toMatch(/refused the user name or the password/);
    expect(JSON.stringify([imported, copied, refused, server])).not.toContain(SECRET);
  });
});
