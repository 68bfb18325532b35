// A strict little harvester. It parses with saxes alone, so no code under test judges its own output.
import { SaxesParser } from 'saxes';
import { oai } from './sheaf.js';

class Element {
  children = [];
  /** All the text below it. */
  text = '';

  constructor(
    public name,
    public namespace,
    public attributes,
  ) {}

  /** The elements at a path of local names, such as `record/header`. `*` is any name. */
  all(path) {
    const step = (elements, name) =>
      elements.flatMap((each) => each.children.filter((child) => [child.name, '*'].includes(name)));
    return path.split('/').reduce(step, [this]);
  }

  one = (path) => this.all(path)[0];
  texts = (path) => this.all(path).map((each) => each.text);
  descendants = () => this.children.flatMap((child) => [child, ...child.descendants()]);
}

/** Throws unless the document is well-formed. */
export function parseXml(xml) {
  const open = [new Element('', '', {})];
  const parser = new SaxesParser({ xmlns: true });
  parser.on('opentag', ({ local, uri, attributes }) => {
    const pairs = Object.values(attributes).map(({ name, value }) => [name, value]);
    const element = new Element(local, uri, Object.fromEntries(pairs));
    open.at(-1).children.push(element);
    open.push(element);
  });
  parser.on('text', (text) => open.forEach((element) => (element.text += text)));
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return open[0].children[0];
}

const headerOf = (header) => ({
  identifier: header.one('identifier').text,
  datestamp: header.one('datestamp').text,
  status: header.attributes.status,
  sets: header.texts('setSpec'),
});

export function readResponse(xml) {
  const root = parseXml(xml);
  const [date, request, body] = root.children;
  return {
    xml,
    root,
    request,
    body,
    responseDate: date.text,
    error: root.one('error')?.attributes.code,
    headers: [...body.all('header'), ...body.all('record/header')].map(headerOf),
    token: body.one('resumptionToken'),
  };
}

/** `query` is an object or a query string. */
export const ask = async (server, query) => readResponse(await oai(server.oaiUrl, query));

/** Every page of a list. `between` is called with each page that has a next one. */
export async function harvestPages(server, query, between?) {
  const pages = [await ask(server, query)];
  const verb = new URLSearchParams(query).get('verb');
  for (let page = pages[0]; page.token?.text; pages.push(page)) {
    if (pages.length > 1000) throw new Error('The list does not end');
    await between?.(page, pages.length);
    page = await ask(server, { verb, resumptionToken: page.token.text });
  }
  return pages;
}

export const identifiersIn = (pages) =>
  pages.flatMap((page) => page.headers.map((header) => header.identifier));

/** A saved ListRecords response to import. A record with no `title` is a deleted header. */
export function savedResponse(baseUrl, records) {
  const written = records.map(({ identifier, title, language = 'en' }) => {
    const header = `<identifier>${identifier}</identifier><datestamp>2025-01-01</datestamp>`;
    if (title === undefined) return `<record><header status="deleted">${header}</header></record>`;
    return `<record><header>${header}</header><metadata>
      <d:dc xmlns:d="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns="http://purl.org/dc/elements/1.1/">
        <title xml:lang="${language}">${title}</title>
      </d:dc></metadata></record>`;
  });
  return `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
    <responseDate>2025-01-02T00:00:00Z</responseDate><request verb="ListRecords">${baseUrl}</request>
    <ListRecords>${written.join('\n')}</ListRecords></OAI-PMH>`;
}
