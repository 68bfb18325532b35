import { expect, it } from 'vitest';
import { callSheaf } from '../support/call-sheaf.js';
import { OWN_STORES } from '../support/own-stores.js';
import { numbered, refuse, startPartner } from '../support/partner.js';

it.each(OWN_STORES)(
  'shows and undoes a stopped and continued harvest as one, in $name',
  async (kind) => {
    const partner = await startPartner({ records: numbered(6) });
    const store = await kind.location();
    const run = (...args) => callSheaf([...args, '--store', store]);
    const json = async (...args) => JSON.parse((await run(...args, '--json')).stdout);
    const harvest = () =>
      json('harvest', partner.url, '--source', 'p', '--prefix', 'oai_dc', '--full');
    await harvest();
    for (const record of partner.records) record.title = 'Untitled';
    for (const failing of [2, 3]) {
      partner.misbehave = ({ page, response }) => page === failing && refuse(response, 403);
      expect(await harvest()).toMatchObject({ status: 'failed', updated: 2 });
    }
    partner.misbehave = undefined;
    expect((await harvest()).warnings.join()).toContain('6 titles were replaced by one value');
    expect(await json('diff', 'p', '--run', '2')).toMatchObject({
      run: 4,
      updated: 6,
      fields: { titles: 6 },
      kept: [4, 1],
    });
    expect(await json('undo', 'p')).toMatchObject({ restored: 6, alreadyUndone: false });
    expect((await run('export')).stdout.match(/Record \d/g)).toEqual(
      expect.arrayContaining(numbered(6).map(({ title }) => title)),
    );
    expect(await json('undo', 'p')).toMatchObject({ run: 4, alreadyUndone: true });
  },
);
