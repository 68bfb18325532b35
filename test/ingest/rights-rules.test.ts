import { describe, expect, it, vi } from 'vitest';
import { artefact, curatedStore, imageOf } from '../curation/support.js';
import { OWN_STORES } from '../support/own-stores.js';
import { dc, record, response } from '../support/records.js';

const BY = 'http://creativecommons.org/licenses/by/4.0/';
const BY_NC = 'http://creativecommons.org/licenses/by-nc/4.0/';
const CC0 = 'http://creativecommons.org/publicdomain/zero/1.0/';
const INC = 'http://rightsstatements.org/vocab/InC/1.0/';
const NKC = 'http://rightsstatements.org/vocab/NKC/1.0/';
const EU = 'info:eu-repo/semantics/';
const COAR = 'http://purl.org/coar/access_right/';

const dublinCore = (...rights) => dc({ title: 'Tide tables', rights });
const qualified = (more) =>
  dublinCore(BY)
    .replace('</oai_dc:dc>', `${more}$&`)
    .replace('xmlns:dc', 'xmlns:t="http://purl.org/dc/terms/" $&');

const datacite = (rights, more = '') =>
  `<resource xmlns="http://datacite.org/schema/kernel-4"><titles><title>Tides</title></titles>${more}<rightsList>${rights}</rightsList></resource>`;

const ddi = (terms) =>
  `<codeBook xmlns="ddi:codebook:2_5"><stdyDscr><citation><titlStmt><titl>Tides</titl></titlStmt></citation><dataAccs>${terms}</dataAccs></stdyDscr></codeBook>`;
const conditions = (inside, more = '') =>
  ddi(`<useStmt>${more}<conditions>${inside}</conditions></useStmt>`);

const right = (type, from = '', until = '', more = '') =>
  `<rightsResource><rightsType><term>${type}</term></rightsType><rightsDate><earliestDate>${from}</earliestDate><latestDate>${until}</latestDate></rightsDate>${more}</rightsResource>`;
const lido = (...rights) =>
  artefact('object', undefined, {
    resources: `<resourceSet><resourceRepresentation><linkResource>${imageOf('object')}</linkResource></resourceRepresentation>${rights.join('')}</resourceSet>`,
  });

const paragraphs =
  (name) =>
  (...texts) =>
    `<${name}>${texts.map((text) => `<p>${text}</p>`).join('')}</${name}>`;
const [use, access] = [paragraphs('userestrict'), paragraphs('accessrestrict')];
const forStaff = (note) => note.replace('>', ' audience="internal">');
const link = (label, to = BY) => `<extref xlink:href="${to}">${label}</extref>`;

/** A fonds, a series and an item with a scan, each with its notes. */
const ead = (fonds, series = '', item = '') =>
  `<ead xmlns="urn:isbn:1-931666-22-9" xmlns:xlink="http://www.w3.org/1999/xlink"><eadheader><eadid>aid</eadid></eadheader>
  <archdesc level="fonds"><did><unittitle>Fonds</unittitle></did>${fonds}<dsc><c id="series"><did><unittitle>Series</unittitle></did>${series}
  <c id="item"><did><unittitle>Item</unittitle><dao xlink:href="${imageOf('item')}"/></did>${item}</c></c></dsc></archdesc></ead>`;

async function outputsOf(store, { id, formats, body }) {
  const xml = await Promise.all(formats.map((prefix) => store.xml(id, prefix)));
  return JSON.stringify(body) + xml.join('');
}

/**
 * Imports `[name, metadata, outcome]` rows as one response. An outcome is an open statement, or the
 * rule that withholds. It is that of the record, or of a finding aid's item.
 */
async function check(rows, settings = {}) {
  const store = await curatedStore();
  const input = response(rows.map(([, metadata], at) => record(`r${at}`, metadata)));
  const summary = await store.load(input, { settings });
  const records = new Map((await store.records()).map((each) => [each.sourceIdentifier, each]));
  const outcomes = [];
  for (const [at, [name, metadata]] of rows.entries()) {
    const whole = records.get(`r${at}`);
    const found = records.get(`r${at}#item`) ?? whole;
    const { access: tier, statement, rule } = found?.body.tier ?? { rule: 'quarantined' };
    outcomes.push([name, tier === 'OPEN' ? statement : rule]);
    if (!found || !metadata.includes('media.example.org')) continue;
    const shown = (await outputsOf(store, found)) + (await outputsOf(store, whole));
    expect([name, shown.includes('media.example.org')]).toEqual([name, tier === 'OPEN']);
  }
  expect(outcomes).toEqual(rows.map(([name, , outcome]) => [name, outcome]));
  const again = await store.restampedBy(() => store.reprocess(undefined, { given: undefined }));
  expect(again).toEqual([]);
  return { ...summary, warnings: summary.warnings.join('\n') };
}

