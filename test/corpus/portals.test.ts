import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { serve } from '../graphql/support.js';
import { harvestPages } from '../support/harvester.js';
import { newStore } from '../support/own-stores.js';
import { corpusPath, portalErrors } from '../support/shared.js';
import { tempFolder } from '../support/sheaf.js';

const FOLDERS = [
  ...['lido', 'ddi25', 'ddi3', 'datacite', 'oai_dc', 'oai-responses', 'ead', 'mods', 'marcxml'],
  ...['edm', 'openaire', 'dspace', 'qdc', 'mets'].map((kind) => `../corpus-more/${kind}`),
];

/** The validator's name for each format. */
const KINDS = { edm: 'edm', oai_openaire: 'openaire', datacite: 'datacite' };

describe('the corpus, imported under a default statement', () => {
  it("is valid on every page of each portal's list", async () => {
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
      if (kind !== 'edm') continue;
      const fromLido = headers.filter(
        ({ sets, status }) => !status && sets.includes('source:lido'),
      );
      expect(fromLido.length).toBeGreaterThanOrEqual(300);
    }
  }, 600_000);
});
