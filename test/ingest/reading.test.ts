import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { Document } from '../../ingest/xml/document.js';
import { entriesFor } from '../../ingest/run/entries.js';
import { Notes } from '../../ingest/run/notes.js';
import { titleOf } from '../../model/content.js';
import { XML_LIMITS } from '../../xml/limits.js';
import {
  component,
  dc,
  DC_NAMESPACES,
  findingAid,
  record,
  response,
  titled,
} from '../support/records.js';

function* cut(bytes, sizes) {
  for (let at = 0, step = 0; at < bytes.length;) {
    yield bytes.subarray(at, (at += sizes[step++ % sizes.length]));
  }
}

async function read(input, sizes = [65_536]) {
  const notes = new Notes();
  const document = new Document({ name: 'input' }, notes);
  const entries = [];
  for await (const records of document.read(cut(Buffer.from(input), sizes))) {
    for (const received of records) entries.push(...entriesFor(received, {}));
  }
  const good = entries.filter(({ type }) => type === 'record');
  return {
    token: document.envelope.token,
    truncated: document.truncated,
    whyEmpty: document.records === 0 ? document.whyEmpty() : undefined,
    titles: good.map(({ reading }) => titleOf(reading.content)),
    originals: good.map(({ original }) => original.text),
    rejections: entries.flatMap(({ rejection }) => rejection ?? []),
    warnings: notes.lines(),
  };
}

const bare = (title) => dc({ identifier: 'id', title });
const declared = (encoding, xml) => `<?xml version="1.0" encoding="${encoding}"?>\n${xml}`;
const TITLE = 'Åbo – “café” €5';

