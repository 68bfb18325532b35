import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rule } from '../../curation/rulings.js';
import { metadataTiersOf } from '../../formats/portals/metadata-tiers.js';
import { reportAsPage } from '../../reports/page/page.js';
import { reportAsText } from '../../reports/text.js';
import { ValueCounter } from '../../reports/value-counter.js';
import { artefact, CC_BY, imageOf, IN_COPYRIGHT } from '../curation/support.js';
import { callSheaf } from '../support/call-sheaf.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import {
  component,
  dc,
  findingAid,
  PARTNER,
  record,
  response,
  titled,
} from '../support/records.js';
import { reportOf } from '../support/reports.js';
import { tempFolder } from '../support/sheaf.js';

const UNTIDY = response([
  record(
    'a',
    dc({
      title: 'Quay',
      subject: ['Ships', 'Ships'],
      date: '1901',
      language: 'fin',
      type: 'Text',
      rights: CC_BY,
    }),
  ),
  record(
    'b',
    dc({
      title: 'Pier',
      subject: ['Ships', 'N/A'],
      date: 'Reign of Olaf',
      language: 'Seaspeak',
      type: 'Blorp',
      rights: 'Ask "us": first',
    }),
  ),
  record('c', dc({ title: 'Mole', subject: 'Tides; Ships', type: 'Blorp' })),
  record('d', dc({ subject: 'No title' })),
]);

describe.each(OWN_STORES)("a source's report in $name", (kind) => {
  it('counts values and doubts, and says the same of a draft as of the published source', async () => {
    const store = await newStore(kind);
    await store.load(UNTIDY, { settings: { draft: true } });
    await store.load(findingAid('aid', 'Papers', component('Letters', component('To Ada'))));
    const report = await reportOf(store);
    expect(report).toMatchObject({ draft: true, records: 6, causes: { 'missing-title': 1 } });
    const { subjects, dates, languages, types, rights } = report.fields;
    expect(subjects.count).toBe(3);
    expect(subjects.top[0]).toEqual({ value: 'Ships', count: 2, examples: ['a', 'b'] });
    const doubts = [dates, languages, types, rights].map(({ inDoubt }) => inDoubt.top);
    expect(doubts).toEqual([
      [{ value: 'Reign of Olaf', count: 1, examples: ['b'] }],
      [{ value: 'Seaspeak', count: 1, examples: ['b'] }],
      [{ value: 'Blorp', count: 2, examples: ['b', 'c'] }],
      [{ value: 'Ask "us": first', count: 1, examples: ['b'] }],
    ]);
    await store.writer.publishSource(await store.sourceId('partner'));
    expect(await reportOf(store)).toEqual({ ...report, draft: false });
  });
});

