import { setImmediate as nextTurn } from 'node:timers/promises';
import { escapeAttribute, escapeText } from '../../xml/escape.js';
import {
  attribute,
  children,
  first,
  outermost,
  text,
  type XmlElement,
  type XmlNode,
} from '../../xml/tree.js';
import { PAGE_CSS } from './stylesheet-css.js';

// Links hold only a query, so they work behind any proxy. Harvested content is only ever written
// as text: none of it becomes an element or a link.

const DEFAULT_PREFIX = 'oai_dc';

const TITLES = new Set(['title', 'titl', 'titleSet', 'unittitle']);

interface Page {
  verb: string;
  /** The format that every link keeps. */
  prefix: string;
  /** The record whose formats are listed. */
  identifier?: string;
}

const shown = (element: XmlElement | undefined): string => escapeText(text(element) ?? '');

function link(label: string, query: Record<string, string>): string {
  const href = escapeAttribute(`?${new URLSearchParams(query).toString()}`);
  return `<a href="${href}">${escapeText(label)}</a>`;
}

/** For a verb that takes no `metadataPrefix`. */
const keeping = ({ prefix }: Page): Record<string, string> =>
  prefix === DEFAULT_PREFIX ? {} : { format: prefix };

const fact = (name: string, html: string): string =>
  html && `<dt>${escapeText(name)}</dt><dd>${html}</dd>`;

function table(headings: string[], rows: string[][]): string {
  const row = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  return `<table>${row('th', headings)}${rows.map((cells) => row('td', cells)).join('')}</table>`;
}

function setLink(spec: XmlElement | undefined, { prefix }: Page): string {
  const set = text(spec) ?? '';
  return link(set, { verb: 'ListRecords', metadataPrefix: prefix, set });
}

function identity(identify: XmlElement): string {
  const facts = outermost(identify, (each) => children(each).length === 0)
    .filter(({ local }) => local !== 'repositoryName')
    .map((each) => fact(each.local, shown(each)));
  return `<article><h2>${shown(first(identify, 'repositoryName'))}</h2><dl>${facts.join('')}</dl></article>`;
}

function sets(list: XmlElement, page: Page): string {
  const rows = children(list, 'set').map((set) => [
    shown(first(set, 'setName')),
    setLink(first(set, 'setSpec'), page),
    shown(first(set, 'setDescription')),
  ]);
  return table(['Set', 'setSpec', 'Description'], rows);
}

function formats(list: XmlElement, { identifier }: Page): string {
  const query: Record<string, string> = identifier
    ? { verb: 'GetRecord', identifier }
    : { verb: 'ListRecords' };
  const rows = children(list, 'metadataFormat').map((format) => {
    const metadataPrefix = text(first(format, 'metadataPrefix')) ?? '';
    return [
      link(metadataPrefix, { ...query, metadataPrefix }),
      shown(first(format, 'metadataNamespace')),
      shown(first(format, 'schema')),
    ];
  });
  return table(['Prefix', 'Namespace', 'Schema'], rows);
}

function tree(node: XmlNode): string {
  if (typeof node === 'string') return escapeText(node);
  const attributes = Object.entries(node.attributes)
    .filter(([name]) => !/^xmlns(?::|$)/.test(name))
    .map(([name, value]) => `<small>${escapeText(`${name.replace(/.*:/, '')}=${value}`)}</small>`);
  return `<div class="element"><b>${escapeText(node.local)}</b>${attributes.join('')}${node.children.map(tree).join('')}</div>`;
}

function details(summary: string, container: XmlElement, { verb }: Page): string {
  const content = children(children(container)[0]).map(tree).join('');
  return `<details${verb === 'GetRecord' ? ' open' : ''}><summary>${summary}</summary>${content}</details>`;
}

function titleIn(metadata: XmlElement | undefined): XmlElement | undefined {
  // A codebook first describes itself, and then the study.
  const described = first(metadata, 'codeBook/stdyDscr') ?? metadata;
  return described && outermost(described, ({ local }) => TITLES.has(local))[0];
}

