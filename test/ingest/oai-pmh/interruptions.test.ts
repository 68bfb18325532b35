import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { numbered, startPartner } from '../../support/partner.js';
import { from, newSite } from '../../support/partner-site.js';

const PATIENTLY = { timeout: 60_000 };

describe('an interrupted harvest', () => {
  it('ends with the same records as an undisturbed one, wherever kill -9 strikes', async () => {
    const partner = await startPartner({ records: numbered(2000), pageSize: 100 });
    const [calm, troubled] = [newSite(), newSite()];
    for (const site of [calm, troubled]) await site.harvest(...from(partner));
    partner.records = numbered(2400, 'Revised').slice(150);
    partner.records[700].title = 'An <open tag';
    partner.records[900].deleted = true;
    await calm.harvest('p', '--full');

    for (const [pages, delay] of fc.sample(
      fc.tuple(fc.integer({ min: 1, max: 4 }), fc.nat(60)),
      5,
    )) {
      const run = troubled.spawn('harvest', 'p', '--full');
      let left = pages;
      partner.misbehave = () => {
        if (--left === 0) setTimeout(() => run.stop('SIGKILL'), delay);
        return left < -1;
      };
      await run.ended;
    }
    partner.misbehave = undefined;
    expect((await troubled.status())[0].runs[0].status).toBe('died');
    expect((await troubled.harvest('p', '--full')).received).toBeLessThan(partner.records.length);
    expect(await troubled.records()).toEqual(await calm.records());
    expect(await troubled.quarantine()).toMatchObject([{ identifier: 'oai:p:851' }]);
  });

  it('keeps other runs and changes out while it lasts, and stops at a checkpoint on Ctrl-C', async () => {
    const partner = await startPartner({
      misbehave: ({ page, count }) => page === 2 && count === 1,
    });
    const site = newSite();
    const run = site.spawn('harvest', ...from(partner), '--json');
    await vi.waitFor(() => expect(partner.lists).toHaveLength(2), PATIENTLY);
    expect((await site.harvest('p')).error).toMatch(/another run/);
    expect((await site.run('source', 'remove', 'p')).stderr).toMatch(/another run/);
    expect((await site.status())[0].runs).toMatchObject([{ status: 'running' }]);

    const { status, stdout } = await run.stop('SIGINT');
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      created: 2,
      error: expect.stringContaining('checkpoint'),
    });
    expect((await site.run('status')).stdout).toContain('goes on after 2 records');
    expect(await site.harvest(...from(partner))).toMatchObject({
      status: 'complete',
      received: 3,
      created: 3,
    });
  });
});
