import { describe, expect, it } from 'vitest';
import { OWN_STORES } from '../support/own-stores.js';
import { component, findingAid } from '../support/records.js';
import { CC_BY, curatedStore, imageOf, IN_COPYRIGHT, unit } from './support.js';

const numbered = (title) => component(title).replace('<did>', '<did><unitid>A/7</unitid>');
const scanned = (title) => unit('x', CC_BY, { title }).replace(' id="x"', '');
const series = (title, ...files) => findingAid('f', 'Fonds', component(title, ...files));
const [DIARY, MAPS] = [component('Diary'), component('Maps')];

async function ruled(kind, xml, ruling = 'takedown', more = {}) {
  const store = await curatedStore(kind);
  await store.load(xml);
  const { id } = (await store.records()).find(({ title }) => title === 'Diary');
  await store.rule(id, ruling, more);
  return store;
}

describe.each(OWN_STORES)('a ruling on a component with no id in $name', (kind) => {
  it.each([
    ['its series is renamed', [DIARY, MAPS], series('Papers', DIARY, MAPS), ['Maps', 'Papers']],
    ['it is renamed', [DIARY, MAPS], series('S', component('Journal'), MAPS), ['Maps', 'S']],
    [
      'it is renamed and moved, and keeps its unitid',
      [numbered('Diary'), MAPS],
      series('S', MAPS, numbered('Journal')),
      ['Maps', 'S'],
    ],
    [
      'only its scan stays the same',
      [scanned('Diary'), MAPS],
      series('Papers', MAPS, scanned('Journal')),
      ['Maps', 'Papers'],
    ],
    ['a new sibling takes its place', [DIARY], series('S', MAPS, DIARY), ['Maps', 'S']],
    [
      'it goes, and another is added',
      [DIARY, MAPS],
      series('S', MAPS, component('Z')),
      ['Maps', 'S', 'Z'],
    ],
  ])('hides it alone when %s', async (_name, files, edited, shown) => {
    const store = await ruled(kind, series('S', ...files));
    await store.load(edited);
    expect(await store.titles()).toEqual(['Fonds', ...shown]);
    const { id } = (await store.records()).find(({ title }) => title === 'Fonds');
    expect(await store.xml(id, 'ead')).not.toMatch(/Diary|Journal/);
    expect(await store.rulings({ inForce: true })).toHaveLength(1);
  });

  it('follows it back and forth, and ends for good when lifted', async () => {
    const store = await ruled(kind, series('S', DIARY), 'takedown', { reason: 'Private' });
    for (const title of ['Papers', 'S', 'Letters']) {
      await store.load(series(title, DIARY));
      expect(await store.titles()).toEqual(['Fonds', title]);
    }
    const [ruling] = await store.rulings({ inForce: true });
    expect(ruling.reason).toBe('Private');
    await store.lift(ruling.identifier);
    await store.load(series('S', DIARY));
    expect(await store.titles()).toEqual(['Diary', 'Fonds', 'S']);
  });

  it.each([
    ['media-takedown', {}],
    ['rights', { statement: IN_COPYRIGHT }],
  ])('keeps its scan gated by %s', async (ruling, more) => {
    const store = await ruled(kind, series('S', scanned('Diary')), ruling, more);
    await store.load(series('Papers', scanned('Diary')));
    expect(await store.titles()).toContain('Diary');
    expect(JSON.stringify(await store.records())).not.toContain(imageOf('x'));
  });

  it('leaves alone what later fills the place of one that was dropped', async () => {
    const store = await ruled(kind, series('S', DIARY));
    await store.load(series('S'));
    await store.load(series('S', MAPS));
    expect(await store.titles()).toEqual(['Fonds', 'Maps', 'S']);
  });

  it('opens no successor', async () => {
    const store = await ruled(kind, series('S', DIARY), 'rights', { statement: CC_BY });
    await store.load(series('Papers', DIARY));
    expect(Object.values(await store.tiers())).not.toContain('OPEN ruling');
  });
});
