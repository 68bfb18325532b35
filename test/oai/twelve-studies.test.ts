import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { docStoreFixture, readStudies } from '../support/docstore.js';
import { ask, harvestPages, identifiersIn } from '../support/harvester.js';
import {
  idOf,
  lineOf,
  listSizes,
  serveStudies,
  SET_FILES,
  SOURCES_FILE,
  STORES,
} from '../support/served-stores.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { tempFolder } from '../support/sheaf.js';
import * as right from './twelve-studies.js';

const PREFIXES = ['oai_dc', 'oai_ddi25', 'oai_datacite'];

const linesIn = (pages) =>
  identifiersIn(pages)
    .map(lineOf)
    .sort((a, b) => a - b);
const offered = (lines, prefix) =>
  lines.filter((line) => prefix !== 'oai_datacite' || right.OPENAIRE.includes(line));
const list = (server, query, prefix = 'oai_dc', verb = 'ListRecords') =>
  harvestPages(server, `verb=${verb}&metadataPrefix=${prefix}&${query}`);
const getRecord = (server, line, metadataPrefix = 'oai_dc') =>
  ask(server, { verb: 'GetRecord', identifier: idOf(line), metadataPrefix });
const setsOf = async (server) =>
  (await ask(server, 'verb=ListSets')).body.all('set').map((set) => set.texts('*'));

function hopsOf(about) {
  const hops = [];
  for (let at = about.one('provenance/originDescription'); at; at = at.one('originDescription')) {
    const { harvestDate, altered } = at.attributes;
    hops.push([...at.texts('*').slice(0, 4), harvestDate, altered].join(' '));
  }
  return hops;
}

