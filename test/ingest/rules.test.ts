import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readSheafFile } from '../../config/sheaf-file.js';
import { reprocess } from '../../curation/reprocess.js';
import { gatherStatus } from '../../ingest/run/status.js';
import { describe as describeContent } from '../../model/content.js';
import { callSheaf } from '../support/call-sheaf.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { tempFolder } from '../support/sheaf.js';

const BY = 'https://creativecommons.org/licenses/by/4.0/';
const INC = 'http://rightsstatements.org/vocab/InC/1.0/';
const SCAN = 'https://img.example.org/scans/vault7.jpg';

const fileWith = (keys) => `sources:\n  partner:\n${keys.replace(/^/gm, '    ')}\n`;
const settingsOf = (keys) => readSheafFile(fileWith(keys), 'sheaf.yaml').sources.get('partner');
const rules = (...lines) => settingsOf(`rules: [${lines.join(', ')}]`);

const dc = (id, inner) =>
  `<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns="http://purl.org/dc/elements/1.1/"><identifier>${id}</identifier>${inner}</oai_dc:dc>`;
const many = (titles) =>
  `<all>${titles.map((title, at) => dc(`r${at}`, title && `<title>${title}</title>`)).join('\n')}</all>`;

const lido = (statement) => `<lido xmlns="http://www.lido-schema.org"><lidoRecID>L1</lidoRecID>
<descriptiveMetadata><objectIdentificationWrap><titleWrap><titleSet><appellationValue>Jug</appellationValue></titleSet></titleWrap></objectIdentificationWrap>
<eventWrap><eventSet><event><eventType><term>Production</term></eventType><eventActor><actorInRole><actor><nameActorSet><appellationValue>Jane Donor</appellationValue></nameActorSet></actor></actorInRole></eventActor></event></eventSet></eventWrap></descriptiveMetadata>
<administrativeMetadata><resourceWrap><resourceSet><resourceRepresentation><linkResource>${SCAN}</linkResource></resourceRepresentation>
<rightsResource><rightsType><conceptID>${statement}</conceptID></rightsType></rightsResource></resourceSet></resourceWrap></administrativeMetadata></lido>`;

const ead = (inner) =>
  `<ead><eadheader><eadid>F1</eadid></eadheader><archdesc level="fonds"><did><unittitle>Papers</unittitle></did>${inner}</archdesc></ead>`;
const component = (id, inner = '') =>
  `<c id="${id}"><did><unittitle>${id}</unittitle></did>${inner}</c>`;
const terms = (statement) => `<userestrict><p>${statement}</p></userestrict>`;

const marc = (fields) =>
  `<record xmlns="http://www.loc.gov/MARC21/slim"><leader>00000nam a2200000 a 4500</leader><controlfield tag="001">M1</controlfield><datafield tag="245" ind1="0" ind2="0"><subfield code="a">Book</subfield></datafield>${fields}</record>`;

/** Imports a document, and gives its public records by title, with all that is served of them. */
async function published(xml, settings) {
  const store = await newStore();
  const summary = await store.load(xml, { settings });
  const byTitle = {};
  for (const record of await store.records({ deleted: 'EXCLUDE' })) {
    const served = {};
    for (const format of record.formats) served[format] = await store.xml(record.id, format);
    const description = describeContent(record.body.content);
    const values = (field) => description[field].map((each) => each.value ?? each.url ?? each);
    byTitle[record.title] = { ...record, served, values };
  }
  return { store, summary, byTitle, everything: JSON.stringify(byTitle) };
}

