import { describe, expect, it } from 'vitest';
import { PORTAL_WRITERS } from '../../formats/portals/index.js';
import { PortalRecord } from '../../formats/portals/portal-record.js';
import { serve } from '../graphql/support.js';
import { edmObject, IN_COPYRIGHT, node, OPEN, rdf, refer, SITE } from '../support/edm.js';
import { ask, harvestPages, parseXml } from '../support/harvester.js';
import { expectNoLeak } from '../support/no-leak.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';

const PREFIXES = ['edm', 'oai_openaire', 'datacite'];

const SAID = {
  creator: '<dc:creator>Berg, Aino</dc:creator>',
  publisher: '<dc:publisher>Harbour Press</dc:publisher>',
  date: '<dcterms:issued>1931-05-02</dcterms:issued>',
  type: '<dc:type>info:eu-repo/semantics/doctoralThesis</dc:type>',
  language: '<dc:language>fin</dc:language>',
  access: '<dcterms:accessRights>info:eu-repo/semantics/openAccess</dcterms:accessRights>',
};
const SHOWN = {
  dataProvider: '<edm:dataProvider>Harbour Museum</edm:dataProvider>',
  page: refer('edm:isShownAt', `${SITE}/page`),
};

/** A record that meets the rules of all three, less the part that `without` names. */
function thesis(id, { without = '', said = '', shown = '', rights = OPEN } = {}) {
  const joined = (parts) =>
    Object.keys(parts)
      .map((name) => (name === without ? '' : parts[name]))
      .join('');
  return edmObject(id, { said: joined(SAID) + said, shown: joined(SHOWN) + shown, rights });
}

async function written(xml, prefix, settings = {}) {
  const store = await newStore();
  await store.load(xml, { settings });
  const [{ id }] = await store.records();
  return parseXml(await store.xml(id, prefix));
}

const resourceOf = (element) => element?.attributes['rdf:resource'];

describe.each(OWN_STORES)("the portals' lists in $name", (kind) => {
  it('have the records that qualify, and a deleted header for one that no longer does', async () => {
    const store = await newStore(kind);
    await store.load(rdf(thesis('a') + thesis('b') + thesis('never', { without: 'type' })));
    const server = await serve(store.reader);
    const ids = Object.fromEntries(
      (await store.records()).map((each) => [each.sourceIdentifier, each.id]),
    );
    const before = (await ask(server, { verb: 'ListIdentifiers', metadataPrefix: 'edm' })).headers;
    await store.load(rdf(thesis('b', { without: 'page' })));

    const formatsOf = async (query) =>
      (await ask(server, { verb: 'ListMetadataFormats', ...query })).body.texts(
        'metadataFormat/metadataPrefix',
      );
    expect((await formatsOf({})).slice(-3)).toEqual(PREFIXES);
    expect(await formatsOf({ identifier: ids.a })).toEqual(['oai_dc', ...PREFIXES]);
    expect(await formatsOf({ identifier: ids.b })).toEqual(['oai_dc']);
    for (const metadataPrefix of PREFIXES) {
      const [page] = await harvestPages(server, { verb: 'ListRecords', metadataPrefix });
      expect(page.headers).toMatchObject([
        { identifier: ids.a, status: undefined, datestamp: before[0].datestamp },
        { identifier: ids.b, status: 'deleted' },
      ]);
      expect(page.headers[1].datestamp > before[0].datestamp).toBe(true);
      expect(page.body.all('record/metadata')).toHaveLength(1);
      expect((await ask(server, { verb: 'ListIdentifiers', metadataPrefix })).headers).toEqual(
        page.headers,
      );
      const never = await ask(server, { verb: 'GetRecord', metadataPrefix, identifier: ids.never });
      expect(never.error).toBe('cannotDisseminateFormat');
      const { records } = await server.data(
        `{ records(filter: { format: "${metadataPrefix}" }) { nodes { metadata(prefix: "${metadataPrefix}") } } }`,
      );
      expect(records.nodes).toHaveLength(1);
      expect(page.xml).toContain(records.nodes[0].metadata);
    }
  });

  it('page to the end', async () => {
    const store = await newStore(kind);
    await store.load(rdf(Array.from({ length: 501 }, (_, at) => thesis(`r${at}`)).join('')));
    const query = { verb: 'ListRecords', metadataPrefix: 'datacite' };
    const pages = await harvestPages(await serve(store.reader), query);
    expect(pages.map(({ headers }) => headers.length)).toEqual([500, 1]);
    expect(
      new Set(pages.flatMap(({ headers }) => headers.map((each) => each.identifier))).size,
    ).toBe(501);
  });

  it('restamp a record for a change that only EDM shows', async () => {
    const store = await newStore(kind);
    const born = (year) =>
      rdf(
        thesis('a', { said: refer('dc:contributor', '#x') }) +
          node(
            'edm:Agent',
            '#x',
            `<skos:prefLabel>Eero</skos:prefLabel><rda:dateOfBirth>${year}</rda:dateOfBirth>`,
          ),
      );
    await store.load(born(1880));
    const [before] = await store.records();
    await store.load(born(1881));
    expect((await store.records())[0].datestamp).toBeGreaterThan(before.datestamp);
    expect(await store.xml(before.id, 'edm')).toContain('<edm:begin>1881</edm:begin>');
  });
});

