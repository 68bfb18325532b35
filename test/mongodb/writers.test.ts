import { once } from 'node:events';
import { createConnection, createServer } from 'node:net';
import { MongoError } from 'mongodb';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { currentTime } from '../../model/time.js';
import { MongoBackend } from '../../store/mongodb/backend.js';
import { connect } from '../../store/mongodb/connection.js';
import { openReadStore } from '../../store/open.js';
import { startReplicaSet } from '../support/mongod.js';
import { newDatabase, withDatabase } from '../support/mongodb.js';

async function writer(url, options = {}) {
  const backend = new MongoBackend(await connect(url, { create: true, ...options }));
  onTestFinished(() => backend.close());
  return backend;
}

async function reader(url, options?) {
  const store = await openReadStore(url, options);
  onTestFinished(() => store.close());
  return store;
}

/** A writer that renews nothing, as if its process were frozen. */
async function silentWriter(url) {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const backend = await writer(url);
  await backend.transact(async () => undefined).finally(() => vi.useRealTimers());
  return backend;
}

/** Saves waiting for claims to lapse. */
const age = (url, seconds) =>
  withDatabase(url, (db) =>
    db
      .collection('claims')
      .updateMany({}, [{ $set: { expires: { $subtract: ['$expires', seconds * 1000] } } }]),
  );

const source = (name) => ({ name, settings: {}, formerUrls: [], removed: false });
const names = async ({ tables }) => (await tables.sources()).map(({ name }) => name);

/** Begins a transaction, which stays open until `end` is called. */
async function begin(backend, options) {
  const [begun, attempts] = [{}, []];
  const gate = new Promise((resolve) => (begun.open = resolve));
  const done = backend.transact(async (tx) => {
    await tx.putSource(source('slow'));
    attempts.push(tx.now);
    await gate;
  }, options);
  await vi.waitUntil(() => attempts.length > 0, { timeout: 60_000 });
  return { attempts, end: () => (begun.open(), done) };
}

