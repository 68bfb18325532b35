// The Sitemaps protocol 0.9, and robots.txt (RFC 9309).
import { formatTime } from '../../model/time.js';
import type { ReadStore } from '../../store/read-store.js';
import { escapeText } from '../../xml/escape.js';
import { publicRoot } from '../http/public-root.js';
import { READ_ONLY, type Mount } from '../http/router.js';
import { sendError } from '../http/send-json.js';
import type { Route, Services } from '../services.js';
import { recordPage } from './record-route.js';
import { sendText } from '../http/send-text.js';

/**
 * A sitemap has the live records of one range of the store's own numbers, so each costs the same,
 * and a record never moves to another. The protocol allows 50,000; fewer hold up no other request.
 */
export const SITEMAP_RANGE = 10_000;
const MOST_SITEMAPS = 50_000;

const SITEMAP_PATH = /^\/sitemap-([1-9]\d{0,4})\.xml(?:\?|$)/;
const XML = { 'content-type': 'application/xml; charset=utf-8' };

const listOf = (name: string, items: string[]): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<${name} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${items.join('')}</${name}>\n`;

/** Those that list a record, counted from 1. The protocol allows no empty one. */
async function sitemapNumbers(store: ReadStore): Promise<number[]> {
  const numbers: number[] = [];
  const below = MOST_SITEMAPS * SITEMAP_RANGE;
  for (;;) {
    const from = (numbers.at(-1) ?? 0) * SITEMAP_RANGE;
    const [first] = (await store.liveInOrder?.({ from, below, limit: 1 })) ?? [];
    if (!first) return numbers;
    numbers.push(Math.floor(first.number / SITEMAP_RANGE) + 1);
  }
}

/** A DocStore does not number its records, so it has no sitemaps. */
export function sitemapMounts({ store, repository }: Services, oaiPath: string): Mount[] {
  const root = (): string => publicRoot(repository.baseUrl, oaiPath);

  const index: Route = async (request, response) => {
    const items = (await sitemapNumbers(store)).map(
      (number) => `<sitemap><loc>${escapeText(root())}/sitemap-${number}.xml</loc></sitemap>\n`,
    );
    await sendText(request, response, 200, listOf('sitemapindex', items), XML);
  };

  const sitemap: Route = async (request, response) => {
    const below = Number(SITEMAP_PATH.exec(request.url ?? '')?.[1]) * SITEMAP_RANGE;
    const range = { from: below - SITEMAP_RANGE, below, limit: SITEMAP_RANGE };
    const base = root();
    const items = ((await store.liveInOrder?.(range)) ?? []).map(
      ({ id, datestamp }) =>
        `<url><loc>${escapeText(recordPage(base, id))}</loc><lastmod>${formatTime(datestamp)}</lastmod></url>\n`,
    );
    if (items.length === 0) sendError(response, 404, 'this sitemap lists no record');
    else await sendText(request, response, 200, listOf('urlset', items), XML);
  };

  const robots: Route = (request, response) => {
    const named = store.liveInOrder ? `\nSitemap: ${root()}/sitemap.xml\n` : '';
    const type = { 'content-type': 'text/plain; charset=utf-8' };
    return sendText(request, response, 200, `User-agent: *\nDisallow:\n${named}`, type);
  };

  const sitemaps = [
    { path: '/sitemap.xml', route: index },
    { path: SITEMAP_PATH, route: sitemap },
  ];
  const mounts = [{ path: '/robots.txt', route: robots }, ...(store.liveInOrder ? sitemaps : [])];
  return mounts.map((mount) => ({ ...mount, methods: READ_ONLY }));
}