/** `item` is a record, or a header that stands alone. */
function record(item: XmlElement, page: Page): string {
  const header = first(item, 'header') ?? item;
  const identifier = text(first(header, 'identifier')) ?? '';
  const title = shown(titleIn(first(item, 'metadata')));
  return [
    '<article>',
    title && `<h2>${title}</h2>`,
    attribute(header, 'status') ? '<h2 class="alarm">Deleted</h2>' : '',
    '<dl>',
    fact(
      'Identifier',
      link(identifier, { verb: 'GetRecord', metadataPrefix: page.prefix, identifier }) +
        link('Its formats', { verb: 'ListMetadataFormats', identifier, ...keeping(page) }),
    ),
    fact('Datestamp', shown(first(header, 'datestamp'))),
    fact(
      'Sets',
      children(header, 'setSpec')
        .map((spec) => setLink(spec, page))
        .join(''),
    ),
    '</dl>',
    ...children(item, 'metadata').map((each) => details('Metadata', each, page)),
    ...children(item, 'about').map((each) => details('Provenance', each, page)),
    '</article>',
  ].join('');
}

function pager(token: XmlElement | undefined, count: number, { verb }: Page): string {
  if (!token) return '';
  const number = (name: string): number => Number(attribute(token, name));
  const range = `${number('cursor') + 1} to ${number('cursor') + count} of ${number('completeListSize')}`;
  const resumptionToken = text(token);
  const next = resumptionToken ? link('Next page', { verb, resumptionToken }) : '';
  return `<nav aria-label="Pages"><span>${range}</span>${next}</nav>`;
}

async function records(list: XmlElement, page: Page): Promise<string> {
  const items = children(list).filter(({ local }) => local !== 'resumptionToken');
  let html = '';
  for (const item of items) {
    html += record(item, page);
    await nextTurn();
  }
  const pages = pager(first(list, 'resumptionToken'), items.length, page);
  return pages + html + pages;
}

async function content(body: XmlElement, page: Page): Promise<string> {
  switch (body.local) {
    case 'error':
      return `<article><h2 class="alarm">${escapeText(attribute(body, 'code') ?? '')}</h2>${shown(body)}</article>`;
    case 'Identify':
      return identity(body);
    case 'ListSets':
      return sets(body, page);
    case 'ListMetadataFormats':
      return formats(body, page);
    default:
      return records(body, page);
  }
}

/** An OAI-PMH response as a page from which a person can browse the endpoint. */
export async function browserPage(
  root: XmlElement,
  query: URLSearchParams,
  prefix = DEFAULT_PREFIX,
): Promise<string> {
  const [responseDate, request, body] = children(root);
  const verb = attribute(request, 'verb') ?? '';
  const page = { verb, prefix, identifier: query.get('identifier') ?? undefined };
  const verbs = [
    link('Identify', { verb: 'Identify', ...keeping(page) }),
    link('Sets', { verb: 'ListSets', ...keeping(page) }),
    link('Formats', { verb: 'ListMetadataFormats', ...keeping(page) }),
    link('Identifiers', { verb: 'ListIdentifiers', metadataPrefix: prefix }),
    link('Records', { verb: 'ListRecords', metadataPrefix: prefix }),
  ];
  const asXml = link('XML', { ...Object.fromEntries(query), view: 'xml' });
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex, nofollow">
<link rel="icon" href="data:,">
<title>OAI-PMH ${escapeText(verb)}</title>
<style>${PAGE_CSS}</style>
</head>
<body>
<h1>OAI-PMH ${escapeText(verb)}</h1>
<nav aria-label="Verbs">${verbs.join('')}</nav>
<main>${body ? await content(body, page) : ''}</main>
<footer>${shown(request)} at ${shown(responseDate)}. Harvesters get this page as ${asXml}.</footer>
</body>
</html>
`;
}
