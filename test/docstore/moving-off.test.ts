import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { callSheaf } from '../support/call-sheaf.js';
import { docStoreFixture, readStudies, startDocStore } from '../support/docstore.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { tempFolder } from '../support/sheaf.js';
import { recordsOf } from './harvester.js';
import { idOf, nameOf } from './names.js';

const SOURCES = ['--oai-set-sources-path', docStoreFixture('sources.yaml')];
const SERVING = [
  ...SOURCES,
  ...['--oai-set-configurable-path', docStoreFixture('configurable.yaml')],
  ...['--oai-pmh-base-url', 'https://aggregator.example.org/v0/oai'],
  ...['--oai-pmh-admin-email', 'oai@example.org'],
];
const FORMATS = ['oai_dc', 'oai_ddi25', 'oai_datacite'];

let original, copy, store;
beforeAll(async () => {
  const standIn = await startDocStore();
  store = join(tempFolder(), 'sheaf.db');
  expect(await callSheaf(['copy', standIn.url, '--store', store, ...SOURCES])).toMatchObject({
    status: 0,
  });
  [original, copy] = await Promise.all([
    hostSheaf(['--document-store-url', standIn.url, ...SERVING]),
    hostSheaf(['--store', store, ...SERVING]),
  ]);
  return () => standIn.stop();
});

describe('a harvester cannot tell the copy from the original', () => {
  const answer = async (sheaf, query) =>
    (await sheaf.oai(query)).replace(/<responseDate>[^<]*/, '');
  const aboutEach = readStudies().flatMap(({ _aggregator_identifier: identifier }) => [
    { verb: 'ListMetadataFormats', identifier },
    ...FORMATS.map((metadataPrefix) => ({ verb: 'GetRecord', identifier, metadataPrefix })),
  ]);

  it('by any answer that is not a list of records', async () => {
    const verbs = ['Identify', 'ListSets', 'ListMetadataFormats'].map((verb) => ({ verb }));
    // Only our own stores have the portals' formats.
    const added =
      /<metadataFormat><metadataPrefix>(?:oai_openaire|datacite)<.*?<\/metadataFormat>|, (?:oai_openaire|datacite)\b/gs;
    for (const query of [...verbs, ...aboutEach]) {
      expect((await answer(copy, query)).replace(added, '')).toBe(await answer(original, query));
    }
  });

  // Lists come in another order, and of two records that share a DDI `ID` only the first keeps it.
  it.each(FORMATS)('by the lists of %s', async (metadataPrefix) => {
    const withoutIds = (records) =>
      Object.entries(records)
        .map(([id, xml]) => [id, xml.replace(/ ID="[^"]*"/g, '')])
        .sort();
    const selections = [
      {},
      { from: '2024-03-15' },
      ...['source', 'language:fi', 'topic'].map((set) => ({ set })),
    ];
    for (const query of selections.map((selection) => ({ metadataPrefix, ...selection }))) {
      const expected = withoutIds(await recordsOf(original.oaiUrl, query));
      expect(expected.length).toBeGreaterThan(2);
      expect(withoutIds(await recordsOf(copy.oaiUrl, query))).toEqual(expected);
    }
  });
});

describe('importing from the same partners afterwards', () => {
  const studies = Object.fromEntries(
    readStudies().map((study) => [nameOf(study._aggregator_identifier), study]),
  );
  const datestamps = async () => {
    const records = await recordsOf(copy.oaiUrl, { metadataPrefix: 'oai_dc' });
    return Object.fromEntries(
      Object.entries(records).map(([id, xml]) => [nameOf(id), /<datestamp>([^<]*)/.exec(xml)[1]]),
    );
  };

  /** What the partner answers to GetRecord: the same codebook, and the rest of the chain. */
  async function partnerResponse(name) {
    const [{ base_url, identifier, datestamp }, ...earlier] = studies[name]._provenance;
    const xml = await original.oai({
      verb: 'GetRecord',
      identifier: idOf(name),
      metadataPrefix: 'oai_ddi25',
    });
    const metadata = /<metadata>.*<\/metadata>/s.exec(xml)?.[0] ?? '';
    const chain = /<\/metadataNamespace>(.*)<\/originDescription>/s.exec(xml)?.[1];
    const about = earlier.length
      ? `<about><provenance xmlns="http://www.openarchives.org/OAI/2.0/provenance">${chain}</provenance></about>`
      : '';
    return `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
      <responseDate>2025-01-01T00:00:00Z</responseDate>
      <request verb="GetRecord" metadataPrefix="ddi" identifier="${identifier}">${base_url}</request>
      <GetRecord><record><header${metadata ? '' : ' status="deleted"'}>
        <identifier>${identifier}</identifier><datestamp>${datestamp}</datestamp>
      </header>${metadata}${about}</record></GetRecord></OAI-PMH>`;
  }

  async function importFrom(source, names, edit = (xml) => xml) {
    const files = await Promise.all(
      names.map(async (name) => [`${name}.xml`, edit(await partnerResponse(name))]),
    );
    const folder = tempFolder(Object.fromEntries(files));
    const { stdout } = await callSheaf([
      'import',
      folder,
      '--source',
      source,
      '--store',
      store,
      '--json',
    ]);
    return JSON.parse(stdout);
  }

  it.each([
    ['Alpha', ['S01', 'S02', 'S03', 'S11']],
    ['Beta', ['S05', 'S06', 'S07', 'S10']],
    ['a-new-name', ['S04']],
  ])('restamps nothing that %s sends unchanged', async (source, names) => {
    const before = await datestamps();
    expect(Object.keys(before)).toHaveLength(12);
    for (const round of [1, 2]) {
      expect(await importFrom(source, names), `round ${round}`).toMatchObject({
        status: 'complete',
        received: names.length,
        created: 0,
        updated: 0,
      });
      expect(await datestamps()).toEqual(before);
    }
  });

  it('shows the statement that a curator gives to a study that was taken over', async () => {
    const licence = 'http://creativecommons.org/licenses/by-sa/3.0/';
    const command = ['rights', 'set', idOf('S01'), licence, '--reason', 'agreed', '--store', store];
    expect(await callSheaf(command)).toMatchObject({ status: 0 });
    const query = { verb: 'GetRecord', identifier: idOf('S01'), metadataPrefix: 'oai_dc' };
    expect(await copy.oai(query)).toContain(`<dc:rights>${licence}</dc:rights>`);
  });

  it('continues a changed study under an identifier that the rule would not give it', async () => {
    const before = await datestamps();
    const withTitle = (xml) =>
      xml.replace(
        /(<stdyDscr>.*?)<titl\b[^>]*(?:\/>|><\/titl>)/s,
        '$1<titl xml:lang="en">Found again</titl>',
      );
    expect(await importFrom('a-new-name', ['S12'], withTitle)).toMatchObject({ updated: 1 });
    const after = await datestamps();
    expect(after).toEqual({ ...before, S12: expect.not.stringMatching(before.S12) });
    const { data } = await copy.graphql(`{ record(identifier: "${idOf('S12')}") { title } }`);
    expect(data.record.title).toBe('Found again');
  });
});
