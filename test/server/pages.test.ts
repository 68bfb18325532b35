import { describe, expect, it } from 'vitest';
import { SITEMAP_RANGE } from '../../server/pages/sitemaps.js';
import {
  artefact,
  CC_BY,
  curatedStore,
  dataset,
  imageOf,
  IN_COPYRIGHT,
} from '../curation/support.js';
import { serve } from '../graphql/support.js';
import { OWN_STORES } from '../support/own-stores.js';
import {
  component,
  dc,
  deleted,
  findingAid,
  record,
  response,
  titled,
} from '../support/records.js';

const ROOT = 'https://example.org/catalogue';
const HOSTILE = '&lt;/script &lt;!-- "tides" &amp; 1 &lt; 2';

const jsonLdIn = (html) => JSON.parse(/ld\+json">(.*?)<\/script>/s.exec(html)[1]);
const locationsIn = (xml) => [...xml.matchAll(/<loc>(.*?)<\/loc>/g)].map(([, address]) => address);

describe.each(OWN_STORES)('the pages of records in $name', (kind) => {
  async function site(records, reader = (real) => real) {
    const store = await curatedStore(kind);
    await store.load(response(records));
    const repository = { baseUrl: `${ROOT}/v0/oai` };
    const { origin } = await serve(reader(store.reader), { repository });
    const ids = Object.fromEntries((await store.records()).map((each) => [each.title, each.id]));
    async function get(path) {
      const answer = await fetch(`${origin}/${path}`);
      return { status: answer.status, text: await answer.text() };
    }
    return { store, ids, get, page: async (title) => (await get(`records/${ids[title]}`)).text };
  }

  it('describe each record to a crawler, with the right type', async () => {
    const book = { title: 'Tides', type: 'Book', creator: 'Harbour Board', date: '1987' };
    const { page, ids } = await site([
      record('b', dc({ ...book, description: HOSTILE, identifier: 'doi:10.5072/b' })),
      record('d', dataset('2020-01-01', { title: 'Gauges' })),
      record('o', artefact('o', CC_BY, { title: 'Jug' })),
      record('g', artefact('g', IN_COPYRIGHT, { title: 'Gated jug' })),
      record('f', findingAid('f', 'Fonds', component('Letter'))),
    ]);
    const html = await page('Tides');
    expect(html).toContain('<title>Tides</title>');
    expect(html).toContain(`<link rel="canonical" href="${ROOT}/records/${ids.Tides}">`);
    expect(html).toContain(`<p>${HOSTILE}</p>`);
    expect(html).not.toMatch(/<\/script <|<!--/);
    expect(jsonLdIn(html)).toMatchObject({
      '@type': 'Book',
      name: 'Tides',
      description: '</script <!-- "tides" & 1 < 2',
      creator: [{ name: 'Harbour Board' }],
      datePublished: '1987',
      sameAs: 'https://doi.org/10.5072/b',
    });
    expect(jsonLdIn(await page('Gauges'))['@type']).toBe('Dataset');
    expect(jsonLdIn(await page('Jug'))).toMatchObject({
      '@type': 'VisualArtwork',
      license: CC_BY,
      thumbnailUrl: imageOf('o'),
    });
    expect(await page('Gated jug')).not.toContain(imageOf('g'));
    expect(jsonLdIn(await page('Letter'))).toMatchObject({
      '@type': 'ArchiveComponent',
      isPartOf: { '@id': `${ROOT}/records/${ids.Fonds}` },
    });
  });

  it('are gone for what was public, and unknown for what never was', async () => {
    const untitled = record('never', dc({ creator: 'Nobody' }));
    const { store, get, ids } = await site([titled('a', 'A'), titled('b', 'B'), untitled]);
    await store.load(response([deleted('a')]));
    const never = (await store.rule('never', 'takedown')).rulings[0].identifier;
    const statuses = [ids.A, ids.B, never, 'unknown'].map((id) => get(`records/${id}`));
    expect((await Promise.all(statuses)).map(({ status }) => status)).toEqual([410, 200, 404, 404]);

    expect((await get('robots.txt')).text).toContain(`Sitemap: ${ROOT}/sitemap.xml`);
    expect(locationsIn((await get('sitemap.xml')).text)).toEqual([`${ROOT}/sitemap-1.xml`]);
    const { text } = await get('sitemap-1.xml');
    expect(locationsIn(text)).toEqual([`${ROOT}/records/${ids.B}`]);
    expect(text).toMatch(/<lastmod>\d{4}-\d\d-\d\dT[\d:]{8}Z<\/lastmod>/);
    expect((await get('sitemap-2.xml')).status).toBe(404);
  });

  it('have an index that names no sitemap while nothing is public', async () => {
    const { store, get } = await site([]);
    await store.load(response([titled('a')]), { source: 'draft', settings: { draft: true } });
    const { status, text } = await get('sitemap.xml');
    expect([status, locationsIn(text)]).toEqual([200, []]);
    expect(text).toContain('<sitemapindex');
  });

  it('are listed once each, in sitemaps that are never empty', async () => {
    // Spreads the store's numbers, as many thousands of records between these would.
    const SPREAD = SITEMAP_RANGE * 0.8;
    const spread = (real) =>
      Object.assign(Object.create(real), {
        async liveInOrder({ from, below, limit }) {
          const range = { from: Math.ceil(from / SPREAD), below: Math.ceil(below / SPREAD), limit };
          const found = await real.liveInOrder(range);
          return found.map((each) => ({ ...each, number: each.number * SPREAD }));
        },
      });
    const names = [...'abcdef'];
    const { store, get, ids } = await site(
      names.map((name) => titled(name, name)),
      spread,
    );
    await store.rule('c', 'takedown');
    const sitemaps = locationsIn((await get('sitemap.xml')).text);
    expect(sitemaps).toEqual([1, 2, 4, 5].map((number) => `${ROOT}/sitemap-${number}.xml`));
    const lists = await Promise.all(sitemaps.map((each) => get(each.slice(ROOT.length + 1))));
    expect(lists.flatMap(({ text }) => locationsIn(text))).toEqual(
      [...'abdef'].map((name) => `${ROOT}/records/${ids[name]}`),
    );
  });
});
