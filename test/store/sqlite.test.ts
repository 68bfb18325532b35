import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { setTimeout as sleep } from 'node:timers/promises';
import { currentTime } from '../../model/time.js';
import { openReadStore } from '../../store/open.js';
import { openWriteStore } from '../../publishing/open.js';
import { SqliteBackend } from '../../store/sqlite/backend.js';
import { connect } from '../../store/sqlite/connection.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { deleted, numbered, record, response } from '../support/records.js';
import { DC_NAMESPACES } from '../support/records.js';
import { tempFolder } from '../support/sheaf.js';

const changed = (path, sql) => new Sqlite(path).exec(sql).close();

describe('a SQLite file', () => {
  it.each([
    [
      'of a newer format',
      'CREATE TABLE t (a); PRAGMA application_id = 1399350630; PRAGMA user_version = 99',
      /format version 99/,
    ],
    ["of another program's", 'CREATE TABLE t (a)', /a database, but not a Sheaf store/],
    ['that is no database', undefined, /is not a Sheaf store, or is damaged/],
  ])('%s is refused untouched', async (_name, sql, message) => {
    const path = join(tempFolder(), 'other.db');
    if (sql) changed(path, sql);
    else writeFileSync(path, 'Some notes. '.repeat(100));
    const before = readFileSync(path);
    await expect(openWriteStore(path, { create: true })).rejects.toThrow(message);
    await expect(openReadStore(path)).rejects.toThrow(message);
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  it('publishes again what an older renderer wrote, and restamps only what differs', async () => {
    const store = await newStore();
    await store.load(response(numbered(3)));
    changed(
      store.place,
      `UPDATE records SET renderer = 0; UPDATE records SET data = json_set(data, '$.digest', 'old') WHERE seq = 1`,
    );
    store.tick();
    expect(await store.writer.republishDue()).toBe(1);
    expect(await store.records({ from: currentTime() })).toMatchObject([{ title: 'Title of r0' }]);
    expect(await store.writer.republishDue()).toBe(0);
  });
});

describe('responseDate', () => {
  const pass = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);

  async function writing(work) {
    const store = await newStore();
    const backend = new SqliteBackend(connect(store.place, {}));
    await backend
      .transact((tx) => work(tx, store.reader), { stamps: true })
      .finally(() => backend.close());
    return store;
  }

  it('waits for a commit in flight', async () => {
    const { reader } = await writing(async (tx, reader) => {
      pass(5);
      expect(await reader.responseDate()).toBe(tx.now);
    });
    expect(await reader.responseDate()).toBe(currentTime());
  });

  it('is never past the datestamp of a commit that outlasts its marker', async () => {
    const attempts = [];
    await writing(async (tx, reader) => {
      pass(100);
      attempts.push((await reader.responseDate()) <= tx.now);
    });
    expect(attempts).toEqual([false, true]);
  });

  it("moves on when a dead writer's marker expires", async () => {
    const { reader, place } = await newStore();
    const since = currentTime();
    const backend = new SqliteBackend(connect(place, {}));
    await expect(
      backend.transact(() => Promise.reject(new Error('died')), { stamps: true }),
    ).rejects.toThrow('died');
    await backend.close();
    pass(29);
    expect(await reader.responseDate()).toBe(since);
    pass(1);
    expect(await reader.responseDate()).toBe(since + 30);
  });
});

describe.each(OWN_STORES)('paging $name', (kind) => {
  it('gives what a plain filter over all records gives, at any page size', async () => {
    const store = await newStore(kind);
    const start = currentTime();
    const sources = Array.from({ length: 11 }, (_, at) => `s${at}`);
    for (const [at, source] of sources.entries()) {
      const titledIn = (id) =>
        `<oai_dc:dc ${DC_NAMESPACES}><dc:title xml:lang="${['fi', 'ger', ''][(at + Number(id[1])) % 3]}">T</dc:title></oai_dc:dc>`;
      await store.load(
        response(
          numbered(4, (id) => record(id, titledIn(id))),
          { url: `urn:${source}` },
        ),
        { source },
      );
      if (at % 2) await store.load(response([deleted('r1')], { url: `urn:${source}` }), { source });
    }
    const all = await store.records();
    const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
    const time = maybe(fc.nat(17).map((minutes) => start + 60 * minutes));
    const ids = fc.subarray(all.map(({ id }) => id).sort());
    const filters = fc.record({
      deleted: fc.constantFrom('INCLUDE', 'EXCLUDE', 'ONLY'),
      from: time,
      until: time,
      source: maybe(fc.constantFrom('s1', 's2', 'none')),
      ids: maybe(ids),
      set: maybe(
        fc.oneof(
          fc.record({
            by: fc.constant('language'),
            language: maybe(fc.constantFrom('fi', 'de', 'sv')),
          }),
          fc.record({ by: fc.constant('identifiers'), ids }),
          fc.record({
            by: fc.constant('origin'),
            sources: fc.subarray(sources),
            baseUrls: fc.subarray(sources.map((name) => `urn:${name}`)),
          }),
        ),
      ),
    });
    const inSet = (each, set) =>
      ({
        language: () => each.languages.some((code) => code === (set.language ?? code)),
        identifiers: () => set.ids.includes(each.id),
        origin: () => set.sources.includes(each.source) || set.baseUrls.includes(each.baseUrl),
      })[set.by]();

    const property = fc.asyncProperty(
      filters,
      fc.integer({ min: 1, max: 9 }),
      async (filter, limit) => {
        const expected = all.filter(
          (each) =>
            (filter.deleted === 'INCLUDE' || each.deleted === (filter.deleted === 'ONLY')) &&
            each.datestamp >= (filter.from ?? 0) &&
            each.datestamp <= (filter.until ?? Infinity) &&
            each.source === (filter.source ?? each.source) &&
            (filter.ids?.includes(each.id) ?? true) &&
            (!filter.set || inSet(each, filter.set)),
        );
        const found = [];
        let after;
        do {
          const page = await store.reader.items({
            filter: { ...filter, format: 'oai_dc' },
            limit,
            after,
            renderings: true,
          });
          found.push(...page.items.map(({ id }) => id));
          after = page.next;
        } while (after && found.length < 100);
        expect(found).toEqual(expected.map(({ id }) => id));
        expect(await store.reader.count(filter)).toBe(expected.length);
      },
    );
    await fc.assert(property, { numRuns: 300 });
  });
});

it("waits for another Sheaf's transaction past the time that it gives other programs", async () => {
  const { place } = await newStore();
  const [first, second] = [connect(place, {}), connect(place, {})];
  second.database.pragma('busy_timeout = 10');
  const [slow, waiting] = [new SqliteBackend(first), new SqliteBackend(second)];
  const order = [];
  let queued;
  const work = async () => {
    queued = waiting.transact(async () => order.push('second'), { stamps: true });
    await sleep(100);
    order.push('first');
  };
  await slow.transact(work, { stamps: true });
  await queued;
  expect(order).toEqual(['first', 'second']);
  await Promise.all([slow.close(), waiting.close()]);
});