describe("the portals' rules", () => {
  it('name what a record lacks, and nothing is made up in its place', async () => {
    const expected = {
      creator: ['oai_openaire creator', 'datacite creator'],
      publisher: ['datacite publisher'],
      date: ['oai_openaire date-issued', 'datacite publication-year'],
      type: ['edm subject', 'edm type', 'oai_openaire resource-type', 'datacite resource-type'],
      language: ['edm language'],
      access: ['oai_openaire access-rights'],
      dataProvider: ['edm data-provider'],
      page: ['edm shown-at-or-by', 'oai_openaire identifier', 'datacite identifier'],
      unstated: ['edm rights'],
      refused: ['edm rights-accepted'],
      port: ['edm rights-accepted'],
    };
    const rights = {
      unstated: '',
      refused: 'http://rightsstatements.org/vocab/NoC-US/1.0/',
      port: 'http://creativecommons.org/licenses/by/3.0/fi/',
    };
    const store = await newStore();
    await store.load(
      rdf(
        Object.keys(expected)
          .map((id) => thesis(id, { without: id, rights: rights[id] }))
          .join(''),
      ),
    );
    const failed = (await store.records()).map((stored) => {
      const record = new PortalRecord(stored);
      const rules = PORTAL_WRITERS.flatMap(({ prefix, checks }) =>
        checks.filter((check) => !check.passes(record)).map(({ rule }) => `${prefix} ${rule}`),
      );
      const met = PREFIXES.filter((prefix) => !rules.some((rule) => rule.startsWith(prefix)));
      expect(stored.formats).toEqual(['oai_dc', ...met]);
      return [stored.sourceIdentifier, rules];
    });
    expect(Object.fromEntries(failed)).toEqual(expected);
  });

  it.each(['edm:isShownBy', 'edm:hasView', 'edm:object'])(
    'let no gated %s into any list',
    async (property) => {
      const records = await expectNoLeak((address, rights) => {
        const said = `<dc:identifier>${address}</dc:identifier>${refer('dcterms:hasPart', address)}${refer('dc:subject', '#c')}`;
        const concept = node(
          'skos:Concept',
          '#c',
          `<skos:prefLabel>Quays</skos:prefLabel>${refer('skos:broader', address)}`,
        );
        const stated = rights.startsWith('http') ? rights : IN_COPYRIGHT;
        return rdf(
          thesis('a', { said, shown: refer(property, address), rights: stated }) + concept,
        );
      });
      for (const { formats } of records) expect(formats).toEqual(['oai_dc', ...PREFIXES]);
    },
  );
});

