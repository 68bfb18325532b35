import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { serve } from '../graphql/support.js';
import { harvestPages } from '../support/harvester.js';
import { newStore } from '../support/own-stores.js';
import { reportOf } from '../support/reports.js';
import { corpusPath, portalErrors } from '../support/shared.js';
import { tempFolder } from '../support/sheaf.js';

const FOLDERS = [
  ...['lido', 'ddi25', 'ddi3', 'datacite', 'oai_dc', 'oai-responses', 'ead', 'mods', 'marcxml'],
  ...['edm', 'openaire', 'dspace', 'qdc', 'mets'].map((kind) => `../corpus-more/${kind}`),
];

/** The validator's name for each format. */
const KINDS = { edm: 'edm', oai_openaire: 'openaire', datacite: 'datacite' };

/** The portal whose report must accept exactly what a list has. Finding aids are slow, and left out. */
const PORTALS = { edm: 'europeana', openaire: 'openaire' };
const SOURCES = FOLDERS.map((folder) => folder.split('/').at(-1)).filter((name) => name !== 'ead');

describe('the corpus, imported under a default statement', () => {
  it("is valid on every page of each portal's list, which has what the report accepts", async () => {
    const store = await newStore();
    const settings = { defaultRights: 'http://creativecommons.org/licenses/by/4.0/' };
    for (const folder of FOLDERS) {
      await store.loadFolder(corpusPath(folder), { source: folder.split('/').at(-1), settings });
    }
    const server = await serve(store.reader);
    for (const [metadataPrefix, kind] of Object.entries(KINDS)) {
      const pages = await harvestPages(server, { verb: 'ListRecords', metadataPrefix });
      const files = Object.fromEntries(pages.map(({ xml }, at) => [`${at}.xml`, xml]));
      const folder = tempFolder(files);
      const paths = Object.keys(files).map((name) => join(folder, name));
      expect(portalErrors(kind, paths).slice(0, 10), metadataPrefix).toEqual([]);
      const headers = pages.flatMap((page) => page.headers);
      expect(headers.length, metadataPrefix).toBeGreaterThan(10);
      for (const source of PORTALS[kind] ? SOURCES : []) {
        const listed = headers.filter(
          ({ sets, status }) => !status && sets.includes(`source:${source}`),
        );
        const { accepted } = await reportOf(store, source, PORTALS[kind]);
        expect(accepted, `${source} as ${metadataPrefix}`).toBe(listed.length);
      }
      if (kind !== 'edm') continue;
      const fromLido = headers.filter(
        ({ sets, status }) => !status && sets.includes('source:lido'),
      );
      expect(fromLido.length).toBeGreaterThanOrEqual(300);
    }
  }, 600_000);
});

describe('the report for CESSDA', () => {
  it.each([undefined, 'en'])(
    "finds what the profile's validator finds in the corpus's studies, with the default language %s",
    async (defaultLanguage) => {
      const store = await newStore();
      for (const folder of ['ddi25', 'ddi3', 'ddi-nesstar']) {
        await store.loadFolder(corpusPath(folder), { settings: { defaultLanguage } });
      }
      const studies = await store.records({ deleted: 'EXCLUDE', format: 'oai_ddi25' });
      const files = {};
      for (const { id } of studies) files[`${id}.xml`] = await store.xml(id, 'oai_ddi25');
      const folder = tempFolder(files);
      const errors = portalErrors(
        'cessda',
        Object.keys(files).map((name) => join(folder, name)),
      );
      const counts = {};
      for (const error of errors) {
        const rule = / (\/\S+) is mandatory/.exec(error)?.[1].replaceAll('ddi:', '');
        if (rule) counts[rule] = (counts[rule] ?? 0) + 1;
      }
      const refused = errors.filter((error) => error.includes('fails to validate')).length;

      const { records, accepted, reasons } = await reportOf(store, 'partner', 'cessda');
      expect([records, accepted]).toEqual([studies.length, studies.length - refused]);
      expect(Object.fromEntries(reasons.map(({ rule, count }) => [rule, count]))).toEqual(counts);
      expect(Math.min(accepted, refused)).toBeGreaterThan(0);
    },
  );
});
