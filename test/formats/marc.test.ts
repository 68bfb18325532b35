import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { interpret } from '../../formats/interpret.js';
import { originalFor } from '../../formats/original.js';
import { resourceTypeOf } from '../../model/values/resource-type.js';
import { yearOf } from '../../model/values/year.js';
import { newStore } from '../support/own-stores.js';
import { book, fixed, marcXml } from '../support/marc.js';

const CC_BY = 'https://creativecommons.org/licenses/by/4.0/';
const IN_COPYRIGHT = 'http://rightsstatements.org/vocab/InC/1.0/';
const SCAN = 'https://library.example.org/files/scan.pdf';

const interpreted = (fields, options?) =>
  interpret(originalFor('marc21', marcXml(fields, options)), {});
const contentOf = (fields, options?) => interpreted(fields, options).reading.content;
const described = (...fields) => contentOf(book('a', ...fields)).description;
const values = (items) => items.map(({ value }) => value);

describe('a MARC 21 record', () => {
  it.each([
    ['$aTides :$ba history /$cby A. Author.', 'Tides : a history'],
    ['$aTides$ba history$nVolume 2$pThe north', 'Tides : a history. Volume 2. The north'],
    ['$aTides$h[videorecording] =$bMarées.', 'Tides = Marées'],
    ['$aTides$h[map].', 'Tides'],
    ['$aLetters to J.S. /$cAnon.', 'Letters to J.S.'],
    ['$aAnd so on ...', 'And so on ...'],
    ['$aLearning C++ /', 'Learning C++'],
    ['$a<<Die>> Gezeiten', 'Die Gezeiten'],
    ['$a\u0098Les\u009C mare\u0301es.', 'Les marées'],
    ['$kPapers,$f1900-1910.', 'Papers, 1900-1910'],
  ])('has the title of 245 %s', (subfields, title) => {
    expect(interpreted([`245 10${subfields}`]).title).toBe(title);
  });

  it('has no title or identifier made up for it', () => {
    const { faults } = interpreted(['020   $a9780000000002', '246 3 $aA variant']);
    expect(faults.map(({ cause }) => cause)).toEqual(['missing-identifier', 'missing-title']);
  });

  it('sorts its names by role, and gives each in its own script too', () => {
    const found = described(
      '100 1 $6880-01$aPetrov, Ivan I.,$eauthor.$0http://id.example.org/1',
      '700 1 $aReed, Ann,$d1901-1980,$eed.',
      '700 1 $aStone, Bo$d1950-$4aut',
      '700 12$aOther, Al.$tAnother work.',
      '710 2 $aHarbour Board.$bArchive.',
      '880 1 $6100-01/(N$aПетров, Иван.',
      '880 10$6245-02/(N$aПриливы /$cИван Петров.',
    );
    expect(found.creators).toMatchObject([
      { value: 'Petrov, Ivan I.', role: 'author', uri: 'http://id.example.org/1' },
      { value: 'Петров, Иван' },
      { value: 'Stone, Bo, 1950-', role: 'author' },
    ]);
    expect(found.contributors).toMatchObject([
      { value: 'Reed, Ann, 1901-1980', role: 'editor' },
      { value: 'Harbour Board. Archive' },
    ]);
    expect(found.relations).toEqual([{ value: 'Other, Al. Another work', type: 'HasPart' }]);
    expect(values(found.titles)).toEqual(['Title a', 'Приливы']);
  });

  it('reads 264 by its indicator', () => {
    const found = described(
      '264  4$c©1998',
      '264  3$aOulu :$bPrint Co.,$c2001.',
      '264  1$a[Oulu :$bTide Press],$c1999.',
      '264  1$b[publisher not identified]',
    );
    expect(values(found.publishers)).toEqual(['Tide Press']);
    expect(found.contributors).toEqual([{ value: 'Print Co.', role: 'manufacturer' }]);
    expect(found.dates).toMatchObject([{ type: 'Copyrighted' }, { value: '1999', type: 'Issued' }]);
    expect(yearOf({ kind: 'resource', description: found })).toBe(1999);
  });

  it.each([
    [[fixed('s1987'), '260   $cc1987.'], ['1987'], 1987],
    [[fixed('s1994'), '260   $c1373 [1994]'], ['1994', '1373 [1994]'], 1994],
    [[fixed('m19371945')], ['1937-1945'], 1937],
    [[fixed('c19129999')], ['1912-'], 1912],
    [[fixed('r20151752')], ['2015'], 2015],
    [[fixed('e19830615')], ['1983'], 1983],
    [[fixed('s196u')], ['1960-1969'], 1960],
    [[fixed('nuuuuuuuu'), '260   $c[n.d.]'], [], undefined],
  ])('is dated by %j', (fields, dates, year) => {
    const content = contentOf(book('a', ...fields));
    expect([values(content.description.dates), yearOf(content)]).toEqual([dates, year]);
  });

  it('gives its languages, subjects, numbers and holder', () => {
    const found = described(
      fixed('s1987', 'fin'),
      '020   $a0000000019 (pbk.) :$z1111111111',
      '041 1 $afinswe$hger',
      '650  0$aTides$zFinland$xHistory.',
      '852   $aFI-Ou',
      '852   $aHarbour Library,$hShelf 3',
    );
    expect(found).toMatchObject({
      languages: ['fin', 'swe'],
      identifiers: [{ value: '0000000019', type: 'ISBN' }],
      subjects: [{ value: 'Tides -- Finland -- History', scheme: 'lcsh' }],
      places: [{ value: 'Finland' }],
      dataProvider: 'Harbour Library',
    });
    expect(described(fixed('s1987', 'zxx')).languages).toEqual([]);
  });

  it.each([
    ['am', 'Book'],
    ['as', 'Journal'],
    ['ab', 'JournalArticle'],
    ['tm', 'Text'],
    ['cm', 'Text'],
    ['em', 'Image'],
    ['gm', 'Audiovisual'],
    ['jm', 'Sound'],
    ['km', 'Image'],
    ['pc', 'Collection'],
    ['rm', 'PhysicalObject'],
  ])('with the leader type %s is a %s', (type, expected) => {
    const leader = `00000n${type} a2200000 i 4500`;
    expect(resourceTypeOf(contentOf(book('a', fixed('s1987')), { leader }))).toBe(expected);
  });

  it('tells media from pages', () => {
    const at = (path) => `https://library.example.org/${path}`;
    const { links, media, relations } = described(
      `856 40$u${at('record/1')}$yCatalogue`,
      `856 40$u${SCAN}`,
      `856 41$u${at('get/7')}$qimage/tiff`,
      `856 42$u${at('cover/7')}$3Cover image`,
      `856 41$u${at('toc.html')}$3Table of contents`,
    );
    expect(links).toEqual([{ url: at('record/1'), label: 'Catalogue', isLandingPage: true }]);
    expect(media.map(({ kind, isPreview }) => [kind, isPreview])).toEqual([
      ['text', undefined],
      ['image', undefined],
      ['image', true],
    ]);
    expect(values(relations)).toEqual([at('toc.html')]);
  });
});