describe('edm', () => {
  const lido = (rights) => `<lido xmlns="http://www.lido-schema.org"><lidoRecID>1</lidoRecID>
    <descriptiveMetadata xml:lang="en">
      <objectClassificationWrap><objectWorkTypeWrap><objectWorkType><conceptID>https://vocab.example.org/jug</conceptID>
        <conceptID>https://other.example.org/jug</conceptID><term>Jug</term></objectWorkType></objectWorkTypeWrap></objectClassificationWrap>
      <objectIdentificationWrap><titleWrap><titleSet><appellationValue>Blue &amp; white</appellationValue></titleSet></titleWrap>
        <repositoryWrap><repositorySet><repositoryName><legalBodyName><appellationValue>Harbour Museum</appellationValue></legalBodyName></repositoryName></repositorySet></repositoryWrap></objectIdentificationWrap>
      <eventWrap><eventSet><event><eventType><term>Production</term></eventType>
        <eventActor><actorInRole><actor><nameActorSet><appellationValue>Berg</appellationValue></nameActorSet>
          <vitalDatesActor><earliestDate>1850</earliestDate></vitalDatesActor></actor></actorInRole></eventActor>
        <eventActor><actorInRole><actor><actorID>https://people.example.org/lind</actorID><nameActorSet><appellationValue>Lind</appellationValue></nameActorSet></actor>
          <attributionQualifierActor>workshop of</attributionQualifierActor></actorInRole></eventActor>
        <eventDate><displayDate>1880s</displayDate></eventDate>
        <eventPlace><place><namePlaceSet><appellationValue>Oulu</appellationValue></namePlaceSet><gml><Point><pos>65.01 25.47</pos></Point></gml></place></eventPlace>
      </event></eventSet></eventWrap></descriptiveMetadata>
    <administrativeMetadata xml:lang="en"><recordWrap><recordInfoSet><recordInfoLink>${SITE}/1</recordInfoLink></recordInfoSet></recordWrap>
      <resourceWrap><resourceSet>
        <resourceRepresentation type="image_thumb"><linkResource>${SITE}/small.jpg</linkResource></resourceRepresentation>
        <resourceRepresentation type="image_master"><linkResource>${SITE}/large.jpg</linkResource></resourceRepresentation>
        <rightsResource><rightsType><conceptID>${rights}</conceptID></rightsType></rightsResource>
      </resourceSet></resourceWrap></administrativeMetadata></lido>`;

  it("has a museum object's entities, languages, files and providers", async () => {
    const root = await written(lido(OPEN), 'edm');
    const linked = (property) => {
      const about = root.all(`ProvidedCHO/${property}`).map(resourceOf).find(Boolean);
      return root.children.find((each) => each.attributes['rdf:about'] === about);
    };
    expect(root.one('ProvidedCHO/title')).toMatchObject({
      text: 'Blue & white',
      attributes: { 'xml:lang': 'en' },
    });
    expect(root.texts('ProvidedCHO/creator')).toEqual(['', 'Lind (workshop of)']);
    expect(linked('creator').texts('*')).toEqual(['Berg', '1850']);
    expect(linked('spatial').texts('*')).toEqual(['65.01', '25.47', 'Oulu']);
    expect(linked('created').texts('*')).toEqual(['1880s', '1880', '1889']);
    expect(resourceOf(linked('type').one('exactMatch'))).toBe('https://other.example.org/jug');
    expect(
      root
        .all('Aggregation/*')
        .slice(1)
        .map((each) => [each.name, resourceOf(each) ?? each.text]),
    ).toEqual([
      ['dataProvider', 'Harbour Museum'],
      ['isShownAt', `${SITE}/1`],
      ['isShownBy', `${SITE}/large.jpg`],
      ['object', `${SITE}/small.jpg`],
      ['provider', 'Harbour Aggregator'],
      ['rights', OPEN],
    ]);
  });

  it.each([
    'http://www.europeana.eu/rights/rr-f/',
    'https://www.deutsche-digitale-bibliothek.de/content/lizenzen/rv-fz/',
  ])('writes %s as InC, which no other output does', async (retired) => {
    const store = await newStore();
    await store.load(lido(retired));
    const [{ id, body }] = await store.records();
    const xml = await store.xml(id, 'edm');
    expect(resourceOf(parseXml(xml).one('Aggregation/rights'))).toBe(IN_COPYRIGHT);
    expect(xml).not.toMatch(/\.jpg|rr-f|rv-fz/);
    expect(body.tier).toMatchObject({ access: 'METADATA_ONLY', statement: retired });
    expect(await store.xml(id, 'oai_dc')).toContain(retired);
  });
});

describe('oai_openaire and datacite', () => {
  const said = `<dc:identifier>doi:10.5072/tides</dc:identifier><dc:relation>info:eu-repo/grantAgreement/EC/H2020/123</dc:relation>`;
  const xml = rdf(thesis('a', { said, shown: refer('edm:isShownBy', `${SITE}/thesis.pdf`) }));

  it('give COAR terms, the licence apart from the access term, funding and open files', async () => {
    const root = await written(xml, 'oai_openaire');
    expect(root.one('resourceType')).toMatchObject({
      text: 'doctoral thesis',
      attributes: {
        resourceTypeGeneral: 'literature',
        uri: 'http://purl.org/coar/resource_type/c_db06',
      },
    });
    expect(root.one('rights').attributes.rightsURI).toBe(
      'http://purl.org/coar/access_right/c_abf2',
    );
    expect(root.one('licenseCondition').attributes.uri).toBe(OPEN);
    expect(root.texts('dates/date')).toEqual(['1931-05-02']);
    expect(root.texts('fundingReferences/fundingReference/*')).toEqual(['EC', 'H2020', '123']);
    expect(root.texts('file')).toEqual([`${SITE}/thesis.pdf`]);
  });

  it('give the six properties of kernel 4', async () => {
    const root = await written(xml, 'datacite');
    const paths = ['identifier', 'creators', 'titles', 'publisher', 'publicationYear'];
    expect(paths.flatMap((path) => root.texts(path))).toEqual([
      '10.5072/tides',
      'Berg, Aino',
      'Title of a',
      'Harbour Press',
      '1931',
    ]);
    expect(root.one('resourceType').attributes.resourceTypeGeneral).toBe('Dissertation');
  });
});