describe.each(STORES)('the twelve studies in $name', (store) => {
  let server;
  const metadata = async (line, prefix) =>
    (await getRecord(server, line, prefix)).body.one('record/metadata/*');
  const counts = (root, paths) => paths.map((path) => root.all(path).length);

  beforeAll(async () => {
    server = await serveStudies(store, [...SET_FILES, ...listSizes(5, 4, 2)]);
  });

  it.each(right.HEADERS.map((row) => [row[0], row]))(
    'gives study %i the same header in all three verbs',
    async (line, [, datestamp, sets, status]) => {
      const header = { identifier: idOf(line), datestamp, status, sets: sets.split(' ') };
      expect((await getRecord(server, line)).headers).toEqual([header]);
      for (const verb of ['ListIdentifiers', 'ListRecords']) {
        const pages = await list(server, '', 'oai_dc', verb);
        expect(pages.flatMap((page) => page.headers)).toContainEqual(header);
      }
    },
  );

  it.each(right.LISTS)('lists the members of "%s"', async (query, members) => {
    for (const prefix of PREFIXES) {
      for (const verb of ['ListIdentifiers', 'ListRecords']) {
        const pages = await list(server, query, prefix, verb);
        const lines = offered(members, prefix);
        expect(linesIn(pages), `${verb} ${prefix}`).toEqual(lines);
        expect(pages.at(-1).error).toBe(lines.length > 0 ? undefined : 'noRecordsMatch');
        for (const { token } of pages.length > 1 ? pages : []) {
          expect(token.attributes.completeListSize).toBe(String(lines.length));
        }
      }
    }
  });

  it.each([
    ['oai_dc', 12, [5, 5, 2], [0, 5, 10]],
    ['oai_ddi25', 12, [4, 4, 4], [0, 4, 8]],
    ['oai_datacite', 9, [2, 2, 2, 2, 1], [0, 2, 4, 6, 8]],
  ])('pages %s by its own list size', async (prefix, total, sizes, cursors) => {
    const pages = await list(server, '', prefix);
    expect(pages.map((page) => page.headers.length)).toEqual(sizes);
    expect(pages.map((page) => page.token.attributes)).toEqual(
      cursors.map((cursor) => ({ completeListSize: String(total), cursor: String(cursor) })),
    );
    expect(pages.at(-1).token.text).toBe('');
  });

  it('bounds every datestamp by earliestDatestamp', async () => {
    const { body } = await ask(server, 'verb=Identify');
    expect(body.one('earliestDatestamp').text).toBe('2022-06-30T23:59:59Z');
  });

  it('lists the sixteen sets', async () => {
    expect(await setsOf(server)).toEqual(right.SETS);
  });

  it.each(right.DATACITE)('maps study %i to DataCite', async (line, ...facts) => {
    const resource = await metadata(line, 'oai_datacite');
    expect([
      resource.one('identifier').attributes.identifierType,
      ...['identifier', 'publisher', 'publicationYear'].map((name) => resource.one(name)?.text),
      resource.texts('dates/date'),
    ]).toEqual(facts);
    expect(resource.texts('contributors/contributor/*')).toEqual(
      line === 1 ? ['Example Science Fund', 'info:eu-repo/grantAgreement/ESF/MOVE/42'] : [],
    );
    const related = resource.all('relatedIdentifiers/*');
    expect(related.map((each) => [each.attributes.relatedIdentifierType, each.text])).toEqual(
      line === 1 ? [['DOI', '10.5072/report-7']] : [],
    );
  });

  it("keeps DataCite's repeated items, and drops the nameless", async () => {
    const wrappers = [
      'creators',
      'titles',
      'subjects',
      'rightsList',
      'descriptions',
      'geoLocations',
    ];
    const paths = wrappers.map((name) => `${name}/*`);
    expect(counts(await metadata(1, 'oai_datacite'), paths)).toEqual([2, 2, 4, 2, 2, 2]);
    const gaps = await metadata(6, 'oai_datacite');
    expect(gaps.texts('creators/creator/creatorName')).toEqual(['Gaps Working Group']);
    expect(gaps.texts('subjects/subject')).toEqual(['text only', 'code_only', 'Unsorted']);
  });

  it.each(right.ALL)('offers study %i as DataCite only with a valid identifier', async (line) => {
    const isOffered = right.OPENAIRE.includes(line);
    const { body } = await ask(server, { verb: 'ListMetadataFormats', identifier: idOf(line) });
    const prefixes = body.texts('metadataFormat/metadataPrefix');
    expect(prefixes.filter((prefix) => PREFIXES.includes(prefix))).toEqual(
      PREFIXES.slice(0, isOffered ? 3 : 2),
    );
    const { error } = await getRecord(server, line, 'oai_datacite');
    expect(error).toBe(isOffered ? undefined : 'cannotDisseminateFormat');
  });

  it.each(right.DC_COUNTS)('maps study %i to Dublin Core', async (line, numbers) => {
    const dc = await metadata(line, 'oai_dc');
    expect(counts(dc, right.DC_ELEMENTS.split(' ')).join(' ')).toBe(numbers);
    expect(dc.texts('*')).not.toContain('');
  });

  it('dates Dublin Core by the year of publication first', async () => {
    expect((await metadata(1, 'oai_dc')).texts('date')).toEqual(['2022', '2022']);
    expect((await metadata(6, 'oai_dc')).texts('date')).toEqual(['2017-09-01T00:00:00Z']);
  });

  it('keeps markup in a title as text, and removes a control character', async () => {
    const study = readStudies()[7];
    expect(JSON.stringify(study)).toContain('\\u000b');
    const { body, xml } = await getRecord(server, 8);
    expect(body.one('record/metadata/dc/title').text).toBe(study.study_titles[0].study_title);
    expect(xml).not.toMatch(/\v|&#(?:11|x0*b);/i);
  });

  it('maps studies to DDI Codebook', async () => {
    const codebook = await metadata(1, 'oai_ddi25');
    const expected = {
      docDscr: 2,
      'stdyDscr/citation': 2,
      'stdyDscr/citation/titlStmt/IDNo': 6,
      'stdyDscr/stdyInfo/sumDscr/collDate': 4,
      'stdyDscr/stdyInfo/sumDscr/universe': 4,
      'stdyDscr/citation/prodStmt/grantNo': 2,
      'stdyDscr/othrStdyMat/relPubl': 3,
      'fileDscr/fileTxt': 2,
      'stdyDscr/citation/serStmt': 0,
    };
    expect(counts(codebook, Object.keys(expected))).toEqual(Object.values(expected));
    for (const section of ['docDscr', 'stdyDscr']) {
      expect(codebook.one(`${section}/citation/titlStmt/titl`).attributes['xml:lang']).toBe('fi');
    }
    const universes = codebook.all('stdyDscr/stdyInfo/sumDscr/universe');
    expect(universes.filter((each) => each.attributes.clusion === 'E')).toHaveLength(2);

    const older = await metadata(11, 'oai_ddi25');
    expect(older.one('stdyDscr/citation/distStmt/distDate').attributes.date).toBe('1999-11-30');
    expect((await metadata(12, 'oai_ddi25')).texts('stdyDscr/citation/titlStmt/titl')).toEqual([
      '',
    ]);
  });

  it('uses an ID once in a page, though two studies have it', async () => {
    const idsIn = (root) => root.descendants().flatMap((each) => each.attributes.ID ?? []);
    for (const line of [1, 7])
      expect(idsIn(await metadata(line, 'oai_ddi25'))).toContain('commuting');
    const [page] = await list(server, 'set=topic:mobility', 'oai_ddi25');
    expect(page.headers).toHaveLength(2);
    expect(idsIn(page.root)).toContain('commuting');
    expect(idsIn(page.root)).toEqual([...new Set(idsIn(page.root))]);
  });

  it.each(PREFIXES)(
    'gives live records in %s their provenance, and deleted ones only a header',
    async (prefix) => {
      const records = (await list(server, '', prefix)).flatMap((page) => page.body.all('record'));
      expect(records).toHaveLength(offered(right.ALL, prefix).length);
      for (const record of records) {
        const line = lineOf(record.one('header/identifier').text);
        const isLive = right.LIVE.includes(line);
        const parts = record.children.map((child) => child.name);
        expect(parts).toEqual(isLive ? ['header', 'metadata', 'about'] : ['header']);
        if (isLive) expect(hopsOf(record.one('about'))).toHaveLength({ 4: 3, 12: 2 }[line] ?? 1);
        if (line === 4) expect(hopsOf(record.one('about'))).toEqual(right.CHAIN_OF_4);
      }
    },
  );

  it('counts records and publishers in its gauges', async () => {
    const lines = (await (await fetch(`${server.url}/metrics`)).text()).split('\n');
    const gauges = lines.filter((line) => /^(?:records_total|publishers_)/.test(line));
    expect(gauges.sort()).toEqual(right.GAUGES.toSorted());
  });

  it('hides deleted records from every verb under the policy "no"', async () => {
    const hiding = await hostSheaf([
      ...server.args,
      ...listSizes(3),
      '--oai-pmh-deleted-records',
      'no',
    ]);
    for (const prefix of PREFIXES) {
      const pages = await list(hiding, '', prefix);
      expect(linesIn(pages)).toEqual(offered(right.LIVE, prefix));
      expect(pages[0].token.attributes.completeListSize).toBe(
        prefix === 'oai_datacite' ? '8' : '10',
      );
    }
    expect((await getRecord(hiding, 3)).error).toBe('idDoesNotExist');
    const formats = await ask(hiding, { verb: 'ListMetadataFormats', identifier: idOf(3) });
    expect(formats.error).toBe('idDoesNotExist');
    expect((await ask(hiding, 'verb=Identify')).body.one('deletedRecord').text).toBe('no');
  });

  describe('with changes', () => {
    const studies = readStudies();
    let changed;

    beforeAll(async () => {
      studies[2]._metadata.updated = studies[2]._metadata.created;
      delete studies[1]._provenance;
      const main = parse(readFileSync(docStoreFixture('configurable.yaml'), 'utf8'));
      const folder = tempFolder({ 'mobility.yaml': stringify(main.nodes[0]) });
      main.nodes[0] = { path: join(folder, 'mobility.yaml') };
      const file = join(tempFolder({ 'main.yaml': stringify(main) }), 'main.yaml');
      const args = [...SOURCES_FILE, '--oai-set-configurable-path', file, ...listSizes(3, 2, 2)];
      changed = await serveStudies(store, args, studies);
    });

    it('dates and selects a deleted record by its deletion', async () => {
      expect((await getRecord(changed, 3)).headers[0].datestamp).toBe('2024-04-02T03:00:00Z');
      expect(linesIn(await list(changed, 'from=2024-04-01'))).toEqual([3, 10]);
    });

    it('serves a study with no provenance, and the rest of its page', async () => {
      const { body, headers } = await getRecord(changed, 2);
      expect(body.all('record/*').map((part) => part.name)).toEqual(['header', 'metadata']);
      expect(headers[0].sets).toEqual(['language:en', 'openaire_data']);
      expect(linesIn(await list(changed, ''))).toEqual(right.ALL);
    });

    it('has the same sets when a node is in a file of its own', async () => {
      expect(await setsOf(changed)).toEqual(right.SETS);
      expect(linesIn(await list(changed, 'set=topic:mobility'))).toEqual([1, 7]);
      expect(linesIn(await list(changed, 'set=topic'))).toEqual([1, 3, 5, 7, 12]);
    });

    it.each(['oai_dc', 'oai_ddi25'])(
      'serves records of one second once each in %s',
      async (prefix) => {
        const pages = await list(changed, 'from=2024-03-15&until=2024-03-15', prefix);
        expect(pages).toHaveLength(2);
        expect(linesIn(pages)).toEqual([5, 7, 8, 9]);
      },
    );

    it('serves each unchanged record once when one of the first page is updated', async () => {
      let updated;
      const query = 'verb=ListRecords&metadataPrefix=oai_dc';
      const pages = await harvestPages(changed, query, async (page, number) => {
        if (number > 1) return;
        updated = linesIn([page]).find((line) => line !== 2 && right.LIVE.includes(line));
        await changed.update(studies[updated - 1]);
      });
      const others = (lines) => lines.filter((line) => line !== updated);
      expect(others(linesIn(pages))).toEqual(others(right.ALL));
      const since = await list(changed, `from=${pages.at(-1).responseDate}`);
      expect(linesIn(since)).toEqual([updated]);
    });
  });
});
