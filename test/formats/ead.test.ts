import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  c,
  CONTROL,
  did,
  ead2002,
  ead3,
  HEADER,
  listing,
  publishFindingAid,
} from '../support/ead.js';

const CC_BY = 'http://creativecommons.org/licenses/by/4.0/';
const IN_COPYRIGHT = 'http://rightsstatements.org/vocab/InC/1.0/';
const titleOf = ({ description }) => description.titles[0]?.value;
const values = (texts) => texts.map(({ value }) => value);

describe('a title with markup', () => {
  const TITLES = [
    ['Records<unitdate>1925-1965</unitdate>', 'Records 1925-1965'],
    ['Letters,<unitdate>undated</unitdate>', 'Letters, undated'],
    ['<unitdate>1925</unitdate><unitdate>1930</unitdate>Minutes', '1925 1930 Minutes'],
    ['Letters to<persname>Ada Tern</persname>, copies', 'Letters to Ada Tern, copies'],
    ['Maps (<unitdate>1925</unitdate>)', 'Maps (1925)'],
    ['The <date>1920</date>s', 'The 1920s'],
    ['H<emph render="sub">2</emph>O', 'H2O'],
    ['致<persname>魯迅</persname>信', '致魯迅信'],
  ];

  it('has a space where two values would run together, and nowhere else', async () => {
    const { components } = await publishFindingAid(
      ead2002(listing(...TITLES.map(([title]) => c(did(title))))),
    );
    expect(components.map(titleOf)).toEqual(TITLES.map(([, title]) => title));
  });

  it('leaves a component the identifier that was made without the space', async () => {
    const keyOf = async (unit) =>
      (await publishFindingAid(ead2002(listing(c(unit))))).components[0].key;
    expect(await keyOf(did('Records<unitdate>1925</unitdate>'))).toBe(
      await keyOf(did('Records1925', '<unitdate>1925</unitdate>')),
    );
  });
});

