import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { PORTAL_WRITERS } from '../../formats/portals/index.js';
import { copy } from '../../ingest/copy/copy.js';
import { metadataOf } from '../../model/record.js';
import { formatsOffered } from '../../loaders/catalogue.js';
import { currentTime } from '../../model/time.js';
import { openDocStore } from '../../store/docstore/store.js';
import { openReadStore } from '../../store/open.js';
import type { ReadStore } from '../../store/read-store.js';
import { ALPHA, BETA, GAMMA, HUB, idOf, nameOf } from '../docstore/names.js';
import { asJsonLines, generateStudies, readStudies, startDocStore } from '../support/docstore.js';
import { HAS_MONGODB, newDatabase } from '../support/mongodb.js';
import { tempFolder } from '../support/sheaf.js';
import { expanded } from '../support/items.js';

const sourceNameOf = (url) => ({ [ALPHA]: 'Alpha', [BETA]: 'Beta', [HUB]: 'Hub' })[url];
const cleanUps = [];
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

async function copyOf(studies, store): Promise<ReadStore> {
  const from = join(tempFolder({ dump: asJsonLines(studies) }), 'dump');
  expect(await copy({ from, store, sourceNameOf })).toMatchObject({ status: 'complete' });
  return openReadStore(store);
}

/** Each kind of store, as a function from DocStore documents to a store that holds them. */
const STORES: Record<string, (studies) => Promise<ReadStore>> = {
  sqlite: (studies) => copyOf(studies, join(tempFolder(), 'sheaf.db')),
  ...(HAS_MONGODB && { mongodb: (studies) => copyOf(studies, newDatabase()) }),
  async docstore(studies) {
    const standIn = await startDocStore({ studies });
    cleanUps.push(() => standIn.stop());
    return openDocStore({ url: standIn.url, sourceNameOf });
  },
};

async function open(kind, studies) {
  const store = await STORES[kind](studies);
  cleanUps.unshift(() => store.close());
  return store;
}

const time = (text) => Date.parse(text) / 1000;
const ids = (names) => names.split(' ').map(idOf).sort();
const names = (records) =>
  records
    .map(({ id }) => nameOf(id))
    .sort()
    .join(' ');
const byId = (a, b) => a.id.localeCompare(b.id);

async function allRecords(store, filter, limit) {
  const records = [];
  for (let after, hasMore = true; hasMore;) {
    const page = await store.list({ filter, limit, after });
    if (page.hasMore) expect(page.entries).toHaveLength(limit);
    if (after !== undefined) expect(page.entries).not.toHaveLength(0);
    records.push(...page.entries.map(({ record }) => record));
    [after, hasMore] = [page.entries.at(-1)?.key, page.hasMore];
  }
  return records;
}

async function allItems(store, filter, limit, renderings = false) {
  const items = [];
  let after;
  do {
    const page = await store.items({
      filter: { format: 'oai_dc', ...filter },
      limit,
      after,
      renderings,
    });
    if (page.next !== undefined) expect(page.items).toHaveLength(limit);
    if (after !== undefined) expect(page.items).not.toHaveLength(0);
    items.push(...expanded(page.items));
    after = page.next;
  } while (after !== undefined);
  return items;
}

const EVERY = 'S01 S02 S03 S04 S05 S06 S07 S08 S09 S10 S11 S12';
const OPENAIRE = 'S01 S02 S03 S04 S06 S07 S08 S09 S11';
const TIE = time('2024-03-15T10:30:00Z');

