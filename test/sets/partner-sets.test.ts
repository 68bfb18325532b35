import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openSets } from '../../sets/open-sets.js';
import { createLogger } from '../../telemetry/logger.js';
import { curatedStore } from '../curation/support.js';
import { OWN_STORES } from '../support/own-stores.js';
import { deleted, response, titled } from '../support/records.js';
import { tempFolder } from '../support/sheaf.js';

const inSets = (id, ...specs) =>
  titled(id).replace(
    '</header>',
    `${specs.map((spec) => `<setSpec>${spec}</setSpec>`).join('')}$&`,
  );

const RECORDS = [
  inSets('a', 'maps:sea', 'gifts'),
  inSets('b', 'maps'),
  inSets('c', 'Öl 1'),
  inSets('d'),
];
const KEEP = { settings: { keepSets: true } };

describe.each(OWN_STORES)("a partner's sets in $name", (kind) => {
  async function open() {
    const store = await curatedStore(kind);
    const values = () => store.reader.setValues();
    return {
      ...store,
      listed: async (sets = store.sets) =>
        sets
          .list(await values())
          .map(({ spec }) => spec)
          .filter((spec) => spec.startsWith('source:')),
      members: async (spec, sets = store.sets) =>
        (await store.records({ set: await sets.select(spec, values) }))
          .map(({ sourceIdentifier }) => sourceIdentifier)
          .sort(),
    };
  }

  it("are listed, selected with their children, and named in headers below the source's own", async () => {
    const store = await open();
    await store.load(response(RECORDS), KEEP);
    await store.load(response([inSets('x', 'maps')], { url: 'https://o.example/' }), {
      source: 'o',
    });
    expect(await store.listed()).toEqual([
      'source:o',
      'source:partner',
      'source:partner:gifts',
      'source:partner:maps',
      'source:partner:maps:sea',
      'source:partner:~C3~96l~201',
    ]);
    expect(await store.members('source:partner:maps')).toEqual(['a', 'b']);
    expect(await store.members('source:partner:maps:sea')).toEqual(['a']);
    expect(await store.members('source:partner')).toEqual(['a', 'b', 'c', 'd']);
    for (const spec of ['source:partner:map', 'source:partner:', 'source:o:maps']) {
      expect(await store.members(spec), spec).toEqual([]);
    }
    expect((await store.explain('a')).sets).toEqual([
      'source:partner',
      'source:partner:gifts',
      'source:partner:maps:sea',
    ]);

    const folder = tempFolder({ 'sources.yaml': '- { url: o, source: other, setname: Other }' });
    const sourcesPath = join(folder, 'sources.yaml');
    const sets = await openSets({ sourcesPath, logger: createLogger('silent') });
    sets.close();
    expect(await store.listed(sets)).toContain('source:partner');
    expect(await store.members('source:partner:maps', sets)).toEqual(['a', 'b']);
    expect(await store.members('source', sets)).toEqual(['a', 'b', 'c', 'x']);
  });

  it('move a datestamp when, and only when, its membership changes', async () => {
    const store = await open();
    const restamped = (records, options?) =>
      store.restampedBy(() => store.load(response(records), options));
    await store.load(response(RECORDS));
    expect(await restamped([inSets('b', 'maps', 'new')])).toEqual([]);
    expect(await restamped([inSets('d')], KEEP)).toEqual(['a', 'b', 'c']);
    expect(await restamped([inSets('a', 'gifts', 'maps:sea')])).toEqual([]);
    expect(await restamped([inSets('b'), inSets('d', 'maps')])).toEqual(['b', 'd']);
    await store.load(response([deleted('a')]));
    expect(await store.members('source:partner:maps')).toEqual(['a', 'd']);
    expect(await restamped([inSets('b')], { settings: { keepSets: false } })).toEqual([
      'a',
      'c',
      'd',
    ]);
    expect(await store.listed()).toEqual(['source:partner']);
  });
});
