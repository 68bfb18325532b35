import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ddi } from '../../formats/ddi/index.js';
import { description } from '../../model/description.js';
import { decideRights } from '../../model/rights/decide.js';
import { study } from '../../model/study.js';
import { parseXml } from '../../xml/reader.js';
import { select } from '../../xml/tree.js';
import { anyText, fixtureStudy, outline } from '../support/crosswalk.js';
import { anyStudy, codebookOf, readDdi, renderings } from '../support/ddi.js';

const codebook = (inner, attributes = 'xmlns="ddi:codebook:2_5"') =>
  `<codeBook ${attributes}>${inner}</codeBook>`;

/** `a/b` around the markup. */
const at = (path, markup) =>
  path.split('/').reduceRight((inner, name) => `<${name}>${inner}</${name}>`, markup);

const read = async (xml, options?) => (await readDdi(xml, options))[0];
const reread = async (found) => (await read(codebookOf(found))).study;
const TITLE = at('stdyDscr/citation/titlStmt', '<titl>Tides</titl><IDNo>T1</IDNo>');

describe('writing oai_ddi25', () => {
  test('only a study is offered', () => {
    const offers = (content) => ddi.writers[0].offers({ content, withheld: [] });
    expect(offers(fixtureStudy(1))).toBe(true);
    expect(offers({ kind: 'dataset', description: description({}) })).toBe(false);
  });

  test.each([
    ['docDscr', 2],
    ['stdyDscr/citation', 2],
    ['stdyDscr/citation/titlStmt/IDNo', 6],
    ['stdyDscr/citation/prodStmt/grantNo', 2],
    ['stdyDscr/citation/serStmt', 0],
    ['stdyDscr/stdyInfo/sumDscr/collDate', 4],
    ['stdyDscr/stdyInfo/sumDscr/universe', 4],
    ['stdyDscr/othrStdyMat/relPubl', 3],
    ['fileDscr/fileTxt', 2],
  ])('a full study in two languages has %s %i times', (path, count) => {
    expect(select(parseXml(codebookOf(fixtureStudy(1).study)), path)).toHaveLength(count);
  });

  test('a study with nothing in it has only the titles that the schema demands', () => {
    const blank = study({ keywords: [{ systemName: 'Topics' }], abstracts: [{ language: 'en' }] });
    expect(outline(codebookOf(blank))).toEqual([
      'docDscr/citation/titlStmt/titl ',
      'stdyDscr/citation/titlStmt/titl ',
    ]);
  });

  test.each([
    [{ keywords: [{ value: 'työ', description: 'Work' }] }, '<keyword ID="työ">Work</keyword>'],
    [{ keywords: [{ value: '1st', description: 'First' }] }, '<keyword>First</keyword>'],
    [{ keywords: [{ value: 'a:b' }] }, '<keyword>a:b</keyword>'],
    [{ keywords: [{ value: 'ștampilă' }] }, '<keyword>ștampilă</keyword>'],
    [
      { keywords: [{ value: 'k' }], classifications: [{ value: 'k' }] },
      '<keyword ID="k">k</keyword><topcClas>k</topcClas>',
    ],
    [{ collectionPeriods: [{ value: '2001', event: 'mid' }] }, '<collDate date="2001"/>'],
    [{ universes: [{ value: 'Pupils', included: false }] }, '<universe clusion="E">'],
    [{ universes: [{ value: 'Pupils' }] }, '<universe>'],
    [{ abstracts: [{ value: '<b>\v', language: 'en_GB' }] }, 'xml:lang="en-GB">&lt;b&gt;<'],
    [{ abstracts: [{ value: 'Text', language: 'Deutsch (alt)' }] }, '<abstract>'],
    [{ principalInvestigators: [{ externalLink: '7' }] }, '<ExtLink URI="">7</ExtLink>'],
    [{ publicationYears: [{ distributionDate: '1999' }] }, '<distDate date="1999"/>'],
    [
      { timeMethods: [{ value: 'Panel', description: 'Yearly', systemName: 'Time' }] },
      '<timeMeth>Yearly<concept vocab="Time">Panel</concept></timeMeth>',
    ],
  ])('%j gives %s', (fields, markup) => {
    expect(codebookOf(study(fields))).toContain(markup);
  });
});

