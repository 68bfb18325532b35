import { fingerprint } from '../../model/hash.js';
import type { QuarantineEntry } from '../../model/quarantine.js';

// Whether a refused record is one that the quarantine has seen. Its text may be ill-formed, so it
// is searched and not parsed.

const PREFIX = String.raw`(?:[\w.-]{1,50}:)?`;
const HEADER = new RegExp(String.raw`^\s*<${PREFIX}record\b[^<>]*>[^]{0,1000}?<${PREFIX}header\b`);
const METADATA_START = new RegExp(String.raw`<(${PREFIX}metadata)(?:\s[^<>]*)?>`);
const DATES = new RegExp(
  String.raw`<${PREFIX}datestamp(?:\s[^<>]*)?>[^<]*|\sharvestDate=["'][^"'<>]*`,
  'g',
);
const NAMESPACES = /\sxmlns(?::[\w.-]+)?=(?:"[^"<]*"|'[^'<]*')/g;

/** Whether this is a whole OAI-PMH record, and not its metadata alone. */
export const hasHeader = (raw: string): boolean => HEADER.test(raw);

function split(raw: string): [before: string, metadata: string, after: string] {
  if (!hasHeader(raw)) return ['', raw, ''];
  const tag = METADATA_START.exec(raw);
  if (!tag) return [raw, '', ''];
  const start = tag.index + tag[0].length;
  const found = raw.lastIndexOf(`</${tag[1] ?? ''}>`);
  const end = found < start ? raw.length : found;
  return [raw.slice(0, start), raw.slice(start, end), raw.slice(end)];
}

/** Of all but white space. Format version 1 made entries' ids from this. */
export const textHashOf = (text: string): string => fingerprint(text.replace(/\s+/g, ''));

/** Leaves out the dates of the header and the provenance, which partners renew with no edit. */
export function rawHashOf(raw: string): string {
  const [before, metadata, after] = split(raw);
  return textHashOf(before.replace(DATES, '') + metadata + after.replace(DATES, ''));
}

/** A stored original has no header, and has been given the namespaces that were declared around it. */
const metadataHashOf = (raw: string): string => textHashOf(split(raw)[1].replace(NAMESPACES, ''));

export function isSameRecord(entry: QuarantineEntry, raw: string): boolean {
  const hash = rawHashOf(raw);
  // The stored hash may be that of format version 1, or of the text that a curator corrected.
  if (hash === entry.rawHash || hash === rawHashOf(entry.raw)) return true;
  return entry.isStored === true && metadataHashOf(entry.raw) === metadataHashOf(raw);
}
