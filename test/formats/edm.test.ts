import { describe, expect, it } from 'vitest';
import {
  edmObject,
  IN_COPYRIGHT,
  NAMESPACES,
  node,
  OPEN,
  rdf,
  refer,
  SITE,
} from '../support/edm.js';
import { expectNoLeak } from '../support/no-leak.js';
import { newStore } from '../support/own-stores.js';

async function imported(files, options?) {
  const store = await newStore();
  const summary = await store.load(files, options);
  const records = await store.records({ deleted: 'EXCLUDE' });
  const byId = Object.fromEntries(
    records.map((each) => [each.sourceIdentifier, each.body.content.description]),
  );
  return { store, summary, records, byId };
}

const values = (items) => items.map((item) => item.value ?? item.url);
const EDM = 'http://www.europeana.eu/schemas/edm/';
const label = '<skos:prefLabel>Aino Berg</skos:prefLabel>';
const agent = node('edm:Agent', '#berg', label);
const shown = (id) =>
  `<edm:dataProvider>Harbour Museum</edm:dataProvider>${refer('edm:isShownBy', `${SITE}/${id}.jpg`)}${refer('edm:rights', OPEN)}`;
const title = '<dc:title>Quay</dc:title>';
const creator = refer('dc:creator', '#berg');
const aggregation = (id, inner = refer('edm:aggregatedCHO', id)) =>
  node('ore:Aggregation', `${id}-a`, inner + shown(id));
const description = (id, inner) => node('rdf:Description', id, inner);

const SPELLINGS = {
  'typed nodes': (id) => node('edm:ProvidedCHO', id, title + creator) + aggregation(id) + agent,
  'descriptions with a type': (id) =>
    description('#berg', refer('rdf:type', `${EDM}Agent`) + label) +
    description(`${id}-a`, refer('edm:aggregatedCHO', id) + shown(id)) +
    description(id, refer('rdf:type', `${EDM}ProvidedCHO`) + title + creator),
  'one statement to a description': (id) =>
    description(id, refer('rdf:type', `${EDM}ProvidedCHO`)) +
    description(id, title) +
    description(`${id}-a`, shown(id)) +
    description(`${id}-a`, refer('edm:aggregatedCHO', id)) +
    description(id, creator) +
    agent,
  'nested nodes': (id) =>
    aggregation(
      id,
      `<edm:aggregatedCHO>${node('edm:ProvidedCHO', id, `${title}<dc:creator>${agent}</dc:creator>`)}</edm:aggregatedCHO>`,
    ),
  'attributes, blank nodes and containers': (id) =>
    `<edm:ProvidedCHO rdf:about="${id}" dc:title="Quay"><dc:creator><rdf:Seq><rdf:li rdf:nodeID="b"/></rdf:Seq></dc:creator></edm:ProvidedCHO>
     <edm:Agent rdf:nodeID="b">${label}</edm:Agent>${aggregation(id)}`,
  proxies: (id) =>
    node('edm:ProvidedCHO', id) +
    node(
      'ore:Proxy',
      `${id}-e`,
      `<dc:creator>A guess</dc:creator><edm:europeanaProxy>true</edm:europeanaProxy>${refer('ore:proxyFor', id)}`,
    ) +
    node('ore:Proxy', `${id}-p`, title + creator + refer('ore:proxyFor', id)) +
    node(
      'edm:EuropeanaAggregation',
      `${id}-ea`,
      `${refer('edm:aggregatedCHO', id)}<edm:dataProvider>Europeana</edm:dataProvider>`,
    ) +
    aggregation(id) +
    agent,
};