describe('what is published of MARC 21', () => {
  const publishedBy = async (store, records) => {
    await store.load(
      `<collection>${records.map((fields) => marcXml(fields)).join('')}</collection>`,
    );
    const texts = {};
    for (const each of await store.records()) {
      texts[each.sourceIdentifier] = JSON.stringify(each) + (await store.xml(each.id, 'oai_dc'));
    }
    return texts;
  };

  it('has a file only under a clear statement', async () => {
    const file = `856 40$u${SCAN}`;
    const licence = `540   $aCreative Commons Attribution$u${CC_BY}`;
    const open = {
      licensed: [licence, file],
      unrestricted: [licence, '506 0 $aOpen access.', file],
      afterEmbargo: [licence, '506 1 $g20010101', file],
      ofTheFile: [`${file}$r${CC_BY}`],
      sameMaterials: [`540   $3Scan$u${CC_BY}`, `${file}$3Scan`],
    };
    const closed = {
      silent: [file],
      inProse: [`540   $aThe cover is under ${CC_BY} only.`, file],
      ofMetadata: [`540   $3Metadata$u${CC_BY}`, file],
      otherMaterials: [`540   $3Cover$u${CC_BY}`, file],
      restricted: [licence, '506 1 $aAsk the librarian.', file],
      authorised: [licence, '506   $fOnline access with authorization$2star', file],
      embargoed: [licence, '506 1 $g29990101', file],
      restrictedFile: [licence, `${file}$71`],
      privately: [licence, `542 0 $lIn copyright$u${IN_COPYRIGHT}`, file],
    };
    const records = Object.entries({ ...open, ...closed }).map(([id, fields]) =>
      book(id, ...fields),
    );
    const texts = await publishedBy(await newStore(), records);
    expect(Object.keys(texts)).toHaveLength(records.length);
    const shown = Object.keys(texts).filter((id) => texts[id].includes(SCAN));
    expect(shown.sort()).toEqual(Object.keys(open).sort());
  });

  it('has no text for staff', async () => {
    const { a } = await publishedBy(await newStore(), [
      book(
        'a',
        ...['090', '541', '583', '590', '599', '690', '852', '949'].map(
          (tag) => `${tag}   $aSECRET$xSECRET`,
        ),
        '500   $aA public note.$9SECRET$xSECRET',
        '542 0 $fSECRET$lSECRET',
        '561 0 $aSECRET',
        '561   $aSECRET',
        '561 1 $aOnce in the harbour office.',
        '856 40$uhttps://library.example.org/1$xSECRET',
        '880 0 $6561-01$aSECRET',
        '880   $6590-00$aSECRET',
      ),
    ]);
    expect(a).toMatch(/A public note.*Once in the harbour office/);
    expect(a).not.toContain('SECRET');
  });

  it('has no withheld address, wherever the record repeats it', async () => {
    const places = [
      '024 7 $2uri$a',
      '100 1 $aName$0',
      '246 3 $aSee ',
      '500   $aAt ',
      '505 0 $a',
      '506   $u',
      '520   $a',
      '540   $u',
      '650  0$aTides$0',
      '776 08$t',
      '852   $aThe library at ',
      '856 42$qtext/html$u',
      '856 40$uhttps://library.example.org/1$y',
      '880   $6500-00$a',
    ];
    const anyRecord = fc.record({
      name: fc.stringMatching(/^[a-z]{1,8}(?:[ &é][a-z]{1,4})?$/),
      mark: fc.constantFrom('.pdf', '.jpg?size=2', '$qaudio/mpeg', '$3Thumbnail'),
      repeats: fc.subarray(places),
      rights: fc.subarray([`540   $u${IN_COPYRIGHT}`, '506 1 $aClosed.']),
    });
    const records = fc.sample(anyRecord, 60).map(({ name, mark, repeats, rights }, index) => {
      const location = `https://files.example.org/gated/${name}${mark}`;
      const [url] = location.split('$');
      return book(index, `856 40$u${location}`, ...rights, ...repeats.map((place) => place + url));
    });
    const texts = Object.values(await publishedBy(await newStore(), records));
    expect(texts).toHaveLength(records.length);
    expect(texts.filter((text) => text.includes('/gated/'))).toEqual([]);
  });
});
