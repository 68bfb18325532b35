import { describe, expect, it } from 'vitest';
import { newStore } from '../support/own-stores.js';
import { component, findingAid } from '../support/records.js';

const SCAN = 'https://images.example.org/scan?id=1&amp;size=2';
const CC0 = 'http://creativecommons.org/publicdomain/zero/1.0/';
const IN_COPYRIGHT = 'http://rightsstatements.org/vocab/InC/1.0/';
const dao = `<dao xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="${SCAN}"/>`;
const note = `<scopecontent><p>Also at ${SCAN}.</p></scopecontent>`;

async function everything(store) {
  const records = await store.records();
  const xml = await Promise.all(
    records.flatMap(({ id, formats }) => formats.map((prefix) => store.xml(id, prefix))),
  );
  return JSON.stringify([records, xml]);
}

describe("a component's gated medium", () => {
  it('appears in no other unit that repeats its address', async () => {
    const store = await newStore();
    const file = (linked) =>
      findingAid('f', 'Fonds', component('Before', note), component('Scanned', linked)).replace(
        '<dsc>',
        `${note}$&`,
      );
    await store.load(file(''));
    expect(await everything(store)).toContain('images.example.org');
    await store.load(file(dao));
    expect(await everything(store)).not.toContain('images.example.org');
    expect(await everything(store)).toContain('Also at [withheld]');
  });

  it('stays gated under an open default by a statement that follows the components', async () => {
    const store = await newStore();
    const file = findingAid('f', 'Fonds', component('Scanned', dao));
    await store.load(file, { settings: { defaultRights: CC0 } });
    expect(await everything(store)).toContain('images.example.org');
    await store.load(file.replace('</dsc>', `$&<userestrict><p>${IN_COPYRIGHT}</p></userestrict>`));
    expect(await everything(store)).not.toContain('images.example.org');
  });

  it('stays gated by a restriction after the components, with a licence before them', async () => {
    const store = await newStore();
    const terms = (statement) => `<userestrict><p>${statement}</p></userestrict>`;
    const file = findingAid('f', 'Fonds', component('Series', component('Scanned', dao))).replace(
      '<dsc>',
      `${terms(CC0)}$&`,
    );
    await store.load(file);
    expect(await everything(store)).toContain('images.example.org');
    await store.load(file.replace('</dsc>', `$&${terms(IN_COPYRIGHT)}`));
    expect(await everything(store)).not.toContain('images.example.org');
  });

  it('stays gated while an update moves its restriction down from the finding aid', async () => {
    const store = await newStore();
    const terms = (statement) => `<userestrict><p>${statement}</p></userestrict>`;
    const before = Array.from({ length: 600 }, (_, at) => component(`c${at}`));
    const file = (above, own) =>
      findingAid('f', 'Fonds', ...before, component('Scanned', dao + own)).replace(
        '<dsc>',
        `${terms(above)}$&`,
      );
    const shown = async () => JSON.stringify(await store.records());
    await store.load(file(IN_COPYRIGHT, ''));
    const stop = new AbortController();
    const stopped = { signal: stop.signal, onProgress: () => stop.abort() };
    const update = file(CC0, terms(IN_COPYRIGHT));
    expect(await store.load(update, stopped)).toMatchObject({ status: 'failed' });
    expect(await shown()).not.toContain('images.example.org');
    await store.load(update);
    expect(await shown()).not.toMatch(/images\.example\.org|in-doubt/);
  });

  it('stays gated by a staff-only restriction above it', async () => {
    const store = await newStore();
    const restriction = `<userestrict audience="internal"><p>${IN_COPYRIGHT}</p></userestrict>`;
    const file = findingAid(
      'f',
      'Fonds',
      component('Series', restriction, component('Scanned', dao)),
    );
    await store.load(file.replace('<dsc>', `<userestrict><p>${CC0}</p></userestrict>$&`));
    expect(await everything(store)).not.toContain('images.example.org');
  });
});