describe('rules', () => {
  const MENDING = rules(
    '{ split: subjects, at: ";" }',
    '{ drop: subjects, if: "^n/?a$" }',
    '{ move: abstracts, to: places, if: "^taken at " }',
    '{ replace: places, pattern: "^Taken at (.*)", with: "$1" }',
    "{ replace: titles, pattern: '\\s*\\[graphic\\]', with: '' }",
    '{ map: types, values: { foto: Photograph, Dataset: Photograph } }',
    '{ add: publishers, value: County Library }',
  );

  it.each([
    [
      'Dublin Core',
      dc(
        'a',
        '<title>Pier [graphic]</title><subject>Sea; N/A;Boats; Sea</subject><description>Taken at Oulu</description><description>A pier.</description><type>Foto</type>',
      ),
    ],
    [
      'DDI',
      '<codeBook xmlns="ddi:codebook:2_5"><stdyDscr><citation><titlStmt><titl>Pier [graphic]</titl><IDNo>a</IDNo></titlStmt></citation><stdyInfo><subject><keyword>Sea; N/A;Boats</keyword></subject><abstract>Taken at Oulu</abstract><abstract>A pier.</abstract></stdyInfo></stdyDscr></codeBook>',
    ],
    [
      "a finding aid's component",
      ead(
        '<dsc><c id="a"><did><unittitle>Pier [graphic]</unittitle><abstract>Taken at Oulu</abstract></did><scopecontent><p>A pier.</p></scopecontent><controlaccess><subject>Sea; N/A;Boats</subject><genreform>Foto</genreform></controlaccess></c></dsc>',
      ),
    ],
  ])('mend %s', async (_, xml) => {
    const { values, served } = (await published(xml, MENDING)).byTitle['Pier'];
    expect(['subjects', 'abstracts', 'places', 'publishers'].map(values)).toEqual([
      ['Sea', 'Boats'],
      ['A pier.'],
      ['Oulu'],
      ['County Library'],
    ]);
    expect(values('types')).toContain('Photograph');
    for (const text of ['Boats', 'Oulu', 'Photograph', 'County Library']) {
      expect(served.oai_dc).toContain(`>${text}<`);
    }
  });

  it("drop a name from all but the partner's own XML, which also keeps its open media", async () => {
    const plain = (await published(lido(BY), {})).byTitle['Jug'];
    const settings = rules('{ drop: creators, if: donor }', '{ drop: media }');
    const Jug = (await published(lido(BY), settings)).byTitle['Jug'];
    expect(JSON.stringify([Jug.body, Jug.served.oai_dc])).not.toMatch(/Donor|vault7/);
    expect(Jug.served.lido).toBe(plain.served.lido);
  });

  it('quarantine a record on which a pattern runs away, and go on', async () => {
    const { summary, store } = await published(
      many([`${'a'.repeat(60)}!`, 'Fine']),
      rules('{ drop: titles, if: "^(a+)+$" }'),
    );
    expect(summary).toMatchObject({ created: 1, quarantined: 1 });
    expect((await store.quarantine())[0].faults[0].message).toContain(
      'rule 1 (drop: titles) took too long',
    );
  });

  it('keep the last good version of a record whose title they take', async () => {
    const { store } = await published(many(['One']), {});
    const given = () => ({ flags: rules('{ drop: titles }') });
    expect(await reprocess(store.writer, { given })).toMatchObject({ quarantined: 1 });
    expect(await store.titles()).toEqual(['One']);
  });

  it.each([
    [
      '{ split: subject, at: ";" }',
      'sheaf.yaml:4: split: unknown field "subject". Did you mean subjects?',
    ],
    ['{ splt: subjects, at: ";" }', 'sheaf.yaml:4: unknown key "splt". Did you mean split?'],
    ['{ replace: titles, patern: a }', 'sheaf.yaml:4: unknown key "patern". Did you mean pattern?'],
    ['{ move: titles }', 'sheaf.yaml:4: move: this rule also needs "to"'],
    ['{ drop: titles, if: "(" }', 'sheaf.yaml:4: if: expected a regular expression'],
    ['{ drop: titles, skip: titles }', 'one rule does one thing'],
    ['use: comon', 'sheaf.yaml:4: use: there is no "comon" under rule-sets. Did you mean common?'],
  ])('are refused with their line: %s', (rule, message) => {
    const text = `${fileWith(`rules:\n  - ${rule}`)}rule-sets:\n  common: []\n`;
    expect(() => readSheafFile(text, 'sheaf.yaml')).toThrow(message);
  });

  it('refuse a rule set that uses itself', () => {
    const text = 'rule-sets:\n  a: [{ use: b }]\n  b: [{ use: a }]\n';
    expect(() => readSheafFile(text, 'sheaf.yaml')).toThrow(
      'sheaf.yaml:3: use: the rule set "a" uses itself',
    );
  });
});

