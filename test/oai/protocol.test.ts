import { beforeAll, describe, expect, it } from 'vitest';
import { ask, harvestPages, identifiersIn, readResponse } from '../support/harvester.js';
import { idOf, listSizes, serveStudies, SET_FILES, STORES } from '../support/served-stores.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { BAD_REQUESTS, GOOD_REQUESTS } from './requests.js';

const BASE_URL = 'https://catalogue.example.org/oai-pmh/v0/oai';
const NAME = 'R&D; <archive> &nbsp; "Ünï" <!--slot-->';
const LIST = 'verb=ListRecords&metadataPrefix=oai_dc';
const XSI = 'http://www.w3.org/2001/XMLSchema-instance';

function expectOwnDeclarations({ name, namespace, attributes }) {
  expect(attributes['xmlns:xsi'], name).toBe(XSI);
  expect(attributes['xsi:schemaLocation'].split(' ')[0]).toBe(namespace);
  const declared = Object.entries(attributes).filter(([key]) => key.startsWith('xmlns'));
  expect(declared.map(([, value]) => value)).toContain(namespace);
}

describe.each(STORES)('the protocol over $name', (store) => {
  let server;
  let namespaced;

  beforeAll(async () => {
    server = await serveStudies(store, [
      ...SET_FILES,
      ...listSizes(3),
      ...['--oai-pmh-base-url', BASE_URL, '--oai-pmh-repo-name', NAME],
      ...['--oai-pmh-admin-email', 'a@example.org', '--oai-pmh-admin-email', 'b@example.org'],
    ]);
    namespaced = await hostSheaf([
      ...server.args,
      ...listSizes(3),
      ...['--oai-pmh-namespace-identifier', 'example.org'],
      ...['--oai-pmh-deleted-records', 'persistent'],
    ]);
  });

  it.each(BAD_REQUESTS)('answers "%s" with %s', async (query, code) => {
    const { error, request, body } = await ask(server, query);
    expect(error).toBe(code);
    expect(body.text).not.toBe('');
    expect(request.text).toBe(BASE_URL);
    const echoes = code !== 'badVerb' && code !== 'badArgument';
    expect(Object.keys(request.attributes)).toEqual(
      echoes ? [...new URLSearchParams(query).keys()] : [],
    );
  });

  it.each(GOOD_REQUESTS)('answers "%s" alike by GET and POST, echoing it', async (query) => {
    const given = new URLSearchParams(query);
    const got = await ask(server, query);
    expect(got.body.name).toBe(given.get('verb'));
    expect(got.request.attributes).toEqual(Object.fromEntries(given));
    expect(got.responseDate).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
    const posted = await fetch(server.oaiUrl, { method: 'POST', body: given });
    expect(posted.headers.get('content-type')).toBe('text/xml; charset=utf-8');
    const undated = (xml) => xml.replace(/<responseDate>[^<]*/, '');
    expect(undated(await posted.text())).toBe(undated(got.xml));
  });

  it('echoes markup and white space in an argument as text', async () => {
    const resumptionToken = `"><x y='&amp;'/> R&D; \t\r\n`;
    const { request } = await ask(server, { verb: 'ListRecords', resumptionToken });
    expect(request.attributes.resumptionToken).toBe(resumptionToken);
  });

  it('identifies itself from its settings, whatever host was called', async () => {
    const { body } = await ask(server, 'verb=Identify');
    expect(body.children.map(({ name, text }) => [name, text])).toEqual([
      ['repositoryName', NAME],
      ['baseURL', BASE_URL],
      ['protocolVersion', '2.0'],
      ['adminEmail', 'a@example.org'],
      ['adminEmail', 'b@example.org'],
      ['earliestDatestamp', '2022-06-30T23:59:59Z'],
      ['deletedRecord', 'transient'],
      ['granularity', 'YYYY-MM-DDThh:mm:ssZ'],
      ['compression', 'gzip'],
    ]);
  });

  it("lists the repo handler's three formats, and for a DocStore no others", async () => {
    const { body } = await ask(server, 'verb=ListMetadataFormats');
    expect(body.all('metadataFormat').map((format) => format.texts('*').join(' '))).toEqual([
      'oai_dc http://www.openarchives.org/OAI/2.0/oai_dc.xsd http://www.openarchives.org/OAI/2.0/oai_dc/',
      'oai_ddi25 http://www.ddialliance.org/Specification/DDI-Codebook/2.5/XMLSchema/codebook.xsd ddi:codebook:2_5',
      'oai_datacite http://schema.datacite.org/meta/kernel-3/metadata.xsd http://datacite.org/schema/kernel-3',
      ...(store.name.includes('DocStore')
        ? []
        : [
            'oai_openaire https://www.openaire.eu/schema/repo-lit/4.0/openaire.xsd http://namespace.openaire.eu/schema/oaire/',
            'datacite http://schema.datacite.org/meta/kernel-4/metadata.xsd http://datacite.org/schema/kernel-4',
          ]),
    ]);
  });

  it('has every container declare its own namespaces and schema', async () => {
    const containers = [
      ...(await ask(server, 'verb=ListSets')).body.all('set/setDescription/*'),
      ...(await ask(namespaced, 'verb=Identify')).body.all('description/*'),
    ];
    for (const metadataPrefix of ['oai_dc', 'oai_ddi25', 'oai_datacite']) {
      const { body } = await ask(server, {
        verb: 'GetRecord',
        identifier: idOf(1),
        metadataPrefix,
      });
      containers.push(...body.all('record/metadata/*'), ...body.all('record/about/*'));
    }
    expect(containers).toHaveLength(5 + 1 + 6);
    containers.forEach(expectOwnDeclarations);
  });

  it('gives an unsplit list no token, also when it just fills the page', async () => {
    const { headers, token } = await ask(server, `${LIST}&set=language:fi`);
    expect(headers).toHaveLength(3);
    expect(token).toBeUndefined();
  });

  it('gives the same page for the same token, also from another process', async () => {
    const { token } = await ask(server, `${LIST}&from=2024-03-01&until=2024-03-31`);
    expect(token.text).toMatch(/^[\w-]+$/);
    const query = { verb: 'ListRecords', resumptionToken: token.text };
    const page = await ask(server, query);
    expect(page.headers).toHaveLength(3);
    expect((await ask(server, query)).xml).toBe(page.xml);
    expect(identifiersIn([await ask(namespaced, query)])).toEqual(
      identifiersIn([page]).map((id) => `oai:example.org:${id}`),
    );
  });

  it("refuses a token that was cut, changed or is another verb's", async () => {
    const { text } = (await ask(server, LIST)).token;
    const changed = text.slice(0, 40) + (text[40] === 'A' ? 'B' : 'A') + text.slice(41);
    for (const [verb, resumptionToken] of [
      ['ListRecords', text.slice(0, -1)],
      ['ListRecords', `${text}=`],
      ['ListRecords', changed],
      ['ListIdentifiers', text],
      ['ListSets', text],
    ]) {
      expect((await ask(server, { verb, resumptionToken })).error).toBe('badResumptionToken');
    }
  });

  it('takes only the form of identifier that it issues', async () => {
    const issued = `oai:example.org:${idOf(3)}`;
    expect(identifiersIn(await harvestPages(namespaced, LIST))).toContain(issued);
    for (const query of [
      { verb: 'GetRecord', metadataPrefix: 'oai_dc' },
      { verb: 'ListMetadataFormats' },
    ]) {
      const errorFor = async (identifier) =>
        (await ask(namespaced, { ...query, identifier })).error;
      expect(await errorFor(issued)).toBeUndefined();
      expect(await errorFor(idOf(3))).toBe('idDoesNotExist');
      expect(await errorFor(`oai:other.example.org:${idOf(3)}`)).toBe('idDoesNotExist');
    }
    const { body } = await ask(namespaced, 'verb=Identify');
    expect(body.one('deletedRecord').text).toBe('persistent');
    expect(body.texts('description/oai-identifier/*')).toEqual([
      'oai',
      'example.org',
      ':',
      expect.stringMatching(/^oai:example\.org:\w{64}$/),
    ]);
  });

  it('names in headers only sets that it lists, with no set file too', async () => {
    const listed = (await ask(namespaced, 'verb=ListSets')).body.texts('set/setSpec');
    const headers = (await harvestPages(namespaced, LIST)).flatMap((page) => page.headers);
    const named = new Set(headers.flatMap((header) => header.sets));
    const leaves = listed.filter((spec) => spec !== 'language' && spec !== 'source');
    expect([...named].sort()).toEqual(leaves.sort());
  });

  it('counts an argument in both the URL and the body of a POST as repeated', async () => {
    const post = async (body) =>
      readResponse(
        await (await fetch(`${server.oaiUrl}?${LIST}`, { method: 'POST', body })).text(),
      );
    expect((await post('set=language:de\r\n')).headers).toHaveLength(1);
    expect((await post('metadataPrefix=oai_dc')).error).toBe('badArgument');
  });
});
