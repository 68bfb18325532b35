import Sqlite from 'better-sqlite3';
import { describe, expect, it, vi } from 'vitest';
import { STOPPED } from '../../model/run.js';
import { currentTime } from '../../model/time.js';
import { Declarations } from '../../app/scheduler/declarations.js';
import { Scheduler } from '../../app/scheduler/scheduler.js';
import { dueRun } from '../../app/scheduler/schedule.js';
import { openWriteStore } from '../../publishing/open.js';
import { createLogger } from '../../telemetry/logger.js';
import { numbered, startPartner } from '../support/partner.js';
import { from, newSite, QUICK } from '../support/partner-site.js';
import { MAIN, startSheaf } from '../support/sheaf.js';

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });
const serve = (site) => startSheaf([], { cwd: site.cwd, env: QUICK });
const metricsOf = async (server) => (await fetch(`${server.url}/metrics`)).text();
const countAt = async (server) =>
  (await server.graphql('{ records { totalCount } }')).data.records.totalCount;
const scheduled = (partner, schedule, name = 'p') =>
  `\n  ${name}: { url: "${partner.url}", prefix: oai_dc, ${schedule} }`;

describe('the schedule', () => {
  const NOW = 1_000_000;
  const ran = (ago, status = 'complete', error?) => ({ startedAt: NOW - ago, status, error });
  const daily = { every: 86_400, url: 'u' };
  it.each([
    ['runs a new source', daily, {}, 'incremental'],
    ['leaves a source without one', {}, {}, undefined],
    ['waits out the interval', daily, { last: ran(86_399) }, undefined],
    ['runs when it is over', daily, { last: ran(86_400) }, 'incremental'],
    [
      'runs in full when that is due',
      { ...daily, fullEvery: 500 },
      { last: ran(5), checkpoint: { fullAt: NOW - 500 } },
      'full',
    ],
    [
      'does not repeat a failure at once',
      { fullEvery: 86_400 },
      { last: ran(5, 'failed') },
      undefined,
    ],
    ['repeats a failure after an hour', daily, { last: ran(3600, 'failed') }, 'incremental'],
    ['resumes what a stop cut short', daily, { last: ran(5, 'failed', STOPPED) }, 'incremental'],
    [
      'does not spin on a run that keeps dying',
      daily,
      { last: ran(5, 'running'), triedAt: NOW - 5 },
      undefined,
    ],
    [
      'does not spin on a run that cannot begin',
      daily,
      { last: ran(90_000), triedAt: NOW - 5 },
      undefined,
    ],
    [
      'obeys Retry-After',
      daily,
      { checkpoint: { pause: { url: 'u', until: NOW + 1 } } },
      undefined,
    ],
  ])('%s', (_, settings, history, due) => expect(dueRun(settings, history, NOW)).toBe(due));
});

describe('sheaf serve', () => {
  it('makes the store, runs each source on its schedule across a restart, and reports the runs', async () => {
    const [often, seldom] = [
      await startPartner(),
      await startPartner({ records: numbered(1, 'Map') }),
    ];
    const site = newSite({
      'sheaf.yaml': `sources:${scheduled(seldom, 'every: 1d', 'q')}${scheduled(often, 'full-every: 1s')}`,
    });
    const first = await serve(site);
    await eventually(async () => {
      const metrics = await metricsOf(first);
      expect(metrics).toMatch(
        /^sheaf_runs_total\{(?=.*source="q")(?=.*status="complete").*\} 1(\.0)?$/m,
      );
      expect(metrics).toMatch(
        /^sheaf_source_last_run_records\{(?=.*source="q")(?=.*"created").*\} 1(\.0)?$/m,
      );
      expect(
        Number(/last_success_timestamp_seconds\{source="q"\} (\S+)/.exec(metrics)[1]),
      ).toBeGreaterThan(currentTime() - 120);
      expect(await countAt(first)).toBe(6);
    });
    expect((await first.stop()).status).toBe(0);
    often.records.pop();
    const second = await serve(site);
    await eventually(async () => expect(await countAt(second)).toBe(5));
    await second.stop();
    expect(seldom.requests).toHaveLength(1);
  });

  it.each(['SIGTERM', 'SIGKILL'])(
    'takes its run with it on %s, and resumes it at the next start',
    async (signal) => {
      const partner = await startPartner({
        misbehave: ({ page, count }) => page === 2 && count === 1,
      });
      const site = newSite({ 'sheaf.yaml': `sources:${scheduled(partner, 'every: 1d')}` });
      const server = await serve(site);
      await eventually(() => expect(partner.lists).toHaveLength(2));
      await server.stop(signal);
      await eventually(async () =>
        expect((await site.status())[0].runs).toMatchObject([{ error: STOPPED }]),
      );
      const next = await serve(site);
      await eventually(async () => expect(await countAt(next)).toBe(5));
      expect(partner.lists).toHaveLength(4);
    },
  );

  async function embargoed(seconds) {
    const site = newSite();
    await site.harvest(...from(await startPartner()));
    const [{ id: recordId }] = await site.records();
    const store = await openWriteStore(site.path);
    const until = currentTime() + seconds;
    await store.rule({ recordId, kind: 'embargo', until, reason: 'a test' });
    await store.close();
    return { site, until };
  }

  it('publishes a record when its embargo ends, and not before', async () => {
    const { site, until } = await embargoed(6);
    const server = await serve(site);
    await eventually(async () => expect(await countAt(server)).toBe(5));
    expect(currentTime()).toBeGreaterThanOrEqual(until);
  });

  it('serves a store that it cannot write to, and catches up once it can', async () => {
    const { site } = await embargoed(2);
    // Not by file modes, which do not bind the superuser.
    const database = new Sqlite(site.path);
    database.exec(
      "CREATE TRIGGER no_writes BEFORE INSERT ON in_flight BEGIN SELECT RAISE(ABORT, 'read-only'); END",
    );
    const server = await serve(site);
    await eventually(() => expect(server.stderr).toMatch(/stay as they were.*read-only/));
    expect(await countAt(server)).toBe(4);
    database.exec('DROP TRIGGER no_writes').close();
    await eventually(async () => expect(await countAt(server)).toBe(5));
  });
});

describe('a run on request', () => {
  it('starts for a remembered source, once at a time', async () => {
    const partner = await startPartner();
    const site = newSite();
    await site.harvest(...from(partner));
    partner.records = numbered(6);
    const store = await openWriteStore(site.path, { readonly: true });
    const logger = createLogger('silent');
    const scheduler = new Scheduler({
      store,
      location: site.path,
      declarations: new Declarations({ sources: new Map() }, { cwd: site.cwd }, logger),
      harvestCommand: [MAIN, 'harvest'],
      logger,
    });
    await expect(scheduler.harvestNow('nobody')).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect([await scheduler.harvestNow('p', true), await scheduler.harvestNow('p')]).toEqual([
      true,
      false,
    ]);
    await eventually(async () => expect(await site.titles()).toHaveLength(6));
    await scheduler.close();
    await store.close();
  });
});