describe.each(OWN_STORES)('skip, in $name', (kind) => {
  const skipping = (pattern) => rules(`{ skip: titles, if: "${pattern}" }`);
  const again = (store, declared, options = {}) =>
    reprocess(store.writer, { given: () => ({ flags: {}, declared }), ...options });
  const TITLES = ['Test record', 'A', 'B', 'C'];

  it('leaves no trace of a record that was never public, even one that the gate would refuse', async () => {
    const store = await newStore(kind);
    const xml = `<all>${dc('t', '<subject>test</subject>')}${dc('', '<subject>test</subject>')}${dc('a', '<title>A</title>')}</all>`;
    const settings = rules('{ skip: subjects, if: test }');
    expect(await store.load(xml, { settings })).toMatchObject({
      status: 'complete',
      received: 3,
      created: 1,
      skipped: 2,
    });
    expect(await store.load(xml, { settings })).toMatchObject({ unchanged: 1, skipped: 2 });
    expect(await store.records()).toHaveLength(1);
    expect((await gatherStatus(store.writer))[0].records).toBe(1);
    expect(await again(store, { rules: undefined })).toMatchObject({ quarantined: 1, skipped: 0 });
    expect(await store.records()).toHaveLength(1);
  });

  it('deletes a published record through reprocess, and brings it back when the rule goes', async () => {
    const store = await newStore(kind);
    await store.load(many(TITLES));
    const tried = await again(store, skipping('^test'), { dryRun: true });
    expect(tried.changes).toEqual([{ source: 'partner', identifier: 'r0', outcome: 'skipped' }]);
    expect(await store.titles()).toHaveLength(4);
    expect(await again(store, skipping('^test'))).toMatchObject({ received: 4, skipped: 1 });
    expect(await store.titles()).toEqual(['A', 'B', 'C']);
    expect(await store.records()).toHaveLength(4);
    expect(await again(store, {})).toMatchObject({ updated: 1, skipped: 0 });
    expect(await store.titles()).toHaveLength(4);
  });

  it('holds a large drop until it is accepted, and does not bring back what the partner removed', async () => {
    const store = await newStore(kind);
    await store.load(many(TITLES));
    const settings = skipping('^[abc]');
    expect(await store.load(many(TITLES), { settings })).toMatchObject({
      status: 'partial',
      held: 3,
      skipped: 0,
    });
    expect(await again(store, settings)).toMatchObject({ status: 'partial', held: 3 });
    expect(await store.titles()).toHaveLength(4);
    expect(await again(store, settings, { acceptDeletions: true })).toMatchObject({ skipped: 3 });
    expect(await store.titles()).toEqual(['Test record']);
    await store.load(many(TITLES.slice(0, 3)), { full: true });
    await again(store, { rules: undefined });
    expect(await store.titles()).toEqual(['A', 'B', 'Test record']);
  });

  it('leaves out a component with all below it', async () => {
    const store = await newStore(kind);
    const xml = ead(`<dsc>${component('Test', component('Below'))}${component('Kept')}</dsc>`);
    await store.load(xml);
    expect(await store.load(xml, { settings: skipping('^test') })).toMatchObject({
      received: 4,
      skipped: 2,
      vanished: 0,
    });
    expect(await store.titles()).toEqual(['Kept', 'Papers']);
    await again(store, { rules: undefined });
    expect(await store.titles()).toEqual(['Below', 'Kept', 'Papers', 'Test']);
  });
});

