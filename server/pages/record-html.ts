import { abstractOf, jsonLdOf, shortened } from '../../formats/schema-org/json-ld.js';
import { describe } from '../../model/content.js';
import type { Body, PublicRecord } from '../../model/record.js';
import { landingPageOf } from '../../model/values/landing-page.js';
import { qualifiedName } from '../../model/values/names.js';
import { escapeAttribute, escapeText } from '../../xml/escape.js';
import { ICON } from '../console/page.js';

/** About what a search engine shows below a title. */
const LONGEST_SUMMARY = 300;

/** `base` makes the console's links, which are relative, start at the root behind any prefix. */
function document(title: string, style: string, head: string[], body: string[]): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<base href="../">
<title>${escapeText(title)}</title>
${head.join('\n')}
<link rel="icon" href="data:image/svg+xml,${ICON}">
<style>${style}</style>
</head>
<body>
${body.join('\n')}
</body>
</html>
`;
}

/** With no `<`, nothing in it can end the element or open a comment (HTML §4.12.1.3). */
const inScript = (data: unknown): string => JSON.stringify(data).replaceAll('<', '\\u003c');

const paragraph = (text: string): string => `<p>${escapeText(text)}</p>`;

/** What a crawler reads. In a browser, the console then takes the place of its body. */
export function recordHtml(
  record: PublicRecord & { body: Body },
  pageOf: (id: string) => string,
  style: string,
): string {
  const description = describe(record.body.content);
  const title = description.titles[0]?.value ?? 'Untitled';
  const abstract = abstractOf(description);
  const landingPage = landingPageOf(record, description);
  const creators = description.creators.map(qualifiedName).join('; ');
  const summary = shortened((abstract ?? title).replace(/\s+/g, ' '), LONGEST_SUMMARY);
  const head = [
    `<meta name="description" content="${escapeAttribute(summary)}">`,
    `<link rel="canonical" href="${escapeAttribute(pageOf(record.id))}">`,
    `<script type="application/ld+json">${inScript(jsonLdOf(record, pageOf))}</script>`,
  ];
  const body = [
    `<div id="console" data-record="${escapeAttribute(record.id)}"><main class="page">`,
    `<h1>${escapeText(title)}</h1>`,
    ...[creators, ...(abstract?.split(/\n{2,}/) ?? [])].filter(Boolean).map(paragraph),
    landingPage ? `<p><a href="${escapeAttribute(landingPage)}">See it at its source</a></p>` : '',
    '</main></div>',
    '<script src="console.js"></script>',
  ];
  return document(title, style, head, body);
}

export function noticeHtml(title: string, style: string): string {
  const body = `<main class="page"><h1>${title}</h1><p><a href="?view=search">Search the catalogue</a></p></main>`;
  return document(title, style, ['<meta name="robots" content="noindex">'], [body]);
}
