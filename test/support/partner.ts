// An OAI-PMH partner that behaves until a test tells it not to.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterEachFile } from './clean-up.js';

const servers = [];
afterEachFile(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** `count` records, `oai:p:1` and on. Each may be given `title`, `deleted`, `about` or whole `xml`. */
export const numbered = (count, title = 'Record') =>
  Array.from({ length: count }, (_, index) => ({
    identifier: `oai:p:${index + 1}`,
    title: `${title} ${index + 1}`,
    datestamp: '2024-01-10T08:00:00Z',
  }));

function headerXml({ identifier, datestamp, deleted }) {
  const status = deleted ? ' status="deleted"' : '';
  return `<header${status}><identifier>${identifier}</identifier><datestamp>${datestamp}</datestamp></header>`;
}

/** The title is written as it is. The prefixes are declared only on the envelope. */
export function recordXml(record) {
  if (record.xml) return record.xml;
  const metadata = `<metadata><d:dc><dc:title>${record.title}</dc:title></d:dc></metadata>`;
  const about = record.about ? `<about>${record.about}</about>` : '';
  return `<record>${headerXml(record)}${record.deleted ? '' : metadata + about}</record>\n`;
}

export const errorXml = (code) => `<error code="${code}">as the test wished</error>`;

export const tokenXml = (token, size?) =>
  `<resumptionToken${size === undefined ? '' : ` completeListSize="${size}"`}>${escape(token)}</resumptionToken>`;

class Partner {
  url = '';
  records = [];
  pageSize = 2;
  responseDate = '2024-03-10T12:00:00Z';
  granularity = 'YYYY-MM-DDThh:mm:ssZ';
  earliestDatestamp;
  formats = { oai_dc: 'http://www.openarchives.org/OAI/2.0/oai_dc/' };
  /** Each has `query`, `headers`, `target` and the time `at`. */
  requests = [];
  /** Stands before the offset in each token. */
  tokenStart = 't';
  advertise = (size) => size;
  /**
   * Gets `{ query, page, xml, response, count }`: the page's number, the proper answer, and how often
   * this same request has come. Returns another body, true when it has answered, or nothing.
   */
  misbehave;

  get lists() {
    return this.requests
      .filter(({ query }) => query.verb === 'ListRecords')
      .map(({ query }) => query);
  }

  envelope(content) {
    return `<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/" xmlns:d="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<responseDate>${this.responseDate}</responseDate><request>${this.url}</request>${content}</OAI-PMH>`;
  }

  list({ verb, resumptionToken, ...given }) {
    if (
      resumptionToken !== undefined &&
      (given.metadataPrefix || !resumptionToken.startsWith(this.tokenStart))
    ) {
      return { content: errorXml(given.metadataPrefix ? 'badArgument' : 'badResumptionToken') };
    }
    const [offset, prefix, set, from, until] = resumptionToken
      ? resumptionToken.slice(this.tokenStart.length).split('|')
      : [0, given.metadataPrefix, given.set, given.from, given.until];
    if (!this.formats[prefix]) return { content: errorXml('cannotDisseminateFormat') };
    if (
      [from, until].some((date) => date?.length > this.granularity.length) ||
      (from && until && from.length !== until.length)
    ) {
      return { content: errorXml('badArgument') };
    }
    const all = this.records.filter(
      (each) =>
        (!set || each.set === set) &&
        (!from || each.datestamp >= from) &&
        (!until || each.datestamp.slice(0, until.length) <= until),
    );
    if (all.length === 0) return { content: errorXml('noRecordsMatch') };
    const end = Number(offset) + this.pageSize;
    const token =
      end < all.length ? this.tokenStart + [end, prefix, set, from, until].join('|') : '';
    const items = all
      .slice(Number(offset), end)
      .map(verb === 'ListRecords' ? recordXml : headerXml);
    const content = `<${verb}>${items.join('')}${tokenXml(token, this.advertise(all.length))}</${verb}>`;
    return { content, page: end / this.pageSize };
  }

  answer(query) {
    const within = (xml) => ({ content: `<${query.verb}>${xml}</${query.verb}>` });
    if (query.verb === 'Identify') {
      const { earliestDatestamp: date } = this;
      const earliest = date ? `<earliestDatestamp>${date}</earliestDatestamp>` : '';
      return within(`<repositoryName>Harbour archive</repositoryName><adminEmail>oai@example.org</adminEmail>
        ${earliest}<deletedRecord>transient</deletedRecord><granularity>${this.granularity}</granularity>`);
    }
    if (query.verb === 'ListMetadataFormats') {
      const format = ([prefix, namespace]) =>
        `<metadataFormat><metadataPrefix>${prefix}</metadataPrefix><metadataNamespace>${namespace}</metadataNamespace></metadataFormat>`;
      return within(Object.entries(this.formats).map(format).join(''));
    }
    if (query.verb !== 'ListSets') return this.list(query);
    const sets = [...new Set(this.records.flatMap(({ set }) => set ?? []))];
    if (sets.length === 0) return { content: errorXml('noSetHierarchy') };
    return within(
      sets
        .map((set) => `<set><setSpec>${set}</setSpec><setName>Set ${set}</setName></set>`)
        .join(''),
    );
  }

  async handle(request, response) {
    const { url: target, headers } = request;
    const query = Object.fromEntries(new URL(target, this.url).searchParams);
    this.requests.push({ query, headers, target, at: Date.now() });
    const count = this.requests.filter((each) => each.target === target).length;
    const { content, page } = this.answer(query);
    const xml = this.envelope(content);
    response.setHeader('content-type', 'text/xml');
    const body = await this.misbehave?.({ query, page, xml, response, count });
    if (body !== true) response.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : xml);
  }
}

/** Answers with only a status, from `misbehave`. */
export function refuse(response, status, headers = {}) {
  response.writeHead(status, headers).end();
  return true;
}

export async function startPartner(settings = {}) {
  const partner = Object.assign(new Partner(), { records: numbered(5) }, settings);
  const server = createServer((request, response) => partner.handle(request, response));
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  partner.url = `http://127.0.0.1:${server.address().port}/oai`;
  return partner;
}
