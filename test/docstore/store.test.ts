import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { STUDY_FIELD_NAMES } from '../../model/study.js';
import { currentTime } from '../../model/time.js';
import { documentKey } from '../../formats/docstore/document.js';
import { openDocStore } from '../../store/docstore/store.js';
import { generateStudies, readStudies, startDocStore } from '../support/docstore.js';
import { ALPHA, idOf } from './names.js';

async function open(studies?, options = {}) {
  const standIn = await startDocStore({ studies });
  const store = openDocStore({ url: standIn.url, ...options });
  onTestFinished(async () => {
    await store.close();
    await standIn.stop();
  });
  return { standIn, store };
}

const ALL = { deleted: 'INCLUDE', format: 'oai_dc' } as const;
const idsOf = (studies) => studies.map((study) => study._aggregator_identifier).sort();

/** Each page's identifiers, and the requests that it cost. */
async function harvest({ standIn, store }, filter, limit) {
  const pages = [];
  let after;
  do {
    const { items, next } = await store.items({ filter, limit, after, renderings: false });
    pages.push({ ids: items.map(({ id }) => id), requests: standIn.requests.splice(0) });
    after = next;
  } while (after !== undefined);
  return pages;
}

describe('what the DocStore is asked', () => {
  const studies = generateStudies(200);
  const ids = idsOf(studies);
  const unknown = Array.from({ length: 300 }, (_, n) => `7${n}-unknown`);
  const from = Date.UTC(2024, 0, 1, 0, 5) / 1000;

  it.each([
    ['everything', {}],
    ['everything until now', { until: currentTime() }],
    ['everything until long ago', { until: from + 600 }],
    ['a range of dates', { from, until: from + 600 }],
    ['a language', { set: { by: 'language', language: 'fi' } }],
    [
      'a source',
      { set: { by: 'origin', baseUrls: ['https://beta.example.org/oai'], sources: [] } },
    ],
    ['identifiers, many unknown', { set: { by: 'identifiers', ids: [...ids, ...unknown].sort() } }],
    ['identifiers by date', { set: { by: 'identifiers', ids }, from: from + 900 }],
  ])('takes two requests at most for a page or a count of %s', async (_, filter) => {
    const docStore = await open(studies);
    const pages = await harvest(docStore, { ...ALL, ...filter }, 15);
    expect(pages.length).toBeGreaterThan(2);
    for (const page of pages) expect(page.requests.length).toBeLessThanOrEqual(2);
    for (const page of pages.slice(0, -1)) expect(page.ids).toHaveLength(15);
    expect(pages.flatMap((page) => page.requests).filter(({ body }) => 'skip' in body)).toEqual([]);
    const count = await docStore.store.count({ ...ALL, ...filter });
    expect(count).toBe(pages.flatMap((page) => page.ids).length);
    expect(docStore.standIn.requests.length).toBeLessThanOrEqual(2);
  });

  it('fills a page with two requests, however many studies changed after the harvest began', async () => {
    const docStore = await open(studies);
    for (const id of ids.filter((_, n) => n % 5)) docStore.standIn.studies.update(id);
    const pages = await harvest(docStore, { ...ALL, until: currentTime() - 600 }, 10);
    expect(pages.flatMap((page) => page.ids)).toEqual(ids.filter((_, n) => n % 5 === 0));
    expect(pages.map((page) => page.requests.length)).toEqual([2, 2, 2, 2]);
  });

  it('sends only the next slice of a long list of identifiers', async () => {
    const pages = await harvest(
      await open(studies),
      { ...ALL, set: { by: 'identifiers', ids } },
      10,
    );
    const sent = pages.flatMap((page) => page.requests).map(({ body }) => body._filter);
    expect(Math.max(...sent.map((filter) => filter._aggregator_identifier.$in.length))).toBe(22);
  });

  it('looks up many identifiers in one request', async () => {
    const { store, standIn } = await open(studies);
    expect(await store.records([...ids.slice(0, 50), 'unknown'])).toHaveLength(50);
    expect(standIn.requests).toHaveLength(1);
  });

  it('asks only for the fields of a header when no metadata is wanted', async () => {
    const [page] = await harvest(await open(), ALL, 5);
    expect(page.requests[0].body.fields.sort().join(' ')).toBe(
      '_aggregator_identifier _metadata _provenance identifiers study_titles',
    );
  });

  it('leaves out no field that a writer reads, even as a last resort', async () => {
    const [full] = readStudies();
    const keys = STUDY_FIELD_NAMES.map(documentKey);
    const { _metadata, _provenance, identifiers } = full;
    const licence = 'https://creativecommons.org/licenses/by/4.0/';
    const licensed = (key) =>
      JSON.parse(JSON.stringify(full[key]).replace(/"[^"]*(Access|\.)"(?=,)/g, `"${licence}"`));
    const variants = keys.flatMap((key) => [{ [key]: full[key] }, { [key]: licensed(key) }]);
    const { store } = await open([
      full,
      ...variants.map((fields, n) => ({
        _aggregator_identifier: `v${n}`,
        _metadata,
        _provenance,
        identifiers,
        ...fields,
      })),
    ]);
    const { entries } = await store.list({ filter: ALL, limit: 100 });
    const formats = await store.prefixes();
    expect(formats).toEqual(['oai_dc', 'oai_ddi25', 'oai_datacite']);
    for (const format of formats) {
      const { items } = await store.items({
        filter: { ...ALL, format },
        limit: 100,
        renderings: true,
      });
      expect(items.map(({ rendering }) => rendering.containers.toString())).toEqual(
        entries.map(({ record }) => record.render(format).containers.toString()),
      );
    }
  });

  it('asks once for set values and totals that are wanted again soon', async () => {
    const { store, standIn } = await open(undefined, { cacheSeconds: 600 });
    const ask = () => Promise.all([store.setValues(), store.forRequest('other').totals()]);
    const [first] = await Promise.all([ask(), ask()]);
    const sent = standIn.requests.map(({ type, body }) => JSON.stringify([type, body]));
    expect(sent.filter((each) => each.includes('study_titles.language'))).toHaveLength(1);
    expect(await ask()).toEqual(first);
    expect(standIn.requests).toHaveLength(sent.length);
  });

  it('finds a source whose every document is older than _direct_base_url', async () => {
    const [old, relayed] = [readStudies()[10], readStudies()[3]];
    const { store } = await open([old, relayed], { cacheSeconds: 0 });
    expect((await store.setValues()).baseUrls).toEqual([ALPHA, 'https://hub.example.org/oai']);
  });

  it('keeps to its number of connections, and uses them again', async () => {
    const { store, standIn } = await open(undefined, { maxClients: 2 });
    standIn.fault = { delay: 20 };
    await Promise.all(Array.from({ length: 10 }, () => store.records([idOf('S01')])));
    expect(standIn.mostAtOnce).toBe(2);
    expect(new Set(standIn.requests.map((request) => request.remotePort)).size).toBe(2);
  });
});

describe('malformed documents', () => {
  it('never end a list early, repeat a study or give an empty page', async () => {
    const spoil = {
      sound: (study) => study,
      dateless: (study) => ({ ...study, _metadata: null }),
      keyless: (study) => ({ ...study, _aggregator_identifier: undefined }),
      numbered: (study) => ({ ...study, _aggregator_identifier: 7 }),
      boxed: (study) => ({ ...study, _aggregator_identifier: { id: 7 } }),
    };
    const kinds = fc.array(fc.constantFrom(...Object.keys(spoil)), { maxLength: 30, size: 'max' });
    await fc.assert(
      fc.asyncProperty(kinds, fc.integer({ min: 1, max: 4 }), async (all, limit) => {
        const studies = generateStudies(all.length).map((study, n) => spoil[all[n]](study));
        const sound = idsOf(studies.filter((_, n) => all[n] === 'sound'));
        const pages = await harvest(await open(studies), ALL, limit);
        expect(pages.flatMap((page) => page.ids)).toEqual(sound);
        expect(pages).toHaveLength(Math.max(1, Math.ceil(sound.length / limit)));
      }),
      { numRuns: 30 },
    );
  });

  it('are passed over when they are not even JSON', async () => {
    const { store, standIn } = await open();
    const sound = JSON.stringify(readStudies()[0]);
    standIn.fault = { body: `{"_aggregator_identifier": "0", "n": NaN}${sound}` };
    const { entries } = await store.list({ filter: ALL, limit: 5 });
    expect(entries.map(({ record }) => record.id)).toEqual([idOf('S01')]);
  });
});

describe('a DocStore that fails', () => {
  const page = (store) => store.items({ filter: ALL, limit: 5, renderings: true });

  it.each([
    [{ status: 500 }, 'HTTP 500', 3],
    [{ status: 404 }, 'HTTP 404', 1],
    [{ status: 302 }, 'HTTP 302', 1],
    [{ status: 204 }, 'HTTP 204', 1],
    ['break', 'the connection failed', 3],
    ['cut', 'cut off', 3],
    ['stall', 'did not answer in time', 1],
    [{ body: '<html>Sign in</html>' }, 'something other than studies', 3],
    [{ body: '{"code": 500, "message": "HTTP 500"}' }, 'something other than studies', 3],
    [{ body: '{"_aggregator_identifier":"b"}{"_aggregator_identifier":"a"}' }, 'did not sort', 1],
  ])('is unavailable after %j', async (fault, cause, attempts) => {
    const { store, standIn } = await open(undefined, {
      requestTimeout: fault === 'stall' ? 1 : 60,
    });
    standIn.fault = fault;
    await expect(page(store)).rejects.toMatchObject({
      code: 'STORE_UNAVAILABLE',
      message: expect.stringContaining(cause),
    });
    expect(standIn.requests.length).toBeLessThanOrEqual(attempts);
  });

  it('is not asked for ever when its replies lead nowhere', async () => {
    const { store, standIn } = await open();
    standIn.fault = ({ body }) => ({ body: '{"_id": 1}'.repeat(body.limit) });
    await expect(page(store)).rejects.toThrow('only documents with no _aggregator_identifier');
  });

  it('is asked again when one reply breaks', async () => {
    const { store, standIn } = await open();
    standIn.fault = () => (standIn.requests.length === 1 ? 'break' : undefined);
    expect((await page(store)).items).toHaveLength(5);
  });

  it('does not end a harvest by ending a reply neatly between two documents', async () => {
    const docStore = await open();
    docStore.standIn.fault = () =>
      docStore.standIn.requests.length === 1 ? 'cut between documents' : undefined;
    const pages = await harvest(docStore, { ...ALL, until: currentTime() }, 5);
    expect(pages.flatMap(({ ids }) => ids)).toEqual(idsOf(readStudies()));
  });

  it.each(['', '{}', '[]', ' \n'])('has no documents when it answers %j', async (body) => {
    const { store, standIn } = await open();
    standIn.fault = { body };
    expect(await page(store)).toEqual({ items: [], next: undefined });
    await expect(store.count(ALL)).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
  });

  it('leaves no failure in the caches', async () => {
    const { store, standIn } = await open(undefined, { cacheSeconds: 600 });
    standIn.fault = { status: 400 };
    await expect(store.totals()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
    standIn.fault = undefined;
    expect((await store.totals()).total).toBe(12);
  });
});

describe('responseDate in front of a DocStore', () => {
  it.each([0, -3600, 3600])(
    'is before both clocks when the DocStore is %i s ahead',
    async (offset) => {
      const { store, standIn } = await open();
      standIn.clockOffset = offset;
      await store.count(ALL);
      const behind = currentTime() + Math.min(offset, 0) - (await store.responseDate());
      expect(behind).toBeGreaterThan(-60);
      expect(behind).toBeLessThan(60);
      if (offset >= 0) expect(behind).toBeGreaterThanOrEqual(2);
    },
  );
});