const IN_A_SENTENCE = [
  ['Dublin Core', dublinCore(`This work is licensed under ${BY}.`)],
  ['DataCite', datacite(`<rights>Under ${BY}, mostly</rights>`)],
  ['a link in DDI', conditions(`Not under <ExtLink URI="${BY}">CC BY</ExtLink>`)],
  ['escaped HTML', ddi(`<notes>Not under &lt;a href="${BY}"&gt;CC BY&lt;/a&gt;</notes>`)],
  ['EAD', ead(use(`The text is free (${BY}). The photographs are not.`))],
  ['a link in EAD', ead(use(`The ${link('licence')} does not cover the scans.`))],
  ['a footnote in EAD', ead(use(`The licence<note><p>${BY}</p></note> is for the text.`))],
  ['emphasis in EAD', ead(use(`Not under <emph>${BY}</emph>`))],
];

describe('a statement opens media', () => {
  it('when it stands alone', () =>
    check([
      ['an element', dublinCore('© Harbour Board', BY), BY],
      ['an attribute', dublinCore('Attribution').replace('<dc:rights', `$& rightsURI="${BY}"`), BY],
      ['a paragraph', ead(use('Please cite us.', `${BY}.`)), BY],
      ['a link that is a paragraph', ead(use(link('CC BY 4.0'))), BY],
      [
        'an item of a list',
        ead(`<userestrict><list><item>Cite us</item><item>${BY}</item></list></userestrict>`),
        BY,
      ],
      ['a link in DDI', conditions(`<p>Cite us.</p><p><ExtLink URI="${BY}"/></p>`), BY],
      [
        'escaped HTML',
        ddi(`<notes>&lt;p&gt;&lt;a href="${CC0}"&gt;CC0&lt;/a&gt;&lt;/p&gt;</notes>`),
        CC0,
      ],
      [
        'an SPDX identifier beside text',
        datacite(
          '<rights rightsIdentifier="CC-BY-4.0" rightsIdentifierScheme="SPDX">Attribution</rights>',
        ),
        BY,
      ],
      ['an SPDX address', lido(right('https://spdx.org/licenses/CC0-1.0.html')), CC0],
      [
        'the old dedication',
        lido(right('https://creativecommons.org/licenses/publicdomain')),
        'http://creativecommons.org/licenses/publicdomain/',
      ],
      [
        "Europeana's orphan work",
        lido(right('http://www.europeana.eu/rights/orphan-work-eu/')),
        'stated',
      ],
      [
        "Europeana's non-commercial",
        lido(right('http://www.europeana.eu/rights/out-of-copyright-non-commercial/')),
        'stated',
      ],
    ]));

  it('not inside a sentence, and the run gives the wording', async () => {
    const { warnings, withheldMedia } = await check([
      ...IN_A_SENTENCE.map((row) => [...row, 'unstated']),
      ['LIDO', lido(right(`Ask before using ${BY}`)), 'quarantined'],
      [
        'a credit line',
        lido(right('Ask', '', '', `<creditLine>${BY}</creditLine>`)),
        'quarantined',
      ],
      ['a note for staff', ead(forStaff(use(BY))), 'unstated'],
      ['words for staff', ead(use(`<emph audience="internal">Not under</emph> ${BY}`)), 'unstated'],
    ]);
    expect(warnings).toContain(`"This work is licensed under ${BY}.". If the licence applies, map`);
    expect(warnings).toContain('"The licence does not cover the scans."');
    expect(withheldMedia).toBe(6);
  });

  it('inside a sentence with addresses-in-text, unless a restriction is there too', async () => {
    const { warnings } = await check(
      [
        ...IN_A_SENTENCE.map((row) => [...row, BY]),
        ['LIDO', lido(right(`Licence: ${BY}`)), BY],
        ['both', dublinCore(`Text: ${BY}; images: ${INC}`), 'stated'],
        ['a note for staff', ead(forStaff(use(`See ${BY}`))), 'unstated'],
      ],
      { addressesInText: true },
    );
    expect(warnings).not.toContain('opens nothing');
  });

  it('by a pattern, which answers only for the words that it matches', () =>
    check(
      [
        ['in any case', lido(right('NO KNOWN copyright\n restrictions, we think')), NKC],
        ['in a paragraph', ead(use('There are no known restrictions.')), NKC],
        ['beside a restriction', dublinCore(`No known restrictions, but see ${INC}`), 'stated'],
        ['beside a term', dublinCore('No known restrictions', `${EU}closedAccess`), 'closed'],
        ['a harmless note', ead(use(BY), access('Closed until 1950.')), BY],
        ['half a note', ead(use(BY), access('Closed until 1950. Box 2 is restricted.')), 'closed'],
      ],
      { patterns: { 'no known (copyright )?restrictions': NKC, 'closed until 19\\d\\d': BY } },
    ));
});