describe('a finding aid', () => {
  it('is read from EAD 2002', async () => {
    const { findingAid } = await publishFindingAid(
      ead2002(
        did(
          'The <emph>Harbour</emph> Board,<lb/><unitdate normal="1850/1901-05">about 1850 on</unitdate>',
          `<unitid>HB</unitid><abstract>Minutes.</abstract><physloc>Vault</physloc>
          <origination label="creator"><corpname authfilenumber="https://example.org/n/1">Harbour Board</corpname></origination>
          <origination label="source"><corpname>Port Museum</corpname></origination>
          <repository>Port Archive<address><addressline>Quay 1</addressline></address></repository>
          <physdesc><extent>2 boxes</extent><extent>(1 m)</extent></physdesc>
          <langmaterial>In <language langcode="dut">Dutch</language></langmaterial>`,
        ) +
          `<scopecontent><head>Scope</head><p>Tolls.</p><list><item>Ships</item><item>Cranes</item></list></scopecontent>
          <descgrp><bioghist><p>Founded early.</p></bioghist><accessrestrict><p>Open.</p></accessrestrict></descgrp>
          <controlaccess><controlaccess><subject source="local">Ports</subject></controlaccess>
          <geogname>North Sea</geogname><genreform>Minutes</genreform></controlaccess>`,
      ),
    );
    const eng = (value) => ({ value, language: 'eng' });
    expect(findingAid.description).toEqual({
      titles: [eng('The Harbour Board, about 1850 on')],
      creators: [{ value: 'Harbour Board', role: 'creator', uri: 'https://example.org/n/1' }],
      contributors: [{ value: 'Port Museum', role: 'source' }],
      subjects: [{ ...eng('Ports'), scheme: 'local' }],
      abstracts: [eng('Minutes.'), eng('Tolls.\n\nShips Cranes')],
      publishers: [{ value: 'Port Archive' }],
      dates: [{ value: 'about 1850 on', fromYear: 1850, toYear: 1901 }],
      places: [eng('North Sea')],
      types: [{ value: 'fonds' }, eng('Minutes')],
      formats: [eng('2 boxes (1 m)')],
      languages: ['dut'],
      identifiers: [{ value: 'HB' }],
      links: [{ url: 'https://example.org/aids/7' }],
      relations: [],
      rightsNotes: [],
      media: [],
    });
    expect(findingAid.unit).toEqual({
      level: 'fonds',
      unitIds: ['HB'],
      containers: [],
      history: [eng('Founded early.')],
      arrangement: [],
      accessRestrictions: [eng('Open.')],
      locations: [eng('Vault')],
    });
  });

  it('is read from EAD3', async () => {
    const { findingAid } = await publishFindingAid(
      ead3(
        `<did><unittitle>Mylly</unittitle><unittitle lang="swe">Kvarnen</unittitle>
        <unitdatestructured unitdatetype="bulk"><datesingle standarddate="1910"/></unitdatestructured>
        <unitdatestructured><daterange><fromdate standarddate="1900-05">May 1900</fromdate><todate standarddate="1920">1920</todate></daterange></unitdatestructured>
        <origination><corpname relator="owner"><part>Mill Company</part><part>Office</part></corpname></origination>
        <physdescstructured><quantity>3</quantity><unittype>boxes</unittype></physdescstructured></did>
        <controlaccess><subject><part>Mills</part><part>History</part></subject></controlaccess>`,
      ),
    );
    expect(findingAid.description).toMatchObject({
      titles: [
        { value: 'Mylly', language: 'fin' },
        { value: 'Kvarnen', language: 'swe' },
      ],
      dates: [
        { value: 'May 1900-1920', fromYear: 1900, toYear: 1920 },
        { value: '1910', type: 'bulk' },
      ],
      creators: [{ value: 'Mill Company, Office', role: 'owner' }],
      subjects: [{ value: 'Mills -- History' }],
      formats: [{ value: '3 boxes' }],
      publishers: [{ value: 'County Archive' }],
      links: [{ url: 'https://example.org/aids/3' }],
    });
  });

  it('takes titleproper when it has no unittitle', async () => {
    const { findingAid } = await publishFindingAid(
      ead2002(`${did('')}<dsc>${c(did('Maps'))}</dsc>`),
    );
    expect(titleOf(findingAid)).toBe('Guide to the harbour records');
  });

  it.each([
    ['<eadid identifier="a">b</eadid>', 'b'],
    ['<eadid identifier="a" url="https://example.org/u"/>', 'a'],
    ['<eadid url="https://example.org/u"/>', 'https://example.org/u'],
    ['<eadid/>', 'HB'],
  ])('with %s is known as %s', async (eadid, identifier) => {
    const header = HEADER.replace(/<eadid.*<\/eadid>/, eadid);
    const { findingAid } = await publishFindingAid(
      ead2002(did('a', '<unitid>HB</unitid>'), header),
    );
    expect(findingAid.sourceIdentifier).toBe(identifier);
  });
});

