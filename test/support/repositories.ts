// Small records of the formats that institutional repositories send.
import { serve } from '../graphql/support.js';
import { newStore } from './own-stores.js';

export const CC_BY = 'http://creativecommons.org/licenses/by/4.0/';
export const HANDLE = 'https://hdl.handle.net/20.500.1/7';
export const DEPOSIT_LOG = 'Submitted by Ann Quill (quill@example.org) on 2019-03-04T10:00:00Z';

const DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/"';

export const qdc = (body, namespace = 'http://worldcat.org/xmlschemas/qdc-1.0/') =>
  `<q:qualifieddc xmlns:q="${namespace}" ${DC} xmlns:edm="http://www.europeana.eu/schemas/edm/"><dc:title>Tides</dc:title>${body}<dc:identifier>T-1</dc:identifier></q:qualifieddc>`;

export const digitalCommons = (body) =>
  `<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" ${DC} xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://www.bepress.com/OAI/2.0/qualified-dublin-core/ qdc.xsd"><dc:title>Tides</dc:title><dc:identifier>https://commons.example.edu/etd/7</dc:identifier>${body}</oai_dc:dc>`;

const withTitle = (fields) =>
  Object.entries({ ...fields, 'dc.title': 'Tides', 'dc.identifier.uri': HANDLE });

/** `fields` has values by names such as `dc.date.issued`. */
export const dim = (fields, attributes = '') =>
  `<dim:dim xmlns:dim="http://www.dspace.org/xmlns/dspace/dim" ${attributes}>${withTitle(fields)
    .map(([name, value]) => {
      const [schema, element, qualifier = ''] = name.split('.');
      return `<dim:field mdschema="${schema}" element="${element}" qualifier="${qualifier}" lang="*">${value}</dim:field>`;
    })
    .join('')}</dim:dim>`;

/** Nested `xoai` elements, with these fields and further markup in the innermost. */
export const nested = (path, fields = {}, inner = '') =>
  path.split('.').reduceRight(
    (xml, name) => `<element name="${name}">${xml}</element>`,
    Object.entries(fields)
      .map(([name, value]) => `<field name="${name}">${value}</field>`)
      .join('') + inner,
  );

export const bundle = (name, ...bitstreams) =>
  nested(
    'bundles.bundle',
    { name },
    nested(
      'bitstreams',
      {},
      bitstreams.map(({ inner, ...fields }) => nested('bitstream', fields, inner)).join(''),
    ),
  );

export const xoai = (fields, more = '') =>
  `<metadata xmlns="http://www.lyncode.com/xoai">${withTitle(fields)
    .map(([name, value]) => nested(`${name}.none`, { value }))
    .join('')}${more}</metadata>`;

export const openaire = (body) =>
  `<resource xmlns="http://namespace.openaire.eu/schema/oaire/" ${DC} xmlns:d="http://datacite.org/schema/kernel-4">
    <d:titles><d:title>Tides</d:title></d:titles><d:identifier identifierType="Handle">20.500.1/7</d:identifier>${body}</resource>`;

export const listRecords = (records) =>
  `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords>${records
    .map(
      (xml, n) =>
        `<record><header><identifier>oai:example.org:${n}</identifier><datestamp>2024-01-01</datestamp></header><metadata>${xml}</metadata></record>`,
    )
    .join('')}</ListRecords></OAI-PMH>`;

/** Imports one bare record, and gives what the public sees of it. */
export async function published(xml) {
  const store = await newStore();
  await store.load(xml);
  const [record] = await store.records();
  const server = await serve(store.reader);
  const fields = 'year resourceType landingPage thumbnail dataProvider';
  const { records } = await server.data(`{ records { nodes { ${fields} } } }`);
  return {
    ...record.body.content.description,
    ...records.nodes[0],
    key: record.sourceIdentifier,
    oaiDc: await store.xml(record.id, 'oai_dc'),
    hits: async (text) =>
      (await server.data(`{ records(filter: { text: "${text}" }) { nodes { title } } }`)).records
        .nodes.length,
  };
}

/** Imports records in one response, and gives the addresses of each one's public media. */
export async function mediaShown(records) {
  const store = await newStore();
  await store.load(listRecords(records));
  const all = await store.records();
  return records.map((_, n) =>
    all
      .find(({ sourceIdentifier }) => sourceIdentifier === `oai:example.org:${n}`)
      .body.content.description.media.map(({ url }) => url),
  );
}

export const valuesOf = (items) => items.map(({ value }) => value);
