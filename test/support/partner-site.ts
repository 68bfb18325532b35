// A folder with a store, into which tests harvest through the command line.
import { join } from 'node:path';
import { expect } from 'vitest';
import { titleOf } from '../../model/content.js';
import { OUTCOMES } from '../../model/run.js';
import { openReadStore } from '../../store/open.js';
import { openWriteStore } from '../../publishing/open.js';
import { callSheaf } from './call-sheaf.js';
import { spawnSheaf, tempFolder } from './sheaf.js';

export const QUICK = { SHEAF_HARVEST_RETRY_WAIT: '0.01' };

export const from = (partner, name = 'p') => [partner.url, '--source', name, '--prefix', 'oai_dc'];

export function newSite(files = {}) {
  const cwd = tempFolder(files);
  const path = join(cwd, 'sheaf.db');
  const spawn = (...args) => spawnSheaf(args, { cwd, env: QUICK });
  const reading = async (opening, read) => {
    const store = await opening;
    try {
      return await read(store);
    } finally {
      await store.close();
    }
  };
  const site = {
    cwd,
    path,
    spawn,
    run: (...args) => callSheaf(args, { cwd, env: QUICK }),
    /** The summary, with `exit` and all that was `said`. Its counts must add up. */
    async harvest(...args) {
      const { status, stdout, stderr } = await site.run('harvest', ...args, '--json');
      expect(stdout, stderr).toMatch(/^\{.*\}\n$/);
      const summary = JSON.parse(stdout);
      expect(OUTCOMES.reduce((sum, each) => sum + summary[each], 0)).toBe(summary.received);
      expect(status).toBe({ complete: 0, partial: 3, failed: 1 }[summary.status]);
      return { ...summary, said: stdout + stderr };
    },
    status: async () => JSON.parse((await site.run('status', '--json')).stdout).sources,
    /** All that is public, deleted headers included, by the partner's identifier. */
    records: () =>
      reading(openReadStore(path), async (store) => {
        const { entries } = await store.list({ filter: { deleted: 'INCLUDE' }, limit: 100_000 });
        const records = entries.map(
          ({ record: { id, sourceIdentifier, source, deleted, body } }) => ({
            id,
            sourceIdentifier,
            source,
            deleted,
            title: body && titleOf(body.content),
            provenance: body?.provenance,
          }),
        );
        const key = (each) => `${each.sourceIdentifier} ${each.id}`;
        return records.sort((a, b) => key(a).localeCompare(key(b), 'en', { numeric: true }));
      }),
    titles: async () => (await site.records()).flatMap(({ title }) => title ?? []),
    quarantine: () =>
      reading(openWriteStore(path, { readonly: true }), ({ tables }) => tables.quarantine({})),
  };
  return site;
}