describe('selectors', () => {
  const OBJECTS = `<export xmlns:x="http://www.w3.org/1999/xlink">
<record no="007"><header>H</header><name xml:lang="fi">Kannu</name><tags>a|b</tags><photo x:href="${SCAN}"/><licence>${BY}</licence></record>
<record no="8"><name>Broken & <b></name></record>
<record no="9"><name>Cup</name><photo x:href="https://img.example.org/cup.jpg"/></record></export>`;
  const KEYS = `records: record
id: "@no"
namespaces: { l: "http://www.w3.org/1999/xlink" }
fields: { titles: name, subjects: 'tokenize(tags, "\\|")', media: "photo/@l:href", rights: licence }`;

  it.each([
    ['no namespace', OBJECTS],
    ['a default namespace', OBJECTS.replace('<export', '<export xmlns="urn:example:mill"')],
  ])('read XML of no known format, with %s', async (_, xml) => {
    const { byTitle, store, everything } = await published(xml, settingsOf(KEYS));
    const { sourceIdentifier, body, values } = byTitle['Kannu'];
    expect([sourceIdentifier, values('subjects'), values('media')]).toEqual([
      '007',
      ['a', 'b'],
      [SCAN],
    ]);
    expect(body.content.description.titles).toEqual([{ value: 'Kannu', language: 'fi' }]);
    expect(Object.keys(byTitle)).toContain('Cup');
    expect(everything).not.toContain('cup.jpg');
    expect((await store.quarantine()).map(({ identifier }) => identifier)).toEqual(['8']);
  });

  it.each([
    [
      'titles: name',
      'titles: "name["',
      'sheaf.yaml:6: the selector "name[" cannot be used on XML: it is not valid XPath',
    ],
    ['@l:', '@ll:', 'the prefix "ll" is not among the source\'s namespaces. Did you mean l?'],
    [
      'licence }',
      'licnce }',
      'sheaf.yaml:6: the selector "licnce" found nothing in any record. Did you mean licence?',
    ],
    [
      'records: record',
      'records: exprot',
      'sheaf.yaml:3: no element is named "exprot". Did you mean export?',
    ],
    ['id: "@no"', '', 'need an identifier'],
  ])('name the mistake when %s becomes %s', async (right, wrong, message) => {
    const xml = OBJECTS.replace(/<record no="8".*|<header>H<.header>/g, '');
    const { summary } = await published(xml, settingsOf(KEYS.replace(right, wrong)));
    expect([summary.error, ...summary.warnings].join('\n')).toContain(message);
  });

  it.each([
    [`<rights>${INC}</rights>`, `default-rights: ${BY}`, '', 0],
    ['<terms><access>closed</access></terms>', `default-rights: ${BY}`, '', 0],
    ['<copyright>All rights reserved</copyright>', '', `, rights: "'${BY}'"`, 0],
    [`<copyright>© The Mill</copyright><licence>${BY}</licence>`, '', ', rights: licence', 1],
  ])('heed what an unselected element says: %s', async (inner, key, field, shown) => {
    const keys = `records: o\nid: n\nfields: { titles: n, media: m${field} }\n${key}`;
    const xml = `<o><n>A</n><m>${SCAN}</m>${inner}</o>`;
    expect((await published(xml, settingsOf(keys))).byTitle['A'].values('media')).toHaveLength(
      shown,
    );
  });

  it('are checked before reprocess remembers them', async () => {
    const { store } = await published(many(['One']), {});
    const given = () => ({ flags: settingsOf('fields: { titles: "a[" }') });
    expect((await reprocess(store.writer, { given })).error).toContain('not valid XPath');
    expect((await store.writer.tables.sources())[0].settings.fields).toBeUndefined();
  });

  const STAFF_MARC = marc(
    '<datafield tag="541" ind1="0" ind2=" "><subfield code="a">SECRET</subfield></datafield><datafield tag="852" ind1=" " ind2=" "><subfield code="x">SECRET</subfield><subfield code="z">Shown</subfield></datafield>',
  );

  it.each([
    [
      'EAD',
      ead(
        `<odd audience="internal"><p>SECRET</p></odd><dsc>${component('a', '<odd><p>Shown <emph audience="internal">SECRET</emph></p></odd>')}</dsc>`,
      ),
      '',
    ],
    ['MARC', STAFF_MARC, ''],
    ['MARC in an unknown wrapper', `<item>${STAFF_MARC}</item>`, 'records: item\nid: "1"\n'],
    [
      'a LIDO link that stands where no medium is read',
      lido(BY)
        .replace('Jug', 'Shown')
        .replace(
          '</resourceWrap>',
          '$&<resourceSet><linkResource>https://img.example.org/SECRET.jpg</linkResource></resourceSet>',
        ),
      '',
    ],
  ])('never see text for staff in %s', async (_, xml, keys) => {
    const settings = settingsOf(
      `${keys}fields: { titles: ["string(/)"], abstracts: ["//text()", "//@*"] }`,
    );
    const { everything } = await published(xml, settings);
    expect(everything).toContain('Shown');
    expect(everything).not.toContain('SECRET');
  });
});