const SELECTIONS = [
  [{}, EVERY],
  [{ deleted: 'EXCLUDE' }, 'S01 S02 S04 S05 S06 S07 S08 S09 S11 S12'],
  [{ deleted: 'ONLY' }, 'S03 S10'],
  [{ deleted: 'ONLY', until: time('2024-04-02T03:00:00Z') }, 'S03'],
  [{ deleted: 'EXCLUDE', from: TIE + 1 }, 'S06 S12'],
  [{ from: TIE, until: TIE }, 'S05 S07 S08 S09'],
  [{ from: TIE + 1 }, 'S03 S06 S10 S12'],
  [{ until: TIE - 1 }, 'S01 S02 S04 S11'],
  [{ from: TIE + 1, until: TIE }, ''],
  [{ from: time('0001-01-01T00:00:00Z'), until: time('9999-12-31T23:59:59Z') }, EVERY],
  [{ until: -1 }, ''],
  [{ format: 'oai_ddi25' }, EVERY],
  [{ format: 'oai_datacite' }, OPENAIRE],
  [{ format: 'lido' }, ''],
  [{ set: { by: 'openaire' } }, OPENAIRE],
  [{ set: { by: 'language' } }, 'S01 S02 S03 S04 S05 S06 S07 S08 S09 S10 S11'],
  [{ set: { by: 'language', language: 'fi' } }, 'S01 S07 S11'],
  [{ set: { by: 'language', language: 'it' } }, ''],
  [{ set: { by: 'language', language: 'sv' }, format: 'oai_datacite' }, 'S07'],
  [{ set: { by: 'origin', baseUrls: [BETA], sources: [] } }, 'S05 S06 S07 S10'],
  [
    { set: { by: 'origin', baseUrls: [HUB], sources: ['Hub', 'Alpha'] } },
    'S01 S02 S03 S04 S11 S12',
  ],
  [{ set: { by: 'origin', baseUrls: ['https://delta.example.org/oai'], sources: [] } }, ''],
  [{ set: { by: 'origin', baseUrls: [], sources: [] } }, ''],
  [
    { set: { by: 'identifiers', ids: ids('S01 S03 S05 0 1 2 3 4 5 6 7 8 9 a b f g') } },
    'S01 S03 S05',
  ],
  [{ set: { by: 'identifiers', ids: [] } }, ''],
  [{ set: { by: 'identifiers', ids: ids('S01 S03') }, ids: ids('S03 S04') }, 'S03'],
  [{ ids: [idOf('S07'), idOf('S02'), idOf('S07'), 'unknown'] }, 'S02 S07'],
  [{ ids: [] }, ''],
  [{ source: 'Alpha' }, 'S01 S02 S03 S11'],
  [{ source: 'gamma.example.org/oai' }, 'S08 S09'],
  [{ source: 'alpha.example.org/v0/oai' }, ''],
  [{ source: 'Hub', set: { by: 'origin', baseUrls: [BETA], sources: [] } }, ''],
] as const;

