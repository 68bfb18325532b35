import { describe, expect, it } from 'vitest';
import { described, searchable } from '../search/support.js';
import { valuesCase } from '../support/catalogue.js';
import { OWN_STORES } from '../support/own-stores.js';
import { dc } from '../support/records.js';

/** The samples share an identifier and a title, so each is a source of its own. */
async function storeWith(kind, documents) {
  const store = await searchable(kind);
  for (const [source, xml] of Object.entries(documents)) {
    await store.load(xml.replace('case-1', source), { source });
  }
  const nodes = async (fields, args = 'first: 50') =>
    (await store.data(`{ records(${args}) { nodes { ${fields} } } }`)).records.nodes;
  return { ...store, nodes };
}

const OAI_DC = 'metadata(prefix: "oai_dc")';

describe.each(OWN_STORES)('$name', (kind) => {
  it('takes the bare word "Abstract" before a description for no abstract, but keeps it in oai_dc', async () => {
    const record = dc({ title: 'Tides', identifier: 't', description: ['Abstract', 'On tides.'] });
    const store = await storeWith(kind, { record });
    const [{ abstracts, metadata }] = await store.nodes(`abstracts { value } ${OAI_DC}`);
    expect(abstracts).toEqual([{ value: 'On tides.' }]);
    expect(metadata).toContain('>Abstract</dc:description><dc:description>On tides.<');
  });

  it('gives one year in the hit, the facet and the sort, and finds a range by any of its years', async () => {
    const store = await storeWith(kind, {
      deposit: valuesCase('dc-deposit-dates'),
      period: valuesCase('dc-period-covered'),
      range: valuesCase('dc-range'),
      study: valuesCase('ddi-date-in-document'),
      fonds: valuesCase('ead-era'),
    });
    const years = [-300, 1937, 1987, 2004, 2019, null];
    expect(await store.nodes('year', 'sort: YEAR')).toEqual(years.map((year) => ({ year })));
    expect(new Map(await store.facet('YEAR'))).toEqual(
      new Map(years.map((year) => [year && String(year), 1])),
    );
    for (const [filter, found] of [
      [{ yearFrom: 1940, yearTo: 1941 }, ['range']],
      [{ yearFrom: 1938, yearTo: 1938 }, ['range']],
      [{ yearFrom: 1941 }, ['deposit', 'period', 'range', 'study']],
      [{ yearFrom: 1942, yearTo: 1986 }, []],
      [{ yearTo: 1936 }, ['fonds']],
      [{ year: [1937] }, ['range']],
      [{ year: [1940] }, []],
    ]) {
      expect.soft(await store.found(filter), JSON.stringify(filter)).toEqual(found);
    }

    await store.load(valuesCase('dc-range').replace('case-1', 'range').replace('-1941', ''), {
      source: 'range',
    });
    expect(await store.found({ yearFrom: 1940, yearTo: 1941 })).toEqual([]);
  });

  it('counts each language of an element, and composed and decomposed letters as one', async () => {
    const store = await storeWith(kind, { languages: valuesCase('dc-languages') });
    expect((await store.facet('LANGUAGE')).sort()).toEqual([
      ['de', 1],
      ['en', 1],
      ['fr', 1],
    ]);
    expect(await store.found({ language: 'Deutsch' })).toEqual(['languages']);
    const [{ languages, metadata }] = await store.nodes(`languages ${OAI_DC}`);
    expect(languages[0]).toBe('eng; fre');
    expect(metadata).toContain('eng; fre</dc:language><dc:language>en</dc:language>');

    const [composed, decomposed] = ['Åbo', 'Åbo'.normalize('NFD')];
    const named = (name) => ({ title: name, subject: name, creator: name });
    await store.load(described({ a: named(composed), b: named(decomposed) }));
    expect(await store.facet('SUBJECT', { source: 'partner' })).toEqual([[composed, 2]]);
    for (const name of [composed, decomposed]) {
      expect(await store.found({ creator: name, text: name })).toEqual(['a', 'b']);
    }
  });
});

describe('in every format', () => {
  const [kind] = OWN_STORES;
  const only = async (xml, fields) =>
    (await (await storeWith(kind, { one: xml })).nodes(fields))[0];

  it('HTML becomes plain text with its paragraphs', async () => {
    const record = await only(valuesCase('dc-html'), `title abstracts { value } ${OAI_DC}`);
    expect(record).toMatchObject({
      title: 'Growth of Mytilus on piers',
      abstracts: [
        { value: 'Readings of high water & wind.\n\nKept where depth < 5 m.' },
        { value: 'Valid for 0 < x < 1 and for a <name> of any length.' },
      ],
    });
    expect(record.metadata).toContain('<dc:title>Growth of Mytilus on piers</dc:title>');
  });

  it.each(['datacite-subtitle-first', 'ddi-date-in-document', 'ead-era'])(
    'the title of %s loses its tags',
    async (name) => {
      const xml = valuesCase(name).replace(
        /Tide gauge readings|Harbour [\w ]+/g,
        '&lt;i>Rye&lt;/i>',
      );
      expect(await only(xml, 'title')).toEqual({ title: 'Rye' });
    },
  );

  it('unescaped HTML keeps its paragraphs, and a title of nothing but a tag stays', async () => {
    const xml = described({ a: { title: '&lt;br>', description: '<p>a &lt; b</p><p>c</p>' } });
    expect(await only(xml, 'title abstracts { value }')).toEqual({
      title: '<br>',
      abstracts: [{ value: 'a < b\n\nc' }],
    });
  });

  it('the main title comes first, and the subtitle is kept', async () => {
    const xml = valuesCase('datacite-subtitle-first').replace('"Subtitle"', '$& xml:lang="fi"');
    const fields = 'title fi: title(language: "fi") titles { value type } resourceType';
    expect(await only(xml, fields)).toEqual({
      title: 'Tide gauge readings',
      fi: 'Tide gauge readings',
      titles: [
        { value: 'Tide gauge readings', type: null },
        { value: 'Second release', type: 'Subtitle' },
      ],
      resourceType: 'Dataset',
    });
  });

  it("DSpace's qualifiers say what a date or a title is", async () => {
    const fields = {
      'title.subtitle': 'A guide',
      title: 'Tides',
      'date.accessioned': '2001-01-01',
      'date.updated': '2002',
      'date.copyright': '2003',
    };
    expect(await only(described({ a: fields }), 'title year')).toEqual({
      title: 'Tides',
      year: 2003,
    });
  });

  it("a study's own date comes before that of its description", async () => {
    const xml = valuesCase('ddi-date-in-document');
    expect((await only(xml, OAI_DC)).metadata).toContain('>2019-04-02</dc:date>');
    const dated = xml.replace(
      '</IDNo></titlStmt>',
      '$&<prodStmt><prodDate>2020</prodDate></prodStmt>',
    );
    expect(await only(dated, 'year')).toEqual({ year: 2020 });
  });

  it.each([
    ['<unitdate era="bce" normal="0300">300</unitdate>', -300],
    ['<unitdate era="bce" normal="-0300">300</unitdate>', -300],
    ['<unitdate calendar="hijri" normal="1902">1320</unitdate>', 1902],
    ['<unitdate calendar="hijri" normal="1320">1320</unitdate>', null],
    ['<unitdate>1950-1960</unitdate><unitdate>ca. 1900</unitdate>', 1900],
  ])('an archival unit with %s is of %s', async (dates, year) => {
    const xml = valuesCase('ead-era').replace(/<unitdate era.*<\/dsc>/s, `${dates}</did>`);
    expect(await only(xml, 'year')).toEqual({ year });
  });
});