describe('neither a rule nor a selector', () => {
  const RESPELLING = [
    'rules: [{ move: media, to: links }]',
    'rules: [{ move: media, to: abstracts }, { replace: abstracts, pattern: "[/.]", with: " " }]',
    'rules: [{ move: media, to: subjects }, { split: subjects, at: / }]',
    'rules: [{ replace: media, pattern: jpg, with: tif }, { move: media, to: relations }]',
    `fields: { media: [], titles: "upper-case(string-join((//text(), //@*), ' '))" }`,
  ];

  it.each(RESPELLING)('shows a withheld address: %s', async (keys) => {
    const both = (statement) =>
      `<all>${lido(statement)}${ead(`${terms(statement)}<dao href="${SCAN}"/>`)}</all>`;
    const gated = await published(both(INC), settingsOf(keys));
    expect(gated.summary.created).toBe(2);
    expect(gated.everything).not.toMatch(/vault7/i);
    const open = await published(both(BY), settingsOf(keys));
    const bodies = Object.values(open.byTitle).map(({ body }) => JSON.stringify(body));
    expect(bodies).toEqual([expect.stringMatching(/vault7/i), expect.stringMatching(/vault7/i)]);
  });

  it.each([
    ['as a thumbnail', lido(INC), 'show-thumbnails: true\nrules: [{ move: media, to: thumbnail }]'],
    ['in an identifier', lido(INC), `id: "translate(//linkResource, '/.', '--')"`],
    [
      'from a wrapped record',
      `<item>${lido(INC)}</item>`,
      `records: item\nid: "1"\nfields: { titles: "2", links: "//*:linkResource", rights: "'${BY}'" }`,
    ],
    [
      "of Dublin Core's preview",
      dc(
        'a',
        '<title>A</title><description>https://example.org/thumbnails/vault7.jpg</description>',
      ),
      'rules: [{ move: abstracts, to: places }]',
    ],
    [
      'of a closed file',
      dc(
        'a',
        '<title>A</title><relation>https://example.org/vault7.pdf</relation><rights>info:eu-repo/semantics/closedAccess</rights>',
      ),
      'rules: [{ drop: rights }, { move: relations, to: abstracts }]',
    ],
    [
      'of another unit',
      ead(
        `<dsc>${component('a', `${terms(INC)}<dao href="${SCAN}"/>`)}${component('b', `${terms(BY)}<scopecontent><p>${SCAN}</p></scopecontent>`)}</dsc>`,
      ),
      'rules: [{ move: abstracts, to: media }, { replace: media, pattern: vault, with: VAULT }]',
    ],
  ])('shows a withheld address %s', async (_, xml, keys) => {
    const { everything, summary } = await published(xml, settingsOf(keys));
    expect(summary.received).toBeGreaterThan(0);
    expect(everything).not.toMatch(/vault7/i);
  });

  const OPENING = [
    `rules: [{ drop: rights }, { add: rights, value: "${BY}" }]`,
    `fields: { rights: "'${BY}'" }`,
    `default-rights: ${BY}\nrules: [{ drop: rights }, { move: media, to: links }, { move: links, to: media }]`,
  ];
  const withScan = (inner) =>
    dc(
      'd',
      `<title>D</title><description>https://example.org/thumbnails/vault7.jpg</description>${inner}`,
    );

  it.each(OPENING)('removes a restriction: %s', async (keys) => {
    const unit = component(
      'a',
      `<accessrestrict><p>By permission of the family.</p></accessrestrict><dao href="${SCAN}"/>`,
    );
    const xml = `<all>${lido(INC)}${withScan('<rights>All rights reserved</rights>')}${ead(`<dsc>${unit}</dsc>`)}</all>`;
    const gated = await published(xml, settingsOf(keys));
    expect(gated.summary.created).toBe(4);
    expect(gated.everything).not.toContain('vault7');
    expect((await published(withScan(''), settingsOf(keys))).everything).toContain('vault7');
  });
});