describe('EDM', () => {
  it.each(Object.entries(SPELLINGS))(
    'gives the same from %s, alone and together',
    async (_, write) => {
      const files = { 'one.xml': rdf(write('a')), 'two.xml': rdf(write('b') + write('c')) };
      const { summary, byId } = await imported(files);
      expect(summary).toMatchObject({ received: 3, created: 3 });
      for (const id of ['a', 'b', 'c']) {
        const { titles, creators, media, dataProvider } = byId[id];
        expect([values(titles), values(creators), values(media), dataProvider]).toEqual([
          ['Quay'],
          ['Aino Berg'],
          [`${SITE}/${id}.jpg`],
          'Harbour Museum',
        ]);
      }
    },
  );

  it('finds a node that is nested in another object, or follows a mebibyte later', async () => {
    const padding = `<dc:description>${'Tide. '.repeat(50_000)}</dc:description>`;
    const nodes = [
      edmObject('first', {
        said: `${refer('dc:subject', '#late')}<dc:creator>${agent}</dc:creator>`,
      }),
      ...['a', 'b', 'c', 'd'].map((id) => edmObject(id, { said: padding })),
      edmObject('last', { said: creator + refer('dcterms:isPartOf', 'first') }),
      node('skos:Concept', '#late', '<skos:prefLabel>Ports</skos:prefLabel>'),
    ];
    const { summary, byId } = await imported(rdf(nodes.join('\n')));
    expect(summary).toMatchObject({ received: 6, created: 6 });
    expect(values(byId.first.subjects)).toEqual(['Ports']);
    expect([values(byId.last.titles), values(byId.last.creators)]).toEqual([
      ['Title of last'],
      ['Aino Berg'],
    ]);
  });

  it("leaves a collection's long list of members out of each record's original", async () => {
    const members = Array.from({ length: 101 }, (_, at) => refer('dcterms:hasPart', `part-${at}`));
    const said = refer('dc:subject', '#all');
    const { store, byId } = await imported(
      rdf(
        edmObject('a', { said }) +
          edmObject('b', { said: said + members.join('') }) +
          description('#all', members.slice(1).join('')) +
          description('#all', `${members[0]}<skos:prefLabel>Ports</skos:prefLabel>`),
      ),
    );
    expect([values(byId.a.subjects), values(byId.b.subjects)]).toEqual([['Ports'], ['Ports']]);
    const sourceId = await store.sourceId('partner');
    const [a, b] = await store.writer.tables.originals(
      ['a', 'b'].map((identifier) => ({ sourceId, identifier })),
    );
    expect(a).not.toContain('part-');
    expect(b).toContain('part-100');
  });

  it('quarantines only the object that has no title or no identifier', async () => {
    const untitled = node('edm:ProvidedCHO', 'b', '<dc:type>Map</dc:type>');
    const { summary } = await imported(
      rdf(`${edmObject('a')}${untitled}<edm:ProvidedCHO>${title}</edm:ProvidedCHO>`),
    );
    expect(summary).toMatchObject({
      received: 3,
      created: 1,
      causes: { 'missing-title': 1, 'missing-identifier': 1 },
    });
  });

  it.each([
    ['an element that is not closed', (xml) => xml.replace('</dc:title>', '')],
    ['a node that is not closed', (xml) => xml.replace('</edm:ProvidedCHO>', '')],
    ['a misspelt end tag', (xml) => xml.replace('</ore:Aggregation>', '</ore:Agg>')],
    ['its image', (xml) => xml + node('edm:WebResource', `${SITE}/b.jpg`, '<dc:rights>')],
    [
      'damage after a mebibyte',
      (xml) => `<!--${' '.repeat(2 ** 20)}-->${edmObject('a')}${xml.replace('</dc:title>', '')}`,
    ],
  ])('loses only the broken object of one rdf:RDF: %s', async (_, damage) => {
    const object = (id) => edmObject(id, { shown: refer('edm:isShownBy', `${SITE}/${id}.jpg`) });
    const gated = node('edm:WebResource', `${SITE}/a.jpg`, refer('edm:rights', IN_COPYRIGHT));
    const { summary, byId, store } = await imported(
      rdf(object('a') + damage(object('b')) + object('c') + gated),
    );
    expect(summary).toMatchObject({ received: 3, causes: { 'ill-formed': 1 } });
    expect([values(byId.a.media), values(byId.c.media)]).toEqual([[], [`${SITE}/c.jpg`]]);
    const [{ identifier, raw }] = await store.quarantine();
    expect(identifier).toBe('b');
    expect(raw).toMatch(/Title of b/);
    expect(raw).not.toMatch(/Title of [ac]/);
  });

  it('holds back every object when the damage hides what it is about', async () => {
    const nameless = `<edm:WebResource rdf:about=${SITE}/a.jpg></edm:WebResource>`;
    const { summary } = await imported(rdf(edmObject('a') + nameless + edmObject('c')));
    expect(summary).toMatchObject({ created: 0, quarantined: 1 });
  });

  it('loses only the broken rdf:RDF of a file', async () => {
    const records = [edmObject('a'), edmObject('b', { said: '<dc:type>' }), edmObject('c')];
    const { summary, byId } = await imported(`<export>${records.map(rdf).join('')}</export>`);
    expect(summary.causes).toEqual({ 'ill-formed': 1 });
    expect(Object.keys(byId).sort()).toEqual(['a', 'c']);
  });

  it('takes labels, positions and years from the entities, and leaves out what is for staff', async () => {
    const said = `${refer('dcterms:spatial', '#oulu')}${refer('dcterms:created', '#then')}${refer('dc:subject', '#unknown')}
      <dcterms:provenance>Submitted by Ann (ann@example.org) on 2020-01-01T10:00:00Z</dcterms:provenance>`;
    const entities =
      node(
        'edm:Place',
        '#oulu',
        '<geo:lat>65.01</geo:lat><geo:long>25.47</geo:long><skos:prefLabel xml:lang="sv">Uleåborg</skos:prefLabel><skos:prefLabel xml:lang="en">Oulu</skos:prefLabel>',
      ) +
      node(
        'edm:TimeSpan',
        '#then',
        '<skos:prefLabel>Between the wars</skos:prefLabel><edm:begin>1918-11-11</edm:begin><edm:end>1939</edm:end>',
      );
    const { byId } = await imported(rdf(edmObject('a', { said }) + entities));
    expect(byId.a).toMatchObject({
      places: [{ value: 'Oulu', position: { latitude: 65.01, longitude: 25.47 } }],
      dates: [{ value: 'Between the wars', type: 'Created', fromYear: 1918, toYear: 1939 }],
      subjects: [],
      abstracts: [],
    });
  });

  it("gates each web resource by its own rights, else by the aggregation's", async () => {
    const view = (name) => refer('edm:hasView', `${SITE}/${name}`);
    const resource = (name, rights) =>
      node('edm:WebResource', `${SITE}/${name}`, refer('edm:rights', rights));
    const licence = (id, end) =>
      node(
        'cc:License',
        id,
        `${refer('odrl:inheritFrom', OPEN)}<cc:deprecatedOn>${end}</cc:deprecatedOn>`,
      );
    const nodes = [
      edmObject('open', { shown: ['plain', 'closed', 'unknown'].map(view).join('') }),
      edmObject('gated', {
        shown: ['other', 'free', 'lasting', 'ended'].map(view).join(''),
        rights: IN_COPYRIGHT,
      }),
      edmObject('thing', { shown: view('thing'), said: refer('dc:rights', OPEN), rights: '' }),
      resource('closed', IN_COPYRIGHT).replace('https:', 'http:'),
      resource('unknown', `${SITE}/terms`),
      resource('free', OPEN),
      resource('lasting', '#lasting') + licence('#lasting', '2999-01-01'),
      resource('ended', '#ended') + licence('#ended', '2001-01-01'),
    ];
    const { byId } = await imported(rdf(nodes.join('')));
    expect(values(byId.open.media)).toEqual([`${SITE}/plain`]);
    expect(values(byId.gated.media)).toEqual([`${SITE}/free`, `${SITE}/lasting`]);
    expect(byId.thing.media).toEqual([]);
  });

  it.each(['edm:isShownBy', 'edm:hasView', 'edm:object'])(
    'withholds a gated %s wherever it is repeated',
    async (property) => {
      await expectNoLeak((address, rights) => {
        const said = `<dc:identifier>${address}</dc:identifier><dc:description>See ${address} too</dc:description>${refer('dc:subject', address)}`;
        const resource = node('edm:WebResource', address, refer('edm:rights', rights));
        return rdf(edmObject('a', { said, shown: refer(property, address) }) + resource);
      });
    },
  );

  it("credits an image's creator beside its rights line", async () => {
    const said = '<dc:creator>Ida Lens</dc:creator><dc:rights>Town Museum</dc:rights>';
    const shown = refer('edm:isShownBy', `${SITE}/a.jpg`);
    const { byId } = await imported(
      rdf(edmObject('a', { shown }) + node('edm:WebResource', `${SITE}/a.jpg`, said)),
    );
    expect(byId.a.media[0].credit).toBe('Ida Lens; Town Museum');
  });

  it('puts views in their sequence', async () => {
    const after = (id, previous) =>
      node(
        'edm:WebResource',
        `${SITE}/${id}`,
        refer('edm:isNextInSequence', `${SITE}/${previous}`),
      );
    const views = [3, 1, 2].map((id) => refer('edm:hasView', `${SITE}/${id}`)).join('');
    const { byId } = await imported(
      rdf(edmObject('a', { shown: views }) + after(3, 2) + after(2, 1)),
    );
    expect(values(byId.a.media)).toEqual([1, 2, 3].map((id) => `${SITE}/${id}`));
  });

  it('still reads Dublin Core inside a wrapper under its own identifier, and names other RDF', async () => {
    const dc = (id) =>
      `<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/">${title}<dc:identifier>${id}</dc:identifier></oai_dc:dc>`;
    const { byId, summary } = await imported({
      'rdf.xml': rdf(dc('a') + description('x', dc('b'))),
      'record.xml': `<record ${NAMESPACES}><dc:identifier>y</dc:identifier>${dc('c')}</record>`,
      'other.xml': `<record><header><identifier>z</identifier></header><metadata>${rdf(description('z', title))}</metadata></record>`,
    });
    expect(Object.keys(byId).sort()).toEqual(['a', 'b', 'c']);
    expect(summary.causes).toEqual({ 'unsupported-format': 1 });
  });
});

