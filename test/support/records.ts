// Small records and responses of our own, as partners would send them.

export const DC_NAMESPACES =
  'xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/"';

/** `dc({ title: 'A', rights: uri })`; a value may be a list. Values are markup. */
export function dc(fields, declarations = DC_NAMESPACES) {
  const elements = Object.entries(fields).flatMap(([name, values]) =>
    [values].flat().map((value) => `<dc:${name}>${value}</dc:${name}>`),
  );
  return `<oai_dc:dc ${declarations}>${elements.join('')}</oai_dc:dc>`;
}

/** `via` is the chain that came with the record: `[baseUrl, identifier]`, nearest first. */
function about(via) {
  const hops = via.reduceRight(
    (inner, [baseUrl, identifier]) =>
      `<originDescription harvestDate="2024-12-01T00:00:00Z" altered="false"><baseURL>${baseUrl}</baseURL><identifier>${identifier}</identifier><datestamp>2024-11-30</datestamp><metadataNamespace>urn:example</metadataNamespace>${inner}</originDescription>`,
    '',
  );
  const namespace = 'http://www.openarchives.org/OAI/2.0/provenance';
  return hops && `<about><provenance xmlns="${namespace}">${hops}</provenance></about>`;
}

export function record(identifier, metadata, { datestamp = '2025-01-01', via = [] } = {}) {
  const header = `<header><identifier>${identifier}</identifier><datestamp>${datestamp}</datestamp></header>`;
  return `<record>${header}<metadata>${metadata}</metadata>${about(via)}</record>`;
}

export const titled = (identifier, title = `Title of ${identifier}`, options?) =>
  record(identifier, dc({ title }), options);

export const deleted = (identifier, datestamp = '2025-02-01') =>
  `<record><header status="deleted"><identifier>${identifier}</identifier><datestamp>${datestamp}</datestamp></header></record>`;

export const PARTNER = 'https://partner.example.org/oai';

export function response(
  records,
  { url = PARTNER, date = '2025-03-01T00:00:00Z', token = '' } = {},
) {
  return `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
<responseDate>${date}</responseDate><request verb="ListRecords">${url}</request>
<ListRecords>
${records.join('\n')}
${token && `<resumptionToken>${token}</resumptionToken>`}</ListRecords></OAI-PMH>`;
}

export const component = (title, ...children) =>
  `<c><did><unittitle>${title}</unittitle></did>${children.join('')}</c>`;

export const findingAid = (id, title, ...components) =>
  `<ead xmlns="urn:isbn:1-931666-22-9"><eadheader><eadid>${id}</eadid><filedesc><titlestmt><titleproper>Guide</titleproper></titlestmt></filedesc></eadheader>
<archdesc level="fonds"><did><unittitle>${title}</unittitle></did><dsc>
${components.join('\n')}
</dsc></archdesc></ead>`;

export const numbered = (count, make = (id) => titled(id)) =>
  Array.from({ length: count }, (_, at) => make(`r${at}`));
