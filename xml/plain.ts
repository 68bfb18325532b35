import { isChar } from 'xmlchars/xml/1.0/ed5.js';
import type { Attribute, StartTag } from './markup.js';
import { nameOf } from './names.js';

// Plain XML is the common kind that is certainly well-formed. For anything else these functions give
// undefined, and saxes decides.

/** How far some text moves a cursor. After a line break, `columns` counts from the line's start. */
interface Extent {
  lines: number;
  columns: number;
}

/** A tag, with the white space before it. */
export interface PlainTag extends Extent {
  written: string;
  space: string;
  name: string;
  /** Absent for an end tag. */
  start: StartTag | undefined;
  /** It is an end tag, or that of an empty element. */
  closes: boolean;
}

/** What XML forbids, and surrogates, of which a pair counts as one column. */
export const UNUSUAL = String.raw`\x00-\x08\x0B\x0C\x0E-\x1F\uD800-\uDFFF\uFFFE\uFFFF`;
const HAS_UNUSUAL = new RegExp(`[${UNUSUAL}]`);

const PREDEFINED = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));
const NUMERIC = /^#(?:\d+|x[\da-fA-F]+)$/;

const TAG_START = /([ \t\r\n]*)<(\/?)([^ \t\r\n/>]+)/y;
const ATTRIBUTE = /[ \t\r\n]+([^ \t\r\n=]+)[ \t\r\n]*=[ \t\r\n]*(?:"([^"]*)"|'([^']*)')/y;
const TAG_END = /[ \t\r\n]*(\/?)>$/y;

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const withLineFeeds = (text: string): string =>
  text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;

function characterNamed(reference: string): string | undefined {
  const predefined = PREDEFINED.get(reference);
  if (predefined ?? !NUMERIC.test(reference)) return predefined;
  // `#65` becomes `065`, and `#x41` becomes `0x41`.
  const code = Number(reference.replace('#', '0'));
  return isChar(code) ? String.fromCodePoint(code) : undefined;
}

function withReferencesResolved(text: string): string | undefined {
  let resolved = '';
  let copied = 0;
  for (let start; (start = text.indexOf('&', copied)) >= 0;) {
    const end = text.indexOf(';', start);
    const character = end < 0 ? undefined : characterNamed(text.slice(start + 1, end));
    if (character === undefined) return undefined;
    resolved += text.slice(copied, start) + character;
    copied = end + 1;
  }
  return resolved + text.slice(copied);
}

export function extentOf(written: string): Extent {
  const text = withLineFeeds(written);
  let lines = 0;
  let lineStart = 0;
  for (let at; (at = text.indexOf('\n', lineStart)) >= 0; lineStart = at + 1) lines++;
  return { lines, columns: text.length - lineStart };
}

/** What the content of a CDATA section or a comment says. */
export function plainSection(written: string): string | undefined {
  return HAS_UNUSUAL.test(written) ? undefined : withLineFeeds(written);
}

/** What the text between two tags says. */
export function plainText(written: string): string | undefined {
  const text = written.includes(']]>') ? undefined : plainSection(written);
  return text && withReferencesResolved(text);
}

function plainAttribute(match: RegExpExecArray): Attribute | undefined {
  const { name, isWellFormed } = nameOf(match[1] ?? '');
  const written = match[2] ?? match[3] ?? '';
  const value = withReferencesResolved(written.replace(/\r\n|[\t\n\r]/g, ' '));
  return isWellFormed && value !== undefined ? { name, value } : undefined;
}

/** `written` is white space and then a short tag, with no `<` or `>` inside it. */
export function plainTag(written: string): PlainTag | undefined {
  const head = matchAt(TAG_START, written, 0);
  if (!head || HAS_UNUSUAL.test(written)) return undefined;
  const { name, isWellFormed } = nameOf(head[3] ?? '');
  const attributes: Attribute[] = [];
  let at = head[0].length;
  for (let match; (match = matchAt(ATTRIBUTE, written, at)); at += match[0].length) {
    const attribute = plainAttribute(match);
    if (!attribute || attributes.some((each) => each.name === attribute.name)) return undefined;
    attributes.push(attribute);
  }
  const end = matchAt(TAG_END, written, at);
  if (!end || !isWellFormed) return undefined;
  const isEndTag = head[2] === '/';
  const isEmpty = end[1] === '/';
  if (isEndTag && (isEmpty || attributes.length > 0)) return undefined;
  const { lines, columns } = extentOf(written);
  const space = withLineFeeds(head[1] ?? '');
  const start = isEndTag ? undefined : { name, attributes, resolved: undefined };
  return { written, space, name, start, closes: isEndTag || isEmpty, lines, columns };
}
