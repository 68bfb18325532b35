import { describe, expect, it } from 'vitest';
import { readItems } from '../../loaders/finding-aids.js';
import { curatedStore } from '../curation/support.js';
import { OWN_STORES } from '../support/own-stores.js';
import { component, findingAid, numbered } from '../support/records.js';

const QUERY = { filter: { deleted: 'INCLUDE', format: 'ead' }, limit: 10, renderings: true };

describe.each(OWN_STORES)('a large finding aid from $name', (kind) => {
  it('is read in steps from one state of the store, while other work goes on', async () => {
    const { load, reader, records, rule, xml } = await curatedStore(kind);
    await load(findingAid('f', 'Fonds', ...numbered(600, (id) => component(id))));
    const { id, parentId } = (await records()).find(({ title }) => title === 'r599');
    const whole = await xml(parentId, 'ead');

    const steps = [];
    async function* withTakedown(parts) {
      for await (const some of parts) {
        if (steps.push(some.length) === 1) {
          await rule(id, 'takedown');
          expect(await xml(parentId, 'ead')).not.toContain('r599');
        }
        yield some;
      }
    }
    const store = {
      snapshot: (read) =>
        reader.snapshot((snapshot) =>
          read({ ...snapshot, parts: (root) => withTakedown(snapshot.parts(root)) }),
        ),
    };
    const { items } = await readItems(store, QUERY, 'page');
    expect(steps).toEqual([500, 100]);
    expect(items[0].rendering.containers.toString()).toContain(whole);
  });
});