describe('a component', () => {
  it.each([
    ['<unitdate>1900</unitdate><unitid>A1</unitid>', '1900'],
    ['<unitid>A1</unitid><container>3</container>', 'A1'],
    [
      '<container type="box">3</container><container type="folder">4</container>',
      'box 3, folder 4',
    ],
    ['', 'Maps'],
  ])('with no title and %j is called %s', async (facts, title) => {
    const tree = c(did('Maps') + c(did('') + c(did('', facts))));
    const { components } = await publishFindingAid(ead2002(listing(tree)));
    expect(titleOf(components[2])).toBe(title);
  });

  it('inherits institution, language and landing page, and knows its parent', async () => {
    const tree = `<c01 id="s">${did('Maps')}<c02 level="otherlevel" otherlevel="sheet">${did('Quay')}</c02></c01>`;
    const { components } = await publishFindingAid(ead2002(listing(tree)));
    expect(components[1]).toMatchObject({
      parentKey: 's',
      description: {
        titles: [{ value: 'Quay', language: 'eng' }],
        publishers: [{ value: 'Town Archive' }],
        types: [{ value: 'sheet' }],
        links: [{ url: 'https://example.org/aids/7' }],
        relations: [{ value: 'Maps', type: 'IsPartOf' }],
      },
    });
  });

  it('has a key of its own though ids and titles repeat', async () => {
    const repeated = c(did('Maps') + c(did('Quay')), 'id="x"');
    const { components } = await publishFindingAid(ead2002(listing(repeated, repeated, repeated)));
    expect(components[0].key).toBe('x');
    expect(new Set(components.map(({ key }) => key)).size).toBe(6);
  });

  const facts = fc.constantFrom(
    did('Maps'),
    did('Deeds'),
    did('Maps', '<unitdate>1900</unitdate>'),
    did(''),
    did('', '<container>1</container>'),
  );
  const { tree } = fc.letrec((tie) => ({
    tree: fc.record({
      facts,
      below: fc.oneof({ maxDepth: 2 }, fc.constant([]), fc.array(tie('tree'), { maxLength: 3 })),
    }),
  }));
  const markup = ({ facts, below }) => c(facts + below.map(markup).join(''));
  const newcomer = fc.constantFrom(
    did('New'),
    did('Maps', '<unitid>New</unitid>'),
    did('', '<container>New</container>'),
  );

  it('keeps its key when a sibling is inserted anywhere', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(tree, { minLength: 1, maxLength: 4 }),
        newcomer,
        fc.nat(),
        async (trees, added, pick) => {
          const before = ead2002(listing(...trees.map(markup)));
          const places = [...before.matchAll(/<c |<\/c>/g)].map(({ index }) => index);
          const at = places[pick % places.length];
          const after = before.slice(0, at) + c(added) + before.slice(at);
          const keys = async (input) =>
            (await publishFindingAid(input)).components
              .filter(
                ({ description, unit }) => !JSON.stringify([description, unit]).includes('New'),
              )
              .map(({ key }) => key);
          const old = await keys(before);
          expect(await keys(after)).toEqual(old);
          expect(new Set(old).size).toBe(places.length / 2);
        },
      ),
      { numRuns: 20 },
    );
  });
});

describe('rights and media', () => {
  const dao = '<dao xlink:href="https://example.org/scans/1.jpg"/>';
  const restrict = (inside) => `<userestrict><head>Use</head><p>${inside}</p></userestrict>`;

  it.each([
    ['nothing', '', 'OPEN', CC_BY],
    [
      'a linked statement',
      restrict(`<extref xlink:href="${IN_COPYRIGHT}">See</extref>`),
      'METADATA_ONLY',
      IN_COPYRIGHT,
    ],
    ['prose', restrict('Ask first.'), 'METADATA_ONLY', undefined],
    [
      'prose that the operator maps',
      restrict('Free to use.'),
      'OPEN',
      'http://rightsstatements.org/vocab/NKC/1.0/',
    ],
  ])(
    'below an open finding aid, a series that says %s decides for its items',
    async (_name, own, access, statement) => {
      const { components } = await publishFindingAid(
        ead2002(`${did('a')}${restrict(CC_BY)}<dsc>${c(did('b') + own + c(did('c', dao)))}</dsc>`),
        { mappings: { 'free to use.': 'http://rightsstatements.org/vocab/NKC/1.0/' } },
      );
      const { tier, description } = components[1];
      expect([tier.access, tier.statement]).toEqual([access, statement]);
      expect(description.media).toHaveLength(access === 'OPEN' ? 1 : 0);
    },
  );

  it('does not let a licence on the metadata open a medium', async () => {
    const { findingAid } = await publishFindingAid(
      ead3(did('a', '<dao daotype="derived" href="https://example.org/1.jpg"/>'), CONTROL),
    );
    expect(findingAid).toMatchObject({ tier: { access: 'METADATA_ONLY' }, withheldMedia: 1 });
  });

  it('groups the renditions of a daogrp', async () => {
    const group = `<daogrp><daodesc><p>Song</p></daodesc><daoloc xlink:href="s.mp3"/><daoloc xlink:href="t" xlink:role="image/png"/></daogrp>`;
    const { findingAid } = await publishFindingAid(
      ead2002(did('a', dao + group) + restrict(CC_BY)),
    );
    expect(findingAid.description.media).toMatchObject([
      { kind: 'image', group: 0 },
      { url: 's.mp3', kind: 'audio', group: 1, label: 'Song' },
      { url: 't', kind: 'image', group: 1, mediaType: 'image/png' },
    ]);
  });
});