describe('writers on one MongoDB store', () => {
  it('act as if one came after another', async () => {
    const url = newDatabase();
    const writers = [await writer(url), await writer(url), await writer(url)];
    // Each writes a document of its own, so snapshots alone would let them pass each other.
    const next = async (tx) => {
      const id = String((await tx.quarantine({})).length).padStart(2, '0') + Math.random();
      await tx.putQuarantine([
        { id, sourceId: 1, faults: [{ cause: 'limit' }], status: 'open', seen: 0 },
      ]);
      return Number(id.slice(0, 2));
    };
    const counts = await Promise.all(
      Array.from({ length: 24 }, (_, at) => writers[at % 3].transact(next)),
    );
    expect(counts.sort((a, b) => a - b)).toEqual([...counts.keys()]);
  });

  it('wait their turn for any time, and may still try again afterwards', async () => {
    const url = newDatabase();
    const [first, second] = [await writer(url), await writer(url)];
    const conflict = new MongoError('write conflict');
    conflict.addErrorLabel('TransientTransactionError');
    const untilQueued = (count) =>
      withDatabase(url, (db) =>
        vi.waitUntil(async () => (await db.collection('claims').countDocuments()) === count, {
          timeout: 60_000,
        }),
      );

    // The second writer fails once before the first has its long turn, and once after it.
    let attempts = 0;
    let long;
    const waiting = second.transact(async (tx) => {
      if (++attempts === 1) {
        long = begin(first, { stamps: true });
        await untilQueued(2);
      }
      if (attempts <= 2) throw conflict;
      await tx.putSource(source(`after ${(await tx.sources())[0].name}`));
    });
    const { end } = await vi.waitUntil(() => long, { timeout: 60_000 });
    await untilQueued(2);
    const now = performance.now.bind(performance);
    const hourLater = vi.spyOn(performance, 'now').mockImplementation(() => now() + 3_600_000);
    onTestFinished(() => hourLater.mockRestore());
    expect(attempts).toBe(1);
    await Promise.all([end(), waiting]);
    expect(await names(second)).toEqual(['after slow', 'slow']);
  });

  it("stamp by the database's clock, not by their own", async () => {
    const url = newDatabase();
    const [backend, store, before] = [await writer(url), await reader(url), currentTime()];
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 86_400_000 });
    onTestFinished(() => void vi.useRealTimers());
    const times = [
      await backend.transact(async (tx) => tx.now, { stamps: true }),
      await store.responseDate(),
    ];
    vi.useRealTimers();
    expect(times.filter((time) => time < before || time > currentTime())).toEqual([]);
  });

  it('hold responseDate back while a commit is in flight', async () => {
    let now = 1000;
    const [url, options] = [newDatabase(), { clock: () => now }];
    const [backend, store] = [await writer(url, options), await reader(url, options)];
    const { end } = await begin(backend, { stamps: true });
    now += 500;
    expect(await store.responseDate()).toBe(1000);
    await end();
    expect(await store.responseDate()).toBe(1500);
  });

  it("do not hold it back for ever with a dead writer's marker", async () => {
    const url = newDatabase();
    const backend = await silentWriter(url);
    const store = await reader(url, { clock: () => currentTime() + 1000 });
    const { attempts, end } = await begin(backend, { stamps: true });
    await age(url, 60);
    expect(await store.responseDate()).toBeLessThanOrEqual(attempts[0]);
    await age(url, 80);
    expect(await store.responseDate()).toBeGreaterThan(attempts[0]);
    await end();
  });

  it('keep a source to one of them, and a peek takes nothing', async () => {
    const url = newDatabase();
    const [first, second] = [await writer(url), await writer(url)];
    expect(await second.lease(1, true)).toBeDefined();
    const lease = await first.lease(1);
    expect([await second.lease(1, true), await second.lease(1)]).toEqual([undefined, undefined]);
    expect(await second.lease(2)).toBeDefined();
    await lease.release();
    expect(await second.lease(1)).toBeDefined();
  });

  it('take over from a frozen one, which then cannot commit what it had begun', async () => {
    const url = newDatabase();
    const [frozen, heir] = [await silentWriter(url), await writer(url)];
    const lost = await frozen.lease(1);
    const { end } = await begin(frozen, { stamps: true, sourceId: 1 });
    await age(url, 10);
    expect(await heir.lease(1)).toBeDefined();
    await heir.transact((tx) => tx.putSource(source('heir')), { sourceId: 1 });
    await expect(end()).rejects.toMatchObject({ code: 'CONFLICT' });
    expect(await names(heir)).toEqual(['heir']);
    await lost.release();
    expect(await frozen.lease(1, true)).toBeUndefined();
  });

  it('try again when the connection breaks while a large request is being sent', async () => {
    const { port, pathname } = new URL(newDatabase());
    let breaks = 2;
    const proxy = createServer((near) => {
      const far = createConnection(Number(port), '127.0.0.1');
      near.on('data', (chunk) => {
        if (breaks === 0 || !chunk.includes('x'.repeat(100))) return void far.write(chunk);
        breaks--;
        near.resetAndDestroy();
      });
      far.pipe(near).on('error', () => near.destroy());
      far.on('error', () => near.destroy());
      near.on('close', () => far.destroy());
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const url = `mongodb://127.0.0.1:${proxy.address().port}${pathname}?directConnection=true`;
    const connection = await connect(url, { create: true });
    const backend = new MongoBackend(connection);
    onTestFinished(() => backend.close());
    const filler = { filler: 'x'.repeat(12_000_000) };
    await backend.transact(async (tx) => {
      await tx.putSource(source('a'));
      await connection.db.command({ ping: 1, comment: filler });
    });
    expect([breaks, await names(backend)]).toEqual([0, ['a']]);
  });

  it('commit once when an answer is lost, and say so when the server is gone', async () => {
    const flags = ['--setParameter', 'enableTestCommands=1'];
    const { origin, members, stop } = await startReplicaSet(1, { flags });
    onTestFinished(stop);
    const url = `${origin}/sheaf?serverSelectionTimeoutMS=5000`;
    const [backend, store] = [await writer(url), await reader(url)];
    const faults = [
      { failCommands: ['commitTransaction'], closeConnection: true },
      { failCommands: ['commitTransaction'], writeConcernError: { code: 91, errmsg: 'stopping' } },
      { failCommands: ['commitTransaction'], errorCode: 251 },
      { failCommands: ['findAndModify'], errorCode: 10107 },
    ];
    for (const [at, data] of faults.entries()) {
      await members[0].command({ configureFailPoint: 'failCommand', mode: { times: 3 }, data });
      await backend.transact((tx) => tx.putSource(source(`s${at}`)));
    }
    expect(await names(backend)).toEqual(['s0', 's1', 's2', 's3']);

    await stop();
    const attempts = [
      store.ping(),
      store.responseDate(),
      store.count({ deleted: 'INCLUDE' }),
      backend.transact(names),
    ];
    const codes = await Promise.all(attempts.map((attempt) => attempt.catch(({ code }) => code)));
    expect(new Set(codes)).toEqual(new Set(['STORE_UNAVAILABLE']));
  });
});