describe('reading what was written', () => {
  test('a full study comes back whole, but for the series, which is not written', async () => {
    const { study: full } = fixtureStudy(1);
    expect(await reread(full)).toEqual({ ...full, studyGroups: [] });
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
    'DocStore study %i has the same bytes in every format',
    async (line) => {
      const { study: stored } = fixtureStudy(line);
      expect(renderings(await reread(stored))).toEqual(renderings(stored));
    },
  );

  // The first passage collapses white space and supplies languages; the second orders dates.
  test('any study settles, and then keeps its bytes in every format', async () => {
    const settles = fc.asyncProperty(anyStudy(anyText), async (any) => {
      const settled = await reread(await reread(any));
      expect(renderings(await reread(settled))).toEqual(renderings(settled));
    });
    await fc.assert(settles, { numRuns: 25 });
  });

  test('a study whose items are complete and tidy comes back as it was', async () => {
    const { study: full } = fixtureStudy(1);
    const tidy = fc.stringMatching(/^[a-zä<&">'\]]{1,4}( [a-z😀]{1,3})?$/u);
    const retold = (words) => {
      let next = 0;
      const fixed = /language|event|included|distributionDate/;
      const item = (field) => (each) =>
        Object.fromEntries(
          Object.entries(each).map(([key, value]) => {
            const isCode = key === 'value' && /keywords|classifications|Dates/.test(field);
            return [
              key,
              isCode || fixed.test(key) ? value : `${words[next % words.length]}${next++}`,
            ];
          }),
        );
      const fields = Object.entries(full).map(([field, items]) => [field, items.map(item(field))]);
      return { ...Object.fromEntries(fields), studyGroups: [] };
    };
    const same = fc.asyncProperty(fc.array(tidy, { minLength: 1 }).map(retold), async (any) => {
      expect(await reread(any)).toEqual(any);
    });
    await fc.assert(same, { numRuns: 30 });
  });
});

describe('reading a codebook', () => {
  const LEGACY = 'http://www.icpsr.umich.edu/DDI';

  test.each([
    ['2.5', codebook(TITLE), 'ddi:codebook:2_5'],
    ['2.5 with no namespace', codebook(TITLE, 'version="2.5"'), 'ddi:codebook:2_5'],
    [
      'a prefix',
      codebook(TITLE, 'xmlns:d="ddi:codebook:2_5"').replace(/<(\/?)/g, '<$1d:'),
      'ddi:codebook:2_5',
    ],
    ['2.0 with no namespace', codebook(TITLE, 'version="2.0"'), LEGACY],
    [
      'Nesstar',
      codebook(TITLE.replace('<stdyDscr', '<stdyDscr xmlns=""'), `xmlns="${LEGACY}"`),
      LEGACY,
    ],
    [
      "the envelope's namespace",
      `<metadata xmlns="http://www.openarchives.org/OAI/2.0/">${codebook(TITLE, '')}</metadata>`,
      LEGACY,
    ],
  ])('%s is read', async (_name, xml, namespace) => {
    expect(await read(xml)).toMatchObject({
      identifier: 'T1',
      namespace,
      study: { studyTitles: [{ value: 'Tides' }] },
    });
  });

  test.each([
    ['xml:lang="fi"', 'xml:lang="sv"', 'de', 'sv'],
    ['xml-lang="fi"', '', 'de', 'fi'],
    ['xml:lang="fi"', 'xml-lang="no"', undefined, 'no'],
    ['', '', 'de', 'de'],
    ['', 'xml:lang=""', undefined, 'en'],
  ])('root %j, study %j and default %j give %s', async (root, own, defaultLanguage, language) => {
    const xml = codebook(TITLE.replace('<stdyDscr', `<stdyDscr ${own}`), root);
    expect((await read(xml, { defaultLanguage })).study.studyTitles[0].language).toBe(language);
  });

  test.each([
    [
      'abstracts',
      'stdyInfo',
      '<abstract><p>One.</p><p>H<sub>2</sub>O<br/>too.</p></abstract>',
      [{ value: 'One. H2O too.' }],
    ],
    [
      'abstracts',
      'stdyInfo',
      '<abstract>\n  One.\r\n  Two  words. \n\n\n  Three.\n</abstract>',
      [{ value: 'One.\nTwo words.\n\nThree.' }],
    ],
    [
      'analysisUnits',
      'stdyInfo/sumDscr',
      '<anlyUnit>Person<concept vocab="Units">Individual</concept></anlyUnit>',
      [{ value: 'Individual', description: 'Person', systemName: 'Units' }],
    ],
    [
      'studyAreaCountries',
      'stdyInfo/sumDscr',
      '<nation>Peru<concept>PE</concept></nation><nation><concept>Chile</concept></nation>',
      [{ value: 'Peru' }, { value: 'Chile' }],
    ],
    [
      'collectionPeriods',
      'stdyInfo/sumDscr',
      '<collDate event="Start">1995</collDate><collDate>Ongoing</collDate><collDate event="end"/>',
      [{ value: '1995', description: '1995', event: 'start' }, { description: 'Ongoing' }],
    ],
    [
      'principalInvestigators',
      'citation/rspStmt',
      '<AuthEnty>Tide Unit<ExtLink URI="https://example.org/7">7</ExtLink></AuthEnty>',
      [{ value: 'Tide Unit', externalLink: '7', externalLinkUri: 'https://example.org/7' }],
    ],
    [
      'distributors',
      'citation/distStmt',
      '<distrbtr>Sea Archive<ExtLink URI="https://example.org">Logo</ExtLink></distrbtr>',
      [{ value: 'Sea Archive' }],
    ],
    [
      'publicationYears',
      'citation',
      at('prodStmt', '<prodDate date="2001"/>') +
        at('distStmt', '<distDate xml:lang="fi" date="2003"/><distDate>2002-05-01</distDate>'),
      [
        { value: '2001', distributionDate: '2002-05-01' },
        { distributionDate: '2003', language: 'fi' },
      ],
    ],
    [
      'studyGroups',
      'citation',
      '<serStmt ID="s" URI="urn:s"><serName>Seas</serName><serInfo>Yearly</serInfo></serStmt>',
      [{ value: 's', uri: 'urn:s', name: 'Seas', description: 'Yearly' }],
    ],
    [
      'relatedPublications',
      'othrStdyMat',
      `<relPubl>Report 1</relPubl>${at('relPubl/citation/titlStmt', '<titl/><IDNo>2</IDNo>')}`,
      [{ description: 'Report 1' }],
    ],
  ])('%s are read from %s', async (field, path, markup, items) => {
    const xml = codebook(at(`stdyDscr/${path}`, markup));
    const expected = items.map((item) => ({ language: 'en', ...item }));
    expect((await read(xml)).study[field]).toEqual(expected);
  });

  test('indentation and line ends change nothing', async () => {
    const xml = codebookOf(fixtureStudy(1).study);
    const indented = xml.replace(/<[^>]+>/g, '\r\n\t $&\r\n  ').trim();
    expect((await read(indented)).study).toEqual((await read(xml)).study);
  });

  test.each([
    [at('docDscr/citation/titlStmt/IDNo', 'D1') + TITLE, 'T1'],
    [at('docDscr/citation/titlStmt/IDNo', 'D1') + at('stdyDscr/citation/titlStmt/IDNo', ''), 'D1'],
    [at('stdyDscr/citation', '<holdings URI="hdl:1/2"/>'), 'hdl:1/2'],
    [at('stdyDscr/citation', '<holdings URI="https://example.org/catalogue"/>'), undefined],
    [at('stdyDscr/othrStdyMat/relPubl/citation/titlStmt/IDNo', 'P1'), undefined],
  ])('the key of %s is %s', async (inner, key) => {
    expect((await read(codebook(inner, 'ID="export-1"'))).identifier).toBe(key);
  });

  const BY = 'https://creativecommons.org/licenses/by/4.0/';

  test.each([
    ['stdyDscr/dataAccs/useStmt/restrctn', BY, true],
    ['stdyDscr/dataAccs/useStmt/conditions', `<ExtLink URI="${BY}"/>`, true],
    ['stdyDscr/dataAccs/useStmt/conditions', `See <ExtLink URI="${BY}"/>`, false],
    ['stdyDscr/citation/prodStmt/copyright', `<a href="${BY}">CC BY</a>`, true],
    ['stdyDscr/dataAccs/notes', `&lt;a href="${BY}"&gt;CC BY&lt;/a&gt;`, true],
    ['stdyDscr/dataAccs/useStmt/restrctn', `Not under ${BY} yet`, false],
    ['docDscr/citation/prodStmt/copyright', `<ExtLink URI="${BY}"/>`, false],
  ])('%s with %s claims the licence for the data: %s', async (path, markup, claims) => {
    const { rights } = await read(codebook(at(path, markup)));
    expect(decideRights(rights, [], {}).record.access === 'OPEN').toBe(claims);
  });

  test('variables and other material are not kept', async () => {
    const bulk = at('dataDscr/var', 'Depth') + at('otherMat/labl', 'Depth');
    expect((await read(codebook(TITLE + bulk))).kept).toBe(codebook(TITLE));
  });

  test('only an older codebook takes the nearest facts for oai_dc', async () => {
    const inner = at(
      'stdyDscr',
      at(
        'citation',
        at('prodStmt/producer', 'Tide Unit') +
          at('distStmt/distrbtr', 'Sea Archive') +
          at('verStmt', '<version date="2004"/>'),
      ) +
        at('stdyInfo/subject/topcClas', 'Oceans') +
        at('dataAccs/setAvail', '<accsPlac URI="https://example.org"/>') +
        at('dataAccs/setAvail', '<accsPlac URI="https://doi.org/10.5072/t1"/>'),
    );
    const dc = async (xml) => outline(renderings((await read(xml)).study).oai_dc);
    expect(await dc(codebook(inner, 'version="1.2.2"'))).toEqual([
      'identifier https://doi.org/10.5072/t1',
      'creator[xml:lang=en] Tide Unit',
      'publisher[xml:lang=en] Sea Archive',
      'subject[xml:lang=en] Oceans',
      'date[xml:lang=en] 2004',
      'type[xml:lang=en] Dataset',
    ]);
    expect(await dc(codebook(inner))).toEqual(['type[xml:lang=en] Dataset']);
  });
});
