import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { from, newSite } from '../support/partner-site.js';

it('probes and harvests a provider built on libhttp-oai-perl, and then only its changes', async () => {
  const site = newSite();
  const changed = join(site.cwd, 'changed');
  const script = join(import.meta.dirname, 'perl-provider.pl');
  const provider = spawn('perl', [script, changed], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void provider.kill());
  const [line] = await Promise.race([once(provider.stdout, 'data'), once(provider, 'exit')]);
  const url = String(line).trim();
  expect(url, 'the provider needs libhttp-oai-perl and libhttp-daemon-perl').toMatch(/^http:/);

  const found = JSON.parse((await site.run('probe', url, '--json')).stdout);
  expect(found).toMatchObject({
    repositoryName: 'Map room',
    granularity: 'YYYY-MM-DD',
    size: 25,
    warnings: [],
  });
  expect(await site.harvest(...from({ url }))).toMatchObject({
    status: 'complete',
    created: 25,
    warnings: [],
  });
  expect(await site.harvest('p')).toMatchObject({ status: 'complete', received: 0, warnings: [] });
  writeFileSync(changed, '');
  expect(await site.harvest('p')).toMatchObject({ received: 2, updated: 1, deleted: 1 });
  expect((await site.titles()).slice(0, 2)).toEqual(['Revised', 'Kartta & väylä 3']);
});