describe('a restriction counts', () => {
  it('as an access term, in every format', async () => {
    const until = (date) => `<dates><date dateType="Available">${date}</date></dates>`;
    const term = (uri) => `<rights rightsURI="${uri}">Access</rights><rights rightsURI="${BY}"/>`;
    const { warnings } = await check([
      ...['closed', 'restricted', 'embargoed'].map((name) => [
        name,
        dublinCore(BY, `${EU}${name}Access`),
        'closed',
      ]),
      ...['c_14cb', 'c_16ec', 'c_f1cf'].map((id) => [id, datacite(term(COAR + id)), 'closed']),
      ['a label', dublinCore(BY, 'metadata only access'), 'closed'],
      ['in a sentence', dublinCore(BY, `Access: ${COAR}c_16ec`), 'closed'],
      ['among the types', qualified(`<dc:type>${EU}closedAccess</dc:type>`), 'closed'],
      [
        'in accessRights',
        qualified('<t:accessRights>Restricted to campus</t:accessRights>'),
        'closed',
      ],
      [
        'in a foreign element',
        qualified(`<o:rights xmlns:o="urn:other" rightsURI="${COAR}c_14cb"/>`),
        'closed',
      ],
      ['DDI', conditions(`${EU}restrictedAccess`, `<restrctn>${BY}</restrctn>`), 'closed'],
      ['LIDO', lido(right(BY), right(`${EU}closedAccess`)), 'closed'],
      ['EAD, above a licence', ead(access(`${COAR}c_16ec`), '', use(BY)), 'closed'],
      [
        'a link to the file',
        qualified(
          `<dc:rights>${EU}closedAccess</dc:rights><dc:relation>https://media.example.org/a.pdf</dc:relation>`,
        ),
        'closed',
      ],
      ['open access', datacite(term(`${COAR}c_abf2`)), BY],
      [
        'an embargo that lasts',
        datacite(term(`${EU}embargoedAccess`), until('2090-01-01')),
        'embargo',
      ],
      [
        'an embargo that has ended',
        datacite(term(`${EU}embargoedAccess`), until('2010-01-01')),
        BY,
      ],
      [
        'the same in Dublin Core',
        dublinCore(BY, `${EU}embargoedAccess`, 'info:eu-repo/date/embargoEnd/2010-01-01'),
        BY,
      ],
      [
        'a day of deposit',
        qualified(
          `<dc:rights>${EU}embargoedAccess</dc:rights><t:available>2015-03-10T14:02:11Z</t:available>`,
        ),
        'closed',
      ],
    ]);
    expect(warnings).toContain(`access is limited: "${EU}closedAccess"`);
  });

  it('as an address in prose', async () => {
    const { warnings } = await check([
      ['Dublin Core', dublinCore(BY, `The plates are in copyright (${INC}).`), 'stated'],
      ['DDI', conditions(BY, `<specPerm>See <ExtLink URI="${INC}"/></specPerm>`), 'stated'],
      [
        'a credit line',
        lido(right(BY, '', '', `<creditLine>Photo, ${INC}</creditLine>`)),
        'stated',
      ],
      ['a note on access', ead(use(BY) + access(`See ${link('this', INC)}`)), 'stated'],
      ['a stricter licence', dublinCore(BY, `The plates are under ${BY_NC}`), BY_NC],
    ]);
    expect(warnings).toContain(`cited in "The plates are in copyright (${INC})."`);
  });

  it("as a statement's dates, also under an open default", async () => {
    const { warnings } = await check(
      [
        ['not begun', lido(right(BY, '2090-01-01')), 'not-in-force'],
        ['ended', lido(right(BY, '2000', '2010')), 'not-in-force'],
        ['day first', lido(right(BY, '', '31.12.2010')), 'not-in-force'],
        ['unreadable', lido(right(BY, '01/02/2003')), 'not-in-force'],
        ['in force', lido(right(BY, '2010-05', '2090')), BY],
        ['no dates', lido(right(BY, '0000', '9999-12-31')), BY],
        ['one after another', lido(right(INC, '1950', '2010'), right(BY, '2011')), BY],
        ['a year of copyright', lido(right(INC, '2010', '2010'), right(BY)), 'stated'],
      ],
      { defaultRights: CC0 },
    );
    expect(warnings).toContain(`not in force by its dates: "${BY} (2000/2010)"`);
  });

  it('unless the operator maps the wording that the warning gives', () =>
    check(
      [
        ['a term', datacite(`<rights rightsURI="${EU}closedAccess">Closed Access</rights>`), BY],
        ['a sentence', dublinCore(`Was ${INC} once`), BY],
        ['dates', lido(right(BY, '2000', '2010')), BY],
        ['other dates', lido(right(BY, '2000', '2011')), 'not-in-force'],
      ],
      { mappings: { 'closed access': BY, [`Was ${INC} once`]: BY, [`${BY} (2000/2010)`]: BY } },
    ));

  it.each(OWN_STORES)('from and until the very day, in $name', async (kind) => {
    const store = await curatedStore(kind);
    await store.load(lido(right(BY, '2090-01-01', '2090-06')));
    const tierOn = async (time) => {
      vi.setSystemTime(new Date(time));
      await store.writer.republishDue();
      return (await store.tiers()).object;
    };
    expect(await tierOn('2089-12-31T23:59:59Z')).toBe('METADATA_ONLY not-in-force');
    expect(await tierOn('2090-01-01T00:00:00Z')).toBe('OPEN stated');
    expect(await tierOn('2090-06-30T23:59:59Z')).toBe('OPEN stated');
    expect(await tierOn('2090-07-01T00:00:00Z')).toBe('METADATA_ONLY not-in-force');
  });

  it('in an update that is refused for something else', async () => {
    const store = await curatedStore();
    await store.load(response([record('a', dublinCore(BY))]));
    const untitled = dc({ rights: [BY, `${EU}closedAccess`] });
    await store.load(response([record('a', untitled, { datestamp: '2025-02-01' })]));
    expect(await store.tiers()).toEqual({ a: 'METADATA_ONLY in-doubt' });
  });
});

