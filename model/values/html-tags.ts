// Tells the tags in a text from the `<` of mathematics, of spelling and of writing about markup.

import { wordSet } from '../lists.js';

/** Elements that are paragraphs of their own. Publishers also send those of JATS, such as `sec`. */
export const BLOCKS = wordSet(`
  p div h1 h2 h3 h4 h5 h6 blockquote pre ul ol dl table hr section article header footer address
  figure figcaption caption center sec title list abstract`);
export const LINES = wordSet('br li dt dd tr list-item break');
export const CELLS = wordSet('td th');
/** Elements whose content is not for the reader. */
export const HIDDEN = wordSet('script style head xml annotation');

const EMPHASIS = wordSet('i b u em strong sub sup span font italic bold');
const OTHERS = wordSet(`
  a abbr acronym big body cite code del dfn html img ins kbd mark meta link nobr q s samp small
  strike tt var wbr tbody thead tfoot col colgroup inf sc scp underline monospace ext-link
  math mi mn mo mrow msub msup msubsup mfrac msqrt mtext semantics`);
const KNOWN = new Set([BLOCKS, LINES, CELLS, HIDDEN, EMPHASIS, OTHERS].flatMap((set) => [...set]));

const NAME = String.raw`[a-z][\w:-]*`;
const ATTRIBUTE = String.raw`\s+[\w:-]+(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>][^\s<>]*))?`;
const END_TAG = new RegExp(String.raw`</(${NAME})\s*>`, 'gi');
const LESS_THAN = new RegExp(
  String.raw`<(?:!--|(/?)(${NAME})((?:${ATTRIBUTE}){0,100}\s*/?)>)?`,
  'gi',
);

/** `jats:p` is a `p`. */
export const localName = (name: string): string => name.slice(name.indexOf(':') + 1).toLowerCase();

/** A start tag that nothing closes is as likely a mean value `<p>` or a word about `<table>`. */
function isTagAlone(name: string, rest: string, before: string, after: string): boolean {
  if (HIDDEN.has(name) || name === 'title') return false;
  if (/^\s+[\w:-]+\s*=|^\s*\/$/.test(rest)) return true;
  if (rest.trim() !== '') return false;
  if (name === 'br' || name === 'hr' || name === 'li' || CELLS.has(name)) return true;
  const startsWord = /^\p{L}/u.test(after);
  if (name === 'p') return /(?:^|[.!?:>\n])\s*$/.test(before) || /^\p{Lu}/u.test(after);
  return startsWord && (EMPHASIS.has(name) || BLOCKS.has(name));
}

/** The text with each `<` escaped that starts no tag, or undefined if it has no tag at all. */
export function asHtml(text: string): string | undefined {
  if (!text.includes('<')) return undefined;
  const lastEnds = new Map<string, number>();
  for (const { 1: name = '', index } of text.matchAll(END_TAG)) {
    lastEnds.set(name.toLowerCase(), index);
  }
  const lastCommentEnd = text.lastIndexOf('-->');

  function isTag(found: string, at: number, slash = '', written = '', rest = ''): boolean {
    if (found === '<!--') return at < lastCommentEnd;
    const name = written.toLowerCase();
    // Word and JATS have more elements than a list could hold, all with a prefix.
    if (!KNOWN.has(name) && !name.includes(':')) return false;
    if (slash || at < (lastEnds.get(name) ?? 0)) return /^\s*\/?$|=/.test(rest);
    const end = at + found.length;
    const [before, after] = [text.slice(Math.max(0, at - 8), at), text.slice(end, end + 2)];
    return isTagAlone(localName(name), rest, before, after);
  }

  let tags = 0;
  const html = text.replace(
    LESS_THAN,
    (found, slash?: string, name?: string, rest?: string, at = 0) => {
      if (!isTag(found, Number(at), slash, name, rest)) return `&lt;${found.slice(1)}`;
      tags++;
      return found;
    },
  );
  return tags > 0 ? html : undefined;
}
