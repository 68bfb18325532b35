import type { Stylesheet } from '../../xml/document.js';
import type { Route } from '../services.js';
import { FALLBACK_CSS } from './stylesheet-css.js';
import { XSLT } from './stylesheet-xslt.js';

/** The fallback shares the stylesheet's path, so a proxy that passes the one passes the other. */
const CSS_MARK = /[?&]css$/;

/** A path is ours to serve; a URL with a host is only named. */
export const isOwnStylesheet = (url: string): boolean => /^\/(?!\/)/.test(url);

/** A response's `xml-stylesheet` instructions. A browser without XSLT takes the second. */
export function stylesheetsFor(url: string | undefined): Stylesheet[] {
  if (!url) return [];
  const xslt = { type: 'text/xsl', href: url };
  if (!isOwnStylesheet(url)) return [xslt];
  return [xslt, { type: 'text/css', href: `${url}${url.includes('?') ? '&' : '?'}css` }];
}

/** Serves our stylesheet. Mount it at the path of a stylesheet URL that starts with `/`. */
export function createStylesheetRoute(): Route {
  return async (request, response) => {
    const [type, text] = CSS_MARK.test(request.url ?? '') ? ['css', FALLBACK_CSS] : ['xsl', XSLT];
    response.writeHead(200, {
      'Content-Type': `text/${type}; charset=utf-8`,
      'Content-Length': Buffer.byteLength(text),
      'Cache-Control': 'max-age=3600',
    });
    response.end(text);
  };
}