describe('a component inherits an open statement', () => {
  const OPEN_FONDS = use(BY) + access('Open for research.');

  it('only if neither it nor a unit between has a note of its own', async () => {
    const { warnings } = await check([
      ['no notes', ead(OPEN_FONDS), BY],
      ['a fonds with no restrictions', ead(use(BY) + access('Access is not restricted.')), BY],
      ['an empty note', ead(OPEN_FONDS, '', access('')), BY],
      ['its own licence', ead(use(INC), access('Order ahead.'), use(CC0)), CC0],
      ['its own note', ead(OPEN_FONDS, '', access('Closed until 2090.')), 'unstated'],
      ['a harmless note', ead(OPEN_FONDS, '', access('Open.')), 'unstated'],
      ['a note between', ead(OPEN_FONDS, access('Ask the archivist.')), 'unstated'],
      ['terms between', ead(OPEN_FONDS, use('Ask first.')), 'unstated'],
      ['a note for staff', ead(OPEN_FONDS, forStaff(access('Donor objects.'))), 'unstated'],
      ['a grouped note', ead(OPEN_FONDS, `<descgrp>${access('Ask.')}</descgrp>`), 'unstated'],
      ['a misplaced note', ead(OPEN_FONDS, `<odd>${access('Ask.')}</odd>`), 'unstated'],
      [
        'a note after the components',
        ead(OPEN_FONDS).replace('</c></c>', `</c>${access('Ask.')}</c>`),
        'unstated',
      ],
      ['a closed fonds', ead(use(BY) + access('Gesperrt bis 2090.')), 'closed'],
      [
        'a closed unit with a licence',
        ead('', '', use(BY) + access('Closed until 2090.')),
        'closed',
      ],
    ]);
    expect(warnings).toContain('inherits no open statement: "Closed until 2090.". If the note');
    expect(warnings).not.toContain('Open for research');
  });

  it('past a note that the operator has mapped, which opens nothing by itself', () =>
    check(
      [
        ['on it', ead(OPEN_FONDS, '', access('Open.')), BY],
        ['between', ead(OPEN_FONDS, access('open.')), BY],
        ['beside another', ead(OPEN_FONDS, '', access('Open.', 'Ask.')), 'unstated'],
        ['below another', ead(OPEN_FONDS, access('Ask.'), access('Open.')), 'unstated'],
        ['below a restriction', ead(use(INC), '', access('Open.')), 'stated'],
        ['below nothing', ead('', '', access('Open.')), 'unstated'],
      ],
      { mappings: { 'Open.': CC0 } },
    ));
});

