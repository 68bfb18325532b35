import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { OaiResponse } from '../../facade/respond.js';
import { XmlError } from '../../xml/limits.js';
import { readDocument } from '../../xml/reader.js';
import { attribute, first } from '../../xml/tree.js';
import { browserPage } from './browser-page.js';
import { PAGE_CSS } from './stylesheet-css.js';

// Browsers are dropping XSLT, so a person who opens the endpoint gets a page made here.

/** A larger response stays XML: as a page it would be too much for the server and the browser. */
const MOST_BYTES = 16 * 2 ** 20;
const READ_AT_ONCE = 128 * 1024;

export const PAGE_HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  // No cache may hand the page to a harvester.
  'Cache-Control': 'no-store',
  'Content-Security-Policy': `default-src 'none'; img-src data:; style-src 'sha256-${createHash('sha256').update(PAGE_CSS).digest('base64')}'`,
};

/** What a page's links add to the protocol's arguments. */
interface BrowserChoices {
  /** `view=xml`: the response as harvesters get it. */
  wantsXml: boolean;
  /** `format`: the prefix that the visitor was reading in, for a verb that takes none. */
  format?: string;
}

/**
 * `Accept` alone cannot tell, since Java's HTTP client asks for `text/html` too. A browser also says
 * that it is loading a document or, over plain HTTP, that it would prefer HTTPS.
 */
export function isBrowsing({ method, headers }: IncomingMessage): boolean {
  if (method === 'POST' || !headers.accept?.includes('text/html')) return false;
  const destination = headers['sec-fetch-dest'];
  return destination ? destination === 'document' : headers['upgrade-insecure-requests'] === '1';
}

/** Takes them out of the query, since the protocol refuses arguments that it does not know. */
export function takeChoices(query: URLSearchParams): BrowserChoices {
  const choices = {
    wantsXml: query.get('view') === 'xml',
    format: query.get('format') || undefined,
  };
  query.delete('view');
  query.delete('format');
  return choices;
}

/** In steps, so that a long list holds up no other request. */
async function* piecesOf(xml: Buffer): AsyncGenerator<Buffer> {
  for (let at = 0; at < xml.length; at += READ_AT_ONCE) {
    yield xml.subarray(at, at + READ_AT_ONCE);
    await nextTurn();
  }
}

/** The response as HTML. Undefined when it is to stay XML. */
export async function pageFor(
  { xml, answered }: OaiResponse,
  query: URLSearchParams,
  { wantsXml, format }: BrowserChoices,
): Promise<Buffer | undefined> {
  if (wantsXml || xml.length > MOST_BYTES) return undefined;
  try {
    const root = await readDocument(piecesOf(xml));
    // A format that was refused would make every link lead to the same error.
    const isRefused = attribute(first(root, 'error'), 'code') === 'cannotDisseminateFormat';
    const asked = isRefused ? undefined : attribute(first(root, 'request'), 'metadataPrefix');
    return Buffer.from(await browserPage(root, query, answered?.metadataPrefix ?? asked ?? format));
  } catch (error) {
    if (error instanceof XmlError) return undefined;
    throw error;
  }
}
