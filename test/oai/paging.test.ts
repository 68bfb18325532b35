import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generateStudies } from '../support/docstore.js';
import { ask, harvestPages, identifiersIn } from '../support/harvester.js';
import {
  DOCSTORE,
  listSizes,
  serveStudies,
  SET_FILES,
  SQLITE,
  STORES,
} from '../support/served-stores.js';

const SIZES = { oai_dc: 7, oai_ddi25: 16, oai_datacite: 3 };
const LIST = 'verb=ListIdentifiers&metadataPrefix=oai_dc';

const studies = generateStudies(104);
const hasDoi = (study) => study.identifiers.some(({ agency }) => agency === 'DOI');
const SETS = {
  '': () => true,
  openaire_data: hasDoi,
  'language:fi': (study) => study.study_titles.some(({ language }) => language === 'fi'),
  'source:Beta': (study) => study._direct_base_url === 'https://beta.example.org/oai',
};

/** On the minute, where eight studies share a datestamp, and a second to either side. */
const bound = fc.option(
  fc
    .tuple(fc.integer({ min: 0, max: 13 }), fc.integer({ min: -1, max: 1 }))
    .map(([minute, second]) => new Date(Date.UTC(2024, 0, 1, 0, minute, second)))
    .map((date) => date.toISOString().replace('.000', '')),
  { freq: 3 },
);

const nextSecond = () => new Promise((resolve) => setTimeout(resolve, 1010 - (Date.now() % 1000)));

describe.each(STORES)('paging through $name', (store) => {
  it('brings each selected record exactly once, in full pages', async () => {
    const server = await serveStudies(
      store,
      [...SET_FILES, ...listSizes(...Object.values(SIZES))],
      studies,
    );
    const requests = fc.record({
      verb: fc.constantFrom('ListRecords', 'ListIdentifiers'),
      metadataPrefix: fc.constantFrom(...Object.keys(SIZES)),
      set: fc.constantFrom(...Object.keys(SETS)),
      from: bound,
      until: bound,
    });
    const property = fc.asyncProperty(requests, async (request) => {
      const { metadataPrefix, set, from, until } = request;
      fc.pre(!from || !until || from <= until);
      const selected = studies.filter((study) => {
        const datestamp = study._metadata.deleted ?? study._metadata.updated;
        const inRange = (!from || datestamp >= from) && (!until || datestamp <= until);
        return inRange && SETS[set](study) && (metadataPrefix !== 'oai_datacite' || hasDoi(study));
      });
      const pages = await harvestPages(
        server,
        Object.entries(request).filter(([, value]) => value),
      );
      expect(identifiersIn(pages).sort()).toEqual(
        selected.map((study) => study._aggregator_identifier).sort(),
      );
      const size = SIZES[metadataPrefix];
      expect(pages).toHaveLength(Math.max(Math.ceil(selected.length / size), 1));
      pages.forEach(({ token }, at) => {
        const split = { cursor: String(at * size), completeListSize: String(selected.length) };
        expect(token?.attributes).toEqual(pages.length > 1 ? split : undefined);
      });
    });
    await fc.assert(property, { numRuns: 50 });
  });

  it('leaves a change to the next harvest, which may start from any page of this one', async () => {
    const five = studies.slice(0, 5);
    const server = await serveStudies(store, listSizes(2), five);
    const order = identifiersIn(await harvestPages(server, LIST));
    const pages = await harvestPages(server, LIST, async (_page, number) => {
      if (number > 1) return;
      await nextSecond();
      await server.update(five.find((study) => study._aggregator_identifier === order[2]));
      await nextSecond();
    });
    expect(identifiersIn(pages)).toEqual(order.toSpliced(2, 1));
    const [first, last] = pages.map((page) => page.responseDate);
    expect(last <= first).toBe(true);
    expect(identifiersIn([await ask(server, `${LIST}&from=${last}`)])).toEqual([order[2]]);
  });
});

it('lists a visible record that is newer than a responseDate that lags', async () => {
  const server = await serveStudies(DOCSTORE, [], studies.slice(0, 1));
  server.standIn.clockOffset = -3600;
  await ask(server, LIST);
  await server.update(studies[0]);
  const { headers, responseDate } = await ask(server, LIST);
  expect(headers).toHaveLength(1);
  expect(headers[0].datestamp > responseDate).toBe(true);
});

it("refuses another kind of store's token", async () => {
  const servers = await Promise.all(
    [SQLITE, DOCSTORE].map((store) => serveStudies(store, listSizes(2))),
  );
  for (const [issuer, other] of [servers, servers.toReversed()]) {
    const resumptionToken = (await ask(issuer, LIST)).token.text;
    const { error } = await ask(other, { verb: 'ListIdentifiers', resumptionToken });
    expect(error).toBe('badResumptionToken');
  }
});

it('asks a DocStore to count once for a split list, and never for an unsplit one', async () => {
  const server = await serveStudies(DOCSTORE, listSizes(5, 20));
  const { requests } = server.standIn;
  const costOf = async (query) => {
    const headers = { 'x-request-id': String(requests.length) };
    const xml = await (await fetch(`${server.oaiUrl}?${query}`, { headers })).text();
    const own = requests.filter((each) => each.headers['x-request-id'] === headers['x-request-id']);
    const counts = own.filter(({ type }) => type === 'count').length;
    return {
      counts,
      others: own.length - counts,
      token: /<resumptionToken[^>]*>([^<]*)/.exec(xml)?.[1],
    };
  };
  const first = await costOf(LIST);
  const second = await costOf(`verb=ListIdentifiers&resumptionToken=${first.token}`);
  const unsplit = await costOf('verb=ListRecords&metadataPrefix=oai_ddi25');
  expect(first.counts).toBeOneOf([1, 2]);
  expect([second.counts, unsplit.counts]).toEqual([0, 0]);
  for (const { others } of [first, second, unsplit]) expect(others).toBeOneOf([1, 2]);
});