describe.each(Object.keys(STORES))('the read contract, on %s', (kind) => {
  let store: ReadStore;
  beforeAll(async () => void (store = await open(kind, readStudies())));

  it.each(SELECTIONS)('lists and counts %j', async (conditions, expected) => {
    const filter = { deleted: 'INCLUDE', ...conditions };
    for (const limit of [1, 3, 100]) {
      expect(names(await allRecords(store, filter, limit))).toBe(expected);
      expect(names(await allItems(store, filter, limit))).toBe(expected);
    }
    expect(await store.count(filter)).toBe(expected.split(' ').filter(Boolean).length);
  });

  it('goes on from the key of any entry', async () => {
    const filter = { deleted: 'INCLUDE' } as const;
    const { entries } = await store.list({ filter, limit: 12 });
    const rest = await store.forRequest('r').list({ filter, limit: 12, after: entries[4].key });
    expect(rest.entries.map(({ key }) => key)).toEqual(entries.slice(5).map(({ key }) => key));
  });

  it.each(['', 'nonsense', '{"$gt":""}'])('refuses the cursor %j', async (after) => {
    const query = { filter: { deleted: 'INCLUDE', format: 'oai_dc' }, limit: 5, after } as const;
    await expect(store.list(query)).rejects.toMatchObject({ code: 'BAD_CURSOR' });
    await expect(store.items({ ...query, renderings: false })).rejects.toMatchObject({
      code: 'BAD_CURSOR',
    });
  });

  it('finds records by identifier, and gives a deleted one no body', async () => {
    expect(await store.records([])).toEqual([]);
    const [deleted, live, ...others] = (await store.records(ids('S03 S04 unknown'))).sort(byId);
    expect(others).toEqual([]);
    expect(deleted).toMatchObject({ deleted: true, datestamp: time('2024-04-02T03:00:00Z') });
    expect([deleted.body, deleted.languages, deleted.openaire]).toEqual([undefined, ['en'], true]);
    expect(live).toMatchObject({
      source: 'Hub',
      baseUrl: HUB,
      sourceIdentifier: 'oai:hub.example.org:77',
    });
    const forPortals = store.kind === 'docstore' ? [] : ['datacite'];
    expect(live.formats).toEqual(['oai_dc', 'oai_ddi25', 'oai_datacite', ...forPortals]);
    expect(live.body.provenance).toHaveLength(3);
  });

  it('renders live items, and only when asked', async () => {
    const filter = { deleted: 'INCLUDE', ids: ids('S01 S03') };
    const [deleted, live] = (await allItems(store, filter, 5, true)).sort(byId);
    expect(deleted.rendering).toBeUndefined();
    const metadata = metadataOf(live.rendering).toString();
    expect(metadata).toContain('>Työmatkat ja hyvinvointi 2022<');
    const [before, after] = live.rendering.containers.toString().split(metadata);
    expect(before).toBe('<metadata>');
    expect(after).toMatch(/^<\/metadata><about><provenance .*<\/provenance><\/about>$/);
    expect(after).toContain(`<baseURL>${ALPHA}</baseURL>`);
    expect((await allItems(store, filter, 5)).map((item) => item.rendering)).toEqual([
      undefined,
      undefined,
    ]);
  });

  it('describes itself', async () => {
    await store.ping();
    expect(store.kind).toBe(kind);
    expect(await store.earliestDatestamp()).toBe(time('2022-06-30T23:59:59Z'));
    expect(await store.responseDate()).toBeLessThanOrEqual(currentTime());
    expect(formatsOffered(await store.prefixes()).map(({ prefix }) => prefix)).toEqual([
      'oai_dc',
      'oai_ddi25',
      'oai_datacite',
      ...(kind === 'docstore' ? [] : ['oai_openaire', 'datacite']),
    ]);
    expect(await store.children([{ parentId: idOf('S01'), limit: 5 }])).toEqual([
      { entries: [], hasMore: false, total: 0 },
    ]);
  });

  it('gives set values from direct use, deleted records included', async () => {
    const { languages, baseUrls } = await store.setValues();
    expect(languages.toSorted().join(' ')).toBe('de el en fi fr sv');
    expect(baseUrls.toSorted()).toEqual([ALPHA, BETA, GAMMA, HUB]);
  });

  it('names sources and counts their live records', async () => {
    const gamma = 'gamma.example.org/oai';
    expect(
      Object.fromEntries((await store.sources()).map(({ name, baseUrl }) => [name, baseUrl])),
    ).toEqual({ Alpha: ALPHA, Beta: BETA, Hub: HUB, [gamma]: GAMMA });
    expect(Object.fromEntries(await store.sourceCounts())).toEqual({
      Alpha: 3,
      Beta: 3,
      Hub: 2,
      [gamma]: 2,
    });
  });

  it('totals by publisher', async () => {
    const { publishers, ...all } = await store.totals();
    expect(all).toEqual({ total: 12, withoutDeleted: 10 });
    expect(
      publishers.map((each) => [each.baseUrl, each.total, each.withoutDeleted]).sort(),
    ).toEqual([
      [ALPHA, 3, 2],
      [BETA, 4, 3],
      [GAMMA, 2, 2],
      [HUB, 2, 2],
    ]);
  });

  it('selects a deleted record by the datestamp that it shows', async () => {
    const studies = readStudies();
    studies[2]._metadata.updated = studies[2]._metadata.created;
    studies[9]._metadata.deleted = null;
    const odd = await open(kind, studies);
    const filter = { deleted: 'INCLUDE', ids: ids('S03 S10') };
    expect(names(await allItems(odd, { ...filter, from: time('2024-04-01') }, 1))).toBe('S03 S10');
    expect(names(await allItems(odd, { ...filter, until: time('2024-04-01') }, 1))).toBe('');
  });

  it('gives each record once, for any page size and range of dates', async () => {
    const studies = generateStudies(120);
    const many = await open(kind, studies);
    const minute = fc.option(
      fc.integer({ min: -1, max: 16 }).map((n) => time('2024-01-01') + 60 * n),
      { nil: undefined },
    );
    await fc.assert(
      fc.asyncProperty(
        minute,
        minute,
        fc.integer({ min: 5, max: 130 }),
        async (from, until, limit) => {
          const expected = studies
            .filter(
              ({ _metadata: { updated } }) => !(time(updated) < from || time(updated) > until),
            )
            .map((study) => study._aggregator_identifier);
          const items = await allItems(many, { deleted: 'INCLUDE', from, until }, limit);
          expect(items.map(({ id }) => id).sort()).toEqual(expected.sort());
        },
      ),
      { numRuns: 25 },
    );
  });
});