describe('ESE', () => {
  it.each(['europeana:isShownBy', 'dc:relation'])('withholds a gated file in %s', async (name) => {
    await expectNoLeak(
      (address, rights) =>
        `<europeana:record ${NAMESPACES}>${title}<${name}>${address}</${name}><europeana:rights>${rights}</europeana:rights></europeana:record>`,
    );
  });

  it.each(['europeana:record', 'record'])('is read from a <%s>', async (name) => {
    const { byId } = await imported(`<metadata ${NAMESPACES}><${name}>
      <dc:identifier>a</dc:identifier>${title}<europeana:language>fi</europeana:language>
      <europeana:unstored>For staff</europeana:unstored><europeana:type>IMAGE</europeana:type>
      <europeana:object>${SITE}/small</europeana:object><europeana:isShownBy>${SITE}/large</europeana:isShownBy>
      <europeana:isShownAt>${SITE}/page</europeana:isShownAt><europeana:rights>${OPEN}</europeana:rights>
      <europeana:dataProvider>Harbour Museum</europeana:dataProvider></${name}></metadata>`);
    expect(byId.a).toMatchObject({
      languages: [],
      dataProvider: 'Harbour Museum',
      links: [{ url: `${SITE}/page`, isLandingPage: true }],
      media: [
        { url: `${SITE}/large`, kind: 'image', group: 0 },
        { url: `${SITE}/small`, isPreview: true, group: 0 },
      ],
    });
    expect(JSON.stringify(byId.a)).not.toContain('staff');
  });
});