describe('a file as people save it', () => {
  it.each([
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${declared('UTF-8', bare(TITLE))}`)],
    ['UTF-8 with a mark under an old declaration', `\uFEFF${declared('ISO-8859-1', bare(TITLE))}`],
    ['UTF-8 that claims UTF-16', declared('utf-16', bare(TITLE))],
    ['UTF-16, little end first', iconv.encode(bare(TITLE), 'utf-16le', { addBOM: true })],
    [
      'UTF-16, big end first, with no mark',
      iconv.encode(declared('UTF-16', bare(TITLE)), 'utf-16be'),
    ],
    ['Windows-1252', iconv.encode(declared('windows-1252', bare(TITLE)), 'windows-1252')],
    [
      'Windows-1252 that claims Latin-1',
      iconv.encode(declared('ISO-8859-1', bare(TITLE)), 'win1252'),
    ],
    [
      'CRLF and indentation',
      declared('UTF-8', bare(`\r\n\t  ${TITLE.replace(' ', '\r\n  ')}\r\n`)),
    ],
    ['a blank line first', `\n${declared('UTF-8', bare(TITLE))}`],
    ['CDATA', bare(`<![CDATA[${TITLE}]]>`)],
    [
      'a DOCTYPE with an external DTD',
      `<!DOCTYPE dc SYSTEM "http://127.0.0.1:9/dc.dtd">${bare(TITLE)}`,
    ],
    [
      'entities',
      `<!DOCTYPE d [<!-- it's > --><!ENTITY a "Åbo"><!ENTITY t '&a; –'>]>${bare('&t; “café” &#x20AC;5')}`,
    ],
  ])('gives the same record: %s', async (_name, input) => {
    expect(await read(input)).toMatchObject({ titles: [TITLE], warnings: [] });
  });

  it.each([
    ['KOI8-R', 'Архив'],
    ['Shift_JIS', '図書館'],
    ['ISO-8859-7', 'Αρχείο'],
  ])('honours the declared encoding %s', async (encoding, title) => {
    const bytes = iconv.encode(declared(encoding, bare(title)), encoding);
    expect((await read(bytes, [1])).titles).toEqual([title]);
  });

  it.each([
    [bare('R&D; Q & A'), 'R&D; Q & A', /input, line 1: an undeclared entity was read as text/],
    [bare('a<![CDATA[ & ]]>b & c'), 'a & b & c', /a bare & was read as text$/],
    [`\n\n${bare('caf&eacute;')}`, 'café', /line 3: an undeclared entity was read as in HTML/],
    [bare('a\x0Bb&#1;c&#xD800;'), 'abc', /XML forbids was removed \(and 2 more/],
    [iconv.encode(bare(TITLE), 'win1252'), TITLE, /not UTF-8 was read as Windows-1252/],
    [
      iconv.encode(`<!DOCTYPE d [<!ENTITY t "${TITLE}">]>${bare('&t;')}`, 'win1252'),
      TITLE,
      /not UTF-8 was read as Windows-1252/,
    ],
    [`<b>Warning</b>: x\n${declared('UTF-8', bare('a'))}`, 'a', /before the root element/],
    [
      `<!DOCTYPE d [<!ENTITY e SYSTEM "file:///no/such">]>${bare('a&e;')}`,
      'a',
      /nothing is ever fetched/,
    ],
  ])('is mended, with a warning (%#)', async (input, title, warning) => {
    const { titles, warnings } = await read(input);
    expect(titles).toEqual([title]);
    expect(warnings[0]).toMatch(warning);
  });

  it('keeps the namespaces that an envelope declared', async () => {
    const page = response([record('a', dc({ title: 'A' }, ''))]).replace(
      '<OAI-PMH',
      `$& ${DC_NAMESPACES}`,
    );
    const { originals } = await read(page);
    expect(originals[0]).toContain(DC_NAMESPACES);
  });

  it('reads responses saved one after another', async () => {
    const pages = ['a', 'b'].map((id) => declared('UTF-8', response([titled(id, id)])));
    expect(await read(pages.join('\n'))).toMatchObject({ titles: ['a', 'b'], rejections: [] });
  });
});

describe('input that holds no records', () => {
  it.each([
    ['<export><row/></export>', /no records were found: the root element is <export>/],
    ['<collection xmlns="urn:example:unimarc"><record/></collection>', /it is UNIMARC/],
    ['<TEI xmlns="http://www.tei-c.org/ns/1.0"/>', /it is TEI/],
    ['<!doctype html><html><body><p>Log in<br></body></html>', /it is an HTML page/],
    ['<a><b></a>', /not well-formed XML \(line 1: expected <\/b>\)/],
    ['<OAI-PMH><error code="badVerb">No</error></OAI-PMH>', /the OAI-PMH error badVerb \(No\)/],
  ])('is named for what it is: %s', async (input, why) => {
    expect(await read(input)).toMatchObject({
      whyEmpty: expect.stringMatching(why),
      rejections: [],
    });
  });

  it.each([
    ['', /it is empty/],
    ['{"a": 1}', /not XML.*starts with/],
    [declared('EBCDIC-X', bare('a')), /encoding "EBCDIC-X"/],
  ])('is refused when it is not XML at all: %s', async (input, why) => {
    await expect(read(input)).rejects.toThrow(why);
  });
});

describe('limits', () => {
  const levels = Array.from(
    { length: 9 },
    (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`,
  );

  it.each([
    ['one entity', `<!ENTITY e0 "ha">${levels.join('')}`, '&e9;', /limit of 1 MiB/],
    ['many uses', `<!ENTITY e "${'x'.repeat(100_000)}">`, '&e;'.repeat(5000), /limit of 10 MiB/],
    ['a loop', '<!ENTITY a "&b;"><!ENTITY b "&a;">', '&a;', /limit of 16 levels/],
  ])('stop entity expansion by %s', async (_name, subset, title, limit) => {
    await expect(read(`<!DOCTYPE d [${subset}]>${bare(title)}`)).rejects.toThrow(limit);
  });

  it.each([
    ['nesting', '<i>'.repeat(300) + '</i>'.repeat(300), /deeper than the limit of 256/],
    ['size', 'x'.repeat(XML_LIMITS.recordSize + 1), /size limit of 32 MiB/],
  ])('on %s cost only the record that passes them', async (_name, title, message) => {
    const { titles, rejections } = await read(
      response([titled('a', 'A'), titled('b', title), titled('c', 'C')]),
    );
    expect(titles).toEqual(['A', 'C']);
    expect(rejections).toMatchObject([
      {
        identifier: 'b',
        rawIsCut: true,
        faults: [{ cause: 'limit', message: expect.stringMatching(message) }],
      },
    ]);
  });

  it("do not count a codebook's variables", async () => {
    const variables = `<var name="v"><labl>${'x'.repeat(1000)}</labl></var>`.repeat(34_000);
    const study =
      '<stdyDscr><citation><titlStmt><titl>T</titl><IDNo>1</IDNo></titlStmt></citation></stdyDscr>';
    const { titles, originals } = await read(
      `<codeBook>${study}<dataDscr>${variables}</dataDscr></codeBook>`,
    );
    expect(titles).toEqual(['T']);
    expect(originals[0]).toBe(`<codeBook>${study}</codeBook>`);
  });
});

describe('damage', () => {
  it('is quarantined with its text, its identifier and its place', async () => {
    const broken = titled('b', 'one\ntwo <i>three');
    const { titles, rejections, token } = await read(
      response([titled('a', 'A'), broken], { token: 't' }),
    );
    expect({ titles, token }).toEqual({ titles: ['A'], token: 't' });
    expect(rejections).toMatchObject([
      {
        identifier: 'b',
        place: 'input, line 6',
        raw: broken.replace('<record', '$& xmlns="http://www.openarchives.org/OAI/2.0/"'),
        faults: [{ cause: 'ill-formed', message: 'expected </i>', line: 2 }],
      },
    ]);
  });

  it('leaves a record its own identifier inside a wrapper that has no header', async () => {
    const { rejections } = await read(`<record>${bare('a < b')}</record>`);
    expect(rejections).toMatchObject([{ identifier: 'id' }]);
  });

  it.each([
    [2, undefined],
    [3000, true],
  ])('in a finding aid of %i components says whether its text is cut', async (count, isCut) => {
    const components = Array.from({ length: count }, () => component('x'.repeat(500)));
    const { rejections } = await read(findingAid('f', 'F', ...components, component('a < b')));
    expect(rejections.map(({ identifier, rawIsCut }) => [identifier, rawIsCut])).toEqual([
      ['f', isCut],
    ]);
  });

  it('by an open comment leaves the next record its repairs', async () => {
    const { titles } = await read(response([titled('a', '<!-- A'), titled('b', 'R&D')]));
    expect(titles).toEqual(['R&D']);
  });

  it.each([
    ['no later one ends', [], []],
    ['a later one ends', [titled('z', '<![CDATA[&e;]]> &')], ['&e; &']],
    ['is not the last such', [titled('y', '<![CDATA['), titled('z', 'Q & A')], ['Q & A']],
  ])(
    'by an open CDATA section that %s leaves later records their repairs',
    async (_, more, last) => {
      const records = [titled('a', '<![CDATA[A'), titled('b', 'R&D &e; &amp;&#33;'), ...more];
      const page = `<!DOCTYPE d [<!ENTITY e "&amp;c">]>${' '.repeat(3000)}${response(records, { token: 't' })}`;
      for (const size of [7, 65_536]) {
        const { titles, token, warnings } = await read(page, [size]);
        expect({ titles, token }).toEqual({ titles: ['R&D &c &!', ...last], token: 't' });
        expect(warnings).toContainEqual(
          expect.stringContaining('line 5: a bare & was read as text'),
        );
      }
    },
  );

  it('by a CDATA section that is never closed is named, at its own line', async () => {
    const page = response(['a', 'b', 'c'].map((id) => titled(id, '<![CDATA[A')));
    for (const size of [7, 65_536]) {
      const { rejections } = await read(page, [size]);
      expect(rejections.map(({ place, faults }) => `${place}: ${faults[0].message}`)).toEqual(
        [4, 5, 6].map((line) => `input, line ${line}: a CDATA section is not closed`),
      );
    }
  });

  it('by a record of very many elements costs it only if it is too large', async () => {
    const subjects = '<dc:subject>a</dc:subject>'.repeat(XML_LIMITS.elementsBeforeMeasuring + 9000);
    const many = record('b', dc({ title: 'B' }).replace('</dc:title>', `$&${subjects}`));
    const { titles } = await read(response([titled('a', 'A'), many, titled('c', 'C')]));
    expect(titles).toEqual(['A', 'B', 'C']);
  });

  it.each(['a < b', '<![CDATA[a', '<i>a'])(
    'by %s in a bare record costs no record of another format',
    async (title) => {
      const next = `<aids>${findingAid('f', 'Fonds')}</aids>`;
      const { titles, rejections } = await read(
        `<all>${bare(title)}\n${next}${bare('Last')}</all>`,
      );
      expect(titles).toEqual(['Fonds', 'Last']);
      expect(rejections.map(({ raw }) => raw)).toEqual([bare(title)]);
    },
  );

  it('makes no record of what a broken one embeds', async () => {
    const embedded = component('a < b', `<objectxmlwrap>${bare('Embedded')}</objectxmlwrap>`);
    const { titles } = await read(`<all>${findingAid('f', 'F', embedded)}${bare('Next')}</all>`);
    expect(titles).toEqual(['Next']);
  });

  it.each(['<dc:dc:i/>', '<dc:1/>', '<i dc:xml:lang="en"/>', '<i :a="b"/>'])(
    'includes a name that namespaces forbid: %s',
    async (markup) => {
      const { titles, rejections } = await read(
        response([titled('a', `A${markup}`), titled('b', 'B')]),
      );
      expect(titles).toEqual(['B']);
      expect(rejections[0].faults[0].message).toMatch(/is not a name with at most one prefix/);
    },
  );

  it('between records is only a warning', async () => {
    const page = response([
      titled('a', 'A'),
      '<br><b>Notice</b>: undefined index',
      titled('b', 'B'),
    ]);
    expect(await read(page)).toMatchObject({
      titles: ['A', 'B'],
      rejections: [],
      truncated: undefined,
    });
  });

  it('at the end keeps the complete records, and says where', async () => {
    const page = response([titled('a', 'A'), titled('b', 'B')]);
    const { titles, truncated } = await read(page.slice(0, page.lastIndexOf('</dc:title>')));
    expect(titles).toEqual(['A']);
    expect(truncated).toMatch(/^line 5: the input ends/);
  });

  const injuries = fc.oneof(
    fc
      .constantFrom(
        '<',
        '</x>',
        '<x>',
        '<x y>',
        '<![CDATA[',
        '<!--',
        '<?',
        '"',
        ']]>',
        '<u:x/>',
        '</record>',
      )
      .map((debris) => (text, at) => text.slice(0, at) + debris + text.slice(at)),
    fc
      .integer({ min: 1, max: 400 })
      .map((length) => (text, at) => text.slice(0, at) + text.slice(at + length)),
  );
  const titleNumber = (number) => `Ä${number} <![CDATA[&]]><!-- note --> 𝒳`;
  const layouts = [
    [
      'a response',
      (id, title) => titled(id, title),
      (all) => response(all, { token: 'next' }),
      'next',
    ],
    [
      'a wrapper',
      (identifier, title) => dc({ identifier, title }),
      (all) => `<all>${all.join('\n')}</all>`,
    ],
    [
      'a wrapper around each record',
      (identifier, title) => `<record>${dc({ identifier, title })}</record>`,
      (all) => `<records>${all.join('\n')}</records>`,
    ],
  ];
  const damaged = (make) =>
    fc.tuple(fc.nat(4), fc.nat(), injuries).map(([victim, at, injure]) => {
      const all = Array.from({ length: 5 }, (_, number) =>
        make(`id${number}`, titleNumber(number)),
      );
      // After the start tag: a section opened before it, and closed by the next record, is no damage.
      const start = all[victim].indexOf('>') + 1;
      all[victim] = injure(all[victim], start + (at % (all[victim].length - start)));
      return { victim, all };
    });

  it.each(layouts)('to one record in %s never costs another', async (_name, make, wrap, token) => {
    const property = fc.asyncProperty(damaged(make), async ({ victim, all }) => {
      const result = await read(wrap(all));
      const others = [0, 1, 2, 3, 4]
        .filter((number) => number !== victim)
        .map((number) => `Ä${number} & 𝒳`);
      expect(result.titles).toEqual(expect.arrayContaining(others));
      expect(result.titles.length + result.rejections.length).toBeGreaterThanOrEqual(5);
      expect(result.token).toBe(token);
    });
    await fc.assert(property, { numRuns: 500 });
  });

  it.each(layouts)('in %s is read the same wherever the chunks end', async (_name, make, wrap) => {
    const sizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 });
    const padding = `<!--${' '.repeat(3000)}-->\r\n`;
    const property = fc.asyncProperty(damaged(make), sizes, async ({ all }, chunkSizes) => {
      const input = padding + wrap(all).replaceAll('\n', '\r\n');
      const [whole, chunked] = [await read(input), await read(input, chunkSizes)];
      const facts = ({ rejections, warnings, ...rest }) => ({
        ...rest,
        warnings: warnings.map((line) => line.replace(/line \d+/, '')).sort(),
        rejections: rejections.map(({ raw, faults }) => [raw, faults]),
      });
      expect(facts(chunked)).toEqual(facts(whole));
    });
    await fc.assert(property);
  });

  it('gives the same components wherever the chunks end', async () => {
    const series = Array.from({ length: 30 }, (_, at) =>
      component(`Série ${at}`, component('File')),
    );
    const input = findingAid('f', 'Fonds', ...series);
    const whole = await read(input);
    expect(whole.titles).toHaveLength(61);
    const property = fc.asyncProperty(fc.integer({ min: 1, max: 200 }), async (size) => {
      expect(await read(input, [size])).toEqual(whole);
    });
    await fc.assert(property, { numRuns: 20 });
  });
});
