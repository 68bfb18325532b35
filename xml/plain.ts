import { isChar, NAME_RE } from 'xmlchars/xml/1.0/ed5.js';
import type { Attribute, StartTag } from './markup.js';
import { interned } from './strings.js';

// Plain XML is text and tags that are certainly well-formed. For anything else these functions give
// undefined, and saxes decides.

/** How far some text moves a cursor. After a line break, `columns` counts from the line's start. */
export interface Extent {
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

const REFERENCE = /&(?:(amp|lt|gt|quot|apos);|#(\d+|x[\da-fA-F]+);)?/g;
const PREDEFINED: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const TAG_START = /([ \t\r\n]*)<(\/?)([^ \t\r\n/>]+)/y;
const ATTRIBUTE = /[ \t\r\n]+([^ \t\r\n=]+)[ \t\r\n]*=[ \t\r\n]*(?:"([^"]*)"|'([^']*)')/y;
const TAG_END = /[ \t\r\n]*(\/?)>$/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const withLineFeeds = (text: string): string =>
  text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;

function withReferencesResolved(text: string): string | undefined {
  let resolved = '';
  let copied = 0;
  for (let match; (match = matchAt(REFERENCE, text, copied));) {
    const [reference, name, number] = match;
    const code = Number(number?.replace('x', '0x'));
    const character = name ? PREDEFINED[name] : isChar(code) && String.fromCodePoint(code);
    if (!character) return undefined;
    resolved += text.slice(copied, match.index) + character;
    copied = match.index + reference.length;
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

/** What the text between two tags says. */
export function plainText(written: string): string | undefined {
  if (HAS_UNUSUAL.test(written) || written.includes(']]>')) return undefined;
  return withReferencesResolved(withLineFeeds(written));
}

/** `written` is white space and then a tag, with no `<` or `>` inside it. */
export function plainTag(written: string): PlainTag | undefined {
  const [head = '', space = '', slash, spelled = ''] = matchAt(TAG_START, written, 0) ?? [];
  if (!NAME_RE.test(spelled) || HAS_UNUSUAL.test(written)) return undefined;
  const attributes: Attribute[] = [];
  const names = new Set<string>();
  let at = head.length;
  for (let match; (match = matchAt(ATTRIBUTE, written, at)); at += match[0].length) {
    const [, key = '', doubleQuoted, singleQuoted = ''] = match;
    const spaced = (doubleQuoted ?? singleQuoted).replace(/\r\n|[\t\n\r]/g, ' ');
    const value = withReferencesResolved(spaced);
    if (value === undefined || !NAME_RE.test(key) || names.has(key)) return undefined;
    names.add(key);
    attributes.push({ name: key, value });
  }
  const end = matchAt(TAG_END, written, at);
  const isEndTag = slash === '/';
  const isEmpty = end?.[1] === '/';
  if (!end || (isEndTag && (isEmpty || attributes.length > 0))) return undefined;
  const { lines, columns } = extentOf(written);
  const name = interned(spelled);
  const start = isEndTag ? undefined : { name, attributes, resolved: undefined };
  const closes = isEndTag || isEmpty;
  return { written, space: withLineFeeds(space), name, start, closes, lines, columns };
}