describe('sheaf report', () => {
  it('suggests rules that mend what it found', async () => {
    const cwd = tempFolder({ 'in.xml': UNTIDY });
    await callSheaf(['import', 'in.xml', '--source', 'port', '--draft'], { cwd });
    const report = async (...flags) =>
      (await callSheaf(['report', 'port', ...flags], { cwd })).stdout;
    expect(await report()).toContain(
      'port: 3 records, and 1 more in the quarantine. It is a draft',
    );
    const blanks = {
      YEAR: '1020',
      CODE: 'en',
      TYPE: 'Image',
      'STATEMENT-URI': CC_BY,
      INSTITUTION: 'Port',
    };
    const yaml = JSON.parse(await report('--json'))
      .suggestions.map((each) =>
        each.yaml.replace(/[A-Z][A-Z-]{3,}/g, (word) => blanks[word] ?? word),
      )
      .filter((each) => !/FIELD|SELECTOR/.test(each));
    const rules = yaml.filter((each) => each.startsWith('rules:')).map((each) => each.slice(7));
    const keys = [...yaml.filter((each) => each.startsWith('rights:')), 'rules:', ...rules];
    const mended = tempFolder({
      'sheaf.yaml': `sources:\n  port:\n${keys.join('\n').replace(/^/gm, '    ')}\n`,
    });
    const { stderr } = await callSheaf(['reprocess', '--config', `${mended}/sheaf.yaml`], { cwd });
    const { fields } = JSON.parse(await report('--json'));
    expect(
      Object.keys(fields).filter((name) => fields[name].inDoubt.count > 0),
      stderr,
    ).toEqual([]);
    expect(fields.subjects.top.map(({ value, count }) => `${value} ${count}`)).toEqual([
      'Ships 3',
      'Tides 1',
    ]);
    expect(fields.dataProvider.count).toBe(3);
  });

  it('refuses an unknown source, an unknown portal and two forms at once', async () => {
    const cwd = tempFolder({ 'in.xml': UNTIDY });
    await callSheaf(['import', 'in.xml', '--source', 'port'], { cwd });
    for (const [args, status, message] of [
      [['fort'], 1, 'there is no source "fort"; the store has: port'],
      [['port', '--for', 'moon'], 2, 'europeana, dpla'],
      [['port', '--html', '--json'], 2, 'either --html or --json'],
    ]) {
      const ended = await callSheaf(['report', ...args], { cwd });
      expect([ended.status, ended.stderr]).toEqual([status, expect.stringContaining(message)]);
    }
  });

  it('has no secret, withheld address or hidden record in any form, and keeps text as text', async () => {
    const store = await newStore();
    const settings = { url: `${PARTNER}?key=hush`, headers: { Authorization: 'hush' } };
    const cited = `See ${imageOf('gated')} under ${CC_BY} or ask`;
    const input = response([
      record(
        'a',
        artefact('a', IN_COPYRIGHT, { image: imageOf('gated'), title: `Scan ${imageOf('gated')}` }),
      ),
      record('b', artefact('b', cited, { image: imageOf('gated') })),
      record('c', artefact('c', CC_BY, { title: 'a &lt;x&gt; "b"' })),
      titled('d', 'Taken down'),
    ]);
    await store.load(input, { settings: { ...settings, defaultRights: IN_COPYRIGHT } });
    await rule(store.writer, { identifier: 'd', kind: 'takedown' });
    const report = await reportOf(store);
    const page = reportAsPage(report);
    expect(report.records).toBe(3);
    expect(JSON.stringify(report)).toContain("a licence's address inside a sentence");
    expect(JSON.stringify([report, page, reportAsText(report)])).not.toMatch(
      /gated|hush|Taken down/,
    );
    expect(page).toContain('a &#60;x&#62; &#34;b&#34;');
    expect(page).toContain('<svg');
    expect(page).not.toMatch(/<(?:x|script|link|img|a)\b|url\(/);
  });
});

describe("a portal's report", () => {
  const reasonsOf = ({ reasons }) =>
    Object.fromEntries(reasons.map(({ rule, examples }) => [rule, examples]));
  const long = 'Counts of the ships that entered the harbour, by month and by flag.';
  const input = response([
    record(
      'whole',
      dc({
        title: 'A',
        type: 'Dataset',
        description: long,
        identifier: 'https://example.org/items/1',
        rights: 'Ask',
      }),
    ),
    record(
      'numeric',
      dc({
        title: 'B',
        type: 'Dataset',
        description: 'Short.',
        identifier: 'http://192.0.2.7/items/2',
        rights: CC_BY,
      }),
    ),
    record('bare', dc({ title: 'C', type: 'Dataset' })),
    record(
      'image',
      dc({
        title: 'D',
        type: 'Image',
        date: '1901',
        creator: 'Ada',
        identifier: 'https://example.org/items/4',
        rights: CC_BY,
      }),
    ),
  ]);

  it('gives the reasons of DPLA, Google and CESSDA, and the tiers of Europeana', async () => {
    const cwd = tempFolder({
      'in.xml': input,
      'sheaf.yaml':
        'sources:\n  port:\n    draft: true\n    rules: [{ add: dataProvider, value: Port }]\n',
    });
    await callSheaf(['import', 'in.xml', '--source', 'port'], { cwd });
    const report = async (portal, form = '--json') =>
      (await callSheaf(['report', 'port', '--for', portal, form], { cwd })).stdout;
    const [dpla, google, cessda, europeana] = await Promise.all(
      ['dpla', 'google', 'cessda', 'europeana'].map(async (portal) =>
        JSON.parse(await report(portal)),
      ),
    );
    expect([dpla, google, cessda].map(({ accepted }) => accepted)).toEqual([2, 1, 0]);
    expect(reasonsOf(dpla)).toEqual({
      rights: ['bare'],
      'shown-at': ['bare'],
      'shown-at-host': ['numeric'],
    });
    expect(reasonsOf(google)).toEqual({
      dataset: ['image'],
      description: ['bare'],
      'description-too-short': ['numeric'],
    });
    expect(europeana).toMatchObject({ records: 4, accepted: 1, tiers: { 0: 1, A: 0, B: 0, C: 0 } });
    expect(await report('europeana', '--html')).toContain('Europeana would accept 1 of 4 records');
  });

  const edm = (object, entities = '') =>
    `<rdf:RDF ${['rdf', 'edm', 'dc', 'dcterms', 'skos'].map((each) => `xmlns:${each}="urn:${each}"`).join(' ')}><edm:ProvidedCHO>${object}</edm:ProvidedCHO>${entities}</rdf:RDF>`;
  const span =
    '<edm:TimeSpan rdf:about="t"><edm:begin>1</edm:begin><edm:end>2</edm:end></edm:TimeSpan>';
  const concept = (more) =>
    `<skos:Concept rdf:about="c"><skos:prefLabel xml:lang="en">Ships</skos:prefLabel>${more}</skos:Concept>`;
  const linked =
    '<dc:subject rdf:resource="c"/><dcterms:created rdf:resource="t"/><dc:creator>A</dc:creator>';

  it.each([
    [edm('<dc:title>A</dc:title><dc:subject>B</dc:subject>'), '00A'],
    [
      edm(
        '<dc:title xml:lang="en">A</dc:title><dc:type>B</dc:type><dc:format>C</dc:format><dcterms:medium>D</dcterms:medium>',
      ),
      'AAA',
    ],
    [edm(`<dc:title>A</dc:title>${linked}`, span + concept('')), 'BBB'],
    [edm(`<dc:type xml:lang="en">A</dc:type>${linked}`, span + concept('<skos:broader/>')), 'CCC'],
  ])('measures language, enabling elements and entities (%#)', (xml, tiers) => {
    expect(Object.values(metadataTiersOf(xml)).join('')).toBe(tiers);
  });
});

it('keeps a bounded number of values, and loses no common one wherever it comes', () => {
  const property = fc.property(fc.integer({ min: 0, max: 9000 }), (start) => {
    const counter = new ValueCounter();
    for (let at = 0; at < 12_000; at++) {
      counter.add(
        [at >= start && at < start + 3000 && at % 100 === 0 ? 'common' : `v${at % 5000}`],
        'id',
      );
    }
    const all = counter.top(Infinity);
    expect(all.length).toBeLessThanOrEqual(2000);
    expect(all[0].value).toBe('common');
    expect(all[0].count).toBeLessThanOrEqual(30);
    expect(all[0].count === 30 || all[0].atLeast).toBe(true);
  });
  fc.assert(property, { numRuns: 5 });
});