describe.each(Object.keys(STORES).filter((kind) => kind !== 'docstore'))('a copy in %s', (kind) => {
  const studies = readStudies();
  studies[0].data_access = [
    { data_access: 'https://creativecommons.org/licenses/by/4.0/', language: 'en' },
  ];
  studies[1].study_titles = ['en-GB', 'ENG', 'not a code', null].map((language) => ({
    study_title: 'T',
    language,
  }));
  studies[4].study_titles = [{ study_title: 'T', language: 'sv se' }];
  studies[5].abstracts = 'the wrong shape';
  studies[6]._provenance[0].base_url = `${BETA}\n`;
  studies[8]._provenance = studies[7]._provenance;
  const filter = { deleted: 'INCLUDE' };
  let stores;
  beforeAll(
    async () => void (stores = [await open(kind, studies), await open('docstore', studies)]),
  );
  const fromBoth = (read) =>
    Promise.all(stores.map(async (store) => (await read(store)).sort(byId)));

  it('has the records of the DocStore', async () => {
    const [copied, original] = await fromBoth((store) => allRecords(store, filter, 5));
    const plain = (records) => records.map((record) => JSON.parse(JSON.stringify(record)));
    expect(original).toHaveLength(12);
    // Only our own stores offer the portals' formats.
    const portals = PORTAL_WRITERS.map(({ prefix }) => prefix);
    const released = copied.map((record) => ({
      ...record,
      formats: record.formats.filter((prefix) => !portals.includes(prefix)),
    }));
    expect(plain(released)).toEqual(plain(original));
  });

  it.each(['oai_dc', 'oai_ddi25', 'oai_datacite'])('has its %s, byte for byte', async (format) => {
    const [copied, original] = await fromBoth((store) =>
      allItems(store, { ...filter, format }, 5, true),
    );
    expect(original.length).toBeGreaterThan(8);
    expect(copied).toEqual(original);
  });

  it('has its language sets', async () => {
    const inAny = { ...filter, set: { by: 'language' } };
    for (const store of stores) {
      expect(names(await allItems(store, inAny, 2))).toBe(
        'S01 S02 S03 S04 S06 S07 S08 S09 S10 S11',
      );
      expect(await store.count(inAny)).toBe(10);
      expect((await store.setValues()).languages.toSorted().join(' ')).toBe(
        'ENG de el en en-GB fi fr sv',
      );
    }
  });
});

it('pages on in SQLite past an identifier that does not survive UTF-8', async () => {
  const studies = generateStudies(3);
  studies[1]._aggregator_identifier = 'a\ud800b';
  const store = await open('sqlite', studies);
  const filter = { deleted: 'INCLUDE', format: 'oai_dc' };
  const listed = [];
  let after;
  do {
    const page = await store.items({ filter, limit: 1, after, renderings: true });
    listed.push(...page.items.map(({ id }) => id));
    after = page.next;
  } while (after && listed.length < 10);
  expect(listed).toHaveLength(3);
  expect(new Set(listed).size).toBe(3);
});