describe('the same finding aid saved another way', () => {
  const origination =
    '<origination><corpname>Board</corpname><corpname>Town</corpname></origination>';
  const item = c(
    did('A <emph>new</emph> quay', '<dao xlink:actuate="onLoad" xlink:href="q.jpg"/>'),
    'level="item"',
  );
  const plain = ead2002(
    `${did('Harbour', origination)}<userestrict><p>${CC_BY}</p></userestrict><dsc>${item}${c(did('b') + item)}</dsc>`,
  );
  const dtd = plain.replace(/ xmlns[:\w]*="[^"]*"|xlink:/g, '').replaceAll('onLoad', 'onload');
  const envelope = (inside) =>
    `<record xmlns="http://www.openarchives.org/OAI/2.0/"><header><identifier>aid-7</identifier></header><metadata>${inside}</metadata></record>`;
  const prefixed = plain
    .replace(/<(\/?)/g, '<$1e:')
    .replace('xmlns=', 'xmlns:e=')
    .replace(/xlink(?=[:=])/g, 'x');

  it.each([
    ['indented, with CRLF', plain.replaceAll('><', '>\r\n\t<').replace('A <', 'A\r\n <')],
    ['with other prefixes', prefixed],
    ['with prefixes, in an envelope', envelope(prefixed)],
    ['for the DTD', `<!DOCTYPE ead SYSTEM "ead.dtd">${dtd}`],
    ["in the envelope's namespace", envelope(dtd)],
    ['in capitals', dtd.replace(/<\/?\w+| \w+=/g, (name) => name.toUpperCase())],
    ['with CDATA', plain.replace('>Harbour<', '>Har<![CDATA[bour]]><')],
  ])('%s gives the same records and bytes', async (_name, input) => {
    const outcome = async (saved) => {
      const { findingAid, components, xml } = await publishFindingAid(saved);
      return [
        xml,
        findingAid.description,
        components.map(({ key, description }) => [key, description]),
      ];
    };
    expect(await outcome(input)).toEqual(await outcome(plain));
  });

  it.each([
    ['no namespace', ''],
    ['the undeprecated namespace', ' xmlns="http://ead3.archivists.org/schema/undeprecated/"'],
  ])('EAD3 with %s is EAD3', async (_name, declaration) => {
    const input = ead3(listing(c(did('Maps'))));
    const { xml } = await publishFindingAid(input.replace(/ xmlns="[^"]*"/, declaration));
    expect(xml).toBe((await publishFindingAid(input)).xml);
    expect(xml).toMatch(/^<ead xmlns="http:\/\/ead3.archivists.org\/schema\/"/);
  });

  it('reads the notes and the language of version 1.0', async () => {
    const old = ead2002(
      `${did('a')}<admininfo><accessrestrict>Open.</accessrestrict></admininfo><organization><p>By year.</p></organization>`,
    );
    const { findingAid, xml } = await publishFindingAid(
      old.replace('level=', 'langmaterial="fre" level='),
    );
    expect(findingAid.description.languages).toEqual(['fre']);
    expect(values([...findingAid.unit.accessRestrictions, ...findingAid.unit.arrangement])).toEqual(
      ['Open.', 'By year.'],
    );
    expect(xml).toContain(
      '<descgrp><accessrestrict><p>Open.</p></accessrestrict></descgrp><arrangement>',
    );
  });
});
