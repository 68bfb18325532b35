import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { StaticPage } from '../http/static-page.js';

export const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#1d5c4d"/><path d="M16 5v22M8 8c7 7 7 12 3 19M24 8c-7 7-7 12-3 19M11 19h10" fill="none" stroke="#f0cf85" stroke-width="2.2" stroke-linecap="round"/></svg>',
);

export const bundled = (name: string): Promise<string> =>
  readFile(createRequire(import.meta.url).resolve(`#console/${name}`), 'utf8');

const hashOf = (text: string): string =>
  `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** The headers of a page that runs the console. `script` and `base` are sources as CSP writes them. */
export function consoleHeaders(
  style: string,
  script: string,
  base = "'none'",
): Record<string, string> {
  const policy = [
    "default-src 'none'",
    `script-src ${script}`,
    `style-src ${hashOf(style)}`,
    "connect-src 'self'",
    // Open images stay on the partners' hosts, and any partner may name any host.
    'img-src http: https: data:',
    `base-uri ${base}`,
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ];
  return { 'content-security-policy': policy.join('; '), 'referrer-policy': 'no-referrer' };
}

/** For the records' pages, which are too many to each carry the script. */
export async function consoleScript(): Promise<StaticPage> {
  const headers = { 'content-type': 'text/javascript; charset=utf-8' };
  return { text: await bundled('main.js'), headers };
}

/**
 * The console is one file at one path, and keeps its state in the query. So it needs to know no
 * prefix that a proxy adds, with or without a closing slash, and takes no path from other routes.
 */
export async function consolePage(): Promise<StaticPage> {
  const style = await bundled('main.css');
  // After `<!--`, an HTML parser can miss the end of a script (HTML §4.12.1.3).
  const script = (await bundled('main.js')).replaceAll('<!--', '\\x3C!--');
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sheaf</title>
<link rel="icon" href="data:image/svg+xml,${ICON}">
<style>${style}</style>
</head>
<body>
<noscript><p class="page">This catalogue needs JavaScript. Turn it on, and load the page again.</p></noscript>
<div id="console"></div>
<script>${script}</script>
</body>
</html>
`;
  return { text: html, headers: consoleHeaders(style, hashOf(script)) };
}