describe('sheaf preview', () => {
  it('asks an endpoint, and takes tables and JSON', async () => {
    const record = `<record><header><identifier>oai:x:1</identifier><datestamp>2020-01-01</datestamp></header><metadata><thing xmlns="urn:x"><name>Pier</name></thing></metadata></record>`;
    let requests = 0;
    const server = createServer((_, response) => {
      requests++;
      response.end(
        `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2020-01-02T00:00:00Z</responseDate><ListRecords>${record}<resumptionToken>t${requests}</resumptionToken></ListRecords></OAI-PMH>`,
      );
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/oai`;
    const cwd = tempFolder({
      'sheaf.yaml': fileWith('records: thing\nfields: { titles: name }'),
      'a.csv': 'Identifier,Title\n1,Pier\n',
      'a.json': '[{"id": "1", "title": "Pier"}]',
    });
    for (const args of [[url, '--source', 'partner', '--prefix', 'x'], ['a.csv'], ['a.json']]) {
      const { stdout } = await callSheaf(['preview', ...args, '--limit', '1', '--json'], { cwd });
      expect(JSON.parse(stdout).records).toMatchObject([{ fields: { titles: ['Pier'] } }]);
    }
    expect(requests).toBe(1);
  });

  it('shows the first records before and after, and writes nothing', async () => {
    const cwd = tempFolder({
      'in.xml': `<all>${lido(INC)}${many(['Test', '', 'Not shown'])}</all>`,
      'sheaf.yaml': fileWith(
        'path: in.xml\nrules:\n  - { drop: creators }\n  - { skip: titles, if: ^test }',
      ),
    });
    const { stdout, status } = await callSheaf(['preview', 'partner'], { cwd });
    expect(status).toBe(0);
    for (const line of [
      '<lidoRecID>L1</lidoRecID>',
      'sheaf.yaml:5: creators loses "Jane Donor"',
      "Rules do not change the partner's own lido",
      `METADATA_ONLY (stated): ${INC}`,
      'Would be skipped\n    rule 2 (skip: titles)',
      'Would be quarantined\n    the record has no title',
    ]) {
      expect(stdout).toContain(line);
    }
    expect(stdout).not.toContain('Not shown');
    expect(readdirSync(cwd).sort()).toEqual(['in.xml', 'sheaf.yaml']);

    writeFileSync(join(cwd, 'other.xml'), many(['Test', 'Two']));
    const ofPath = async (...flags) =>
      JSON.parse(
        (await callSheaf(['preview', 'other.xml', '--json', '--limit', '1', ...flags], { cwd }))
          .stdout,
      ).records;
    expect(await ofPath()).toMatchObject([{ outcome: 'published', fields: { titles: ['Test'] } }]);
    expect(await ofPath('--source', 'partner')).toMatchObject([{ outcome: 'skipped' }]);
    expect((await callSheaf(['preview', 'partnre'], { cwd })).stderr).toContain(
      'Did you mean partner?',
    );
  });
});