it('an access term closes also as a code, a translated label or a dated embargo', () =>
  check([
    ...['c_14cb', 'Accès restreint', 'Acesso embargado', 'Closed access (campus only)'].map(
      (term) => [term, dublinCore(BY, term), 'closed'],
    ),
    [
      'an identifier',
      datacite(`<rights rightsURI="${BY}"/><rights rightsIdentifier="c_16ec">Auf Antrag</rights>`),
      'closed',
    ],
    ['an embargo that lasts', dublinCore(BY, 'Embargoed until 2090-01-01'), 'closed'],
    ['one that has ended', dublinCore(BY, 'Embargoed until 2010-01-01'), BY],
    ['a sentence', dublinCore(BY, 'Restricted access was lifted in 2010'), BY],
  ]));

describe('an open default', () => {
  it('does not cover a text that reserves rights', async () => {
    const reserved = 'All Rights Reserved';
    const { warnings } = await check(
      [
        ['Dublin Core', dublinCore(`© 2015 Example Press. ${reserved}.`), 'reserved'],
        ['DataCite', datacite('<rights>Alle Rechte vorbehalten</rights>'), 'reserved'],
        ['DDI', ddi('<notes>Tous droits réservés</notes>'), 'reserved'],
        ['LIDO', lido(right(reserved)), 'reserved'],
        [
          'a credit line',
          lido(right('', '', '', `<creditLine>${reserved}</creditLine>`)),
          'reserved',
        ],
        [
          'a holder in LIDO',
          lido(
            right(
              '',
              '',
              '',
              `<rightsHolder><legalBodyName><appellationValue>Trust. ${reserved}</appellationValue></legalBodyName></rightsHolder>`,
            ),
          ),
          'reserved',
        ],
        [
          'a holder in Dublin Core',
          dc({ title: 'Tides', rightsHolder: `Trust. ${reserved}` }),
          'reserved',
        ],
        ['EAD', ead(use(reserved), use('Wear gloves.')), 'reserved'],
        ['a stricter licence', dublinCore('CC BY-NC-ND'), 'reserved'],
        ['a closed unit', ead('', access('Closed until 2090.')), 'closed'],
        ['a note that may close', ead('', '', access('Ask the archivist.')), 'reserved'],
        ['a restriction above', ead(use(INC), use('Wear gloves.')), 'reserved'],
        ['an access term', datacite(`<rights rightsURI="${COAR}c_14cb"/>`), 'closed'],
        ['nothing', dublinCore(), BY],
        ['a notice', dublinCore('© 2020 The Authors'), BY],
        ['the same licence', dublinCore(`Licensed under ${BY}`), BY],
        ['an open unit', ead(access('Order ahead.'), access('No restrictions on access')), BY],
        ['a licence beside it', dublinCore(reserved, CC0), CC0],
      ],
      { defaultRights: BY, requireRights: true },
    );
    expect(warnings).toContain(`reserves rights: "${reserved}". To settle it, map`);
  });

  it('is not published as the statement of such a record, while a gated one is', async () => {
    const store = await curatedStore();
    await store.load(response([record('a', dublinCore('All rights reserved'))]), {
      settings: { defaultRights: BY },
    });
    expect(await outputsOf(store, (await store.records())[0])).not.toContain('creativecommons');
    await store.reprocess(undefined, { given: () => ({ flags: { defaultRights: INC } }) });
    expect(await store.tiers()).toEqual({ a: 'METADATA_ONLY source-default' });
  });
});

it('shows no preview of what is closed', async () => {
  const store = await curatedStore();
  const withPreview = (...notes) =>
    ead(...notes).replace(
      /<dao [^>]*>/,
      `<daogrp><daoloc xlink:href="${imageOf('large')}"/><daoloc xlink:role="thumbnail" xlink:href="${imageOf('small')}"/></daogrp>`,
    );
  const aids = {
    gated: withPreview(use(INC) + access('Open for research.')),
    closed: withPreview(use(INC) + access('Closed until 2090.')),
    doubtful: withPreview(use(INC), access('Ask the archivist.')),
  };
  const input = response(Object.entries(aids).map(([id, xml]) => record(id, xml)));
  await store.load(input, { settings: { showThumbnails: true } });
  const shown = (await store.records()).filter((each) =>
    JSON.stringify(each).includes('small.jpg'),
  );
  expect(shown.map(({ sourceIdentifier }) => sourceIdentifier)).toEqual(['gated#item']);
});
