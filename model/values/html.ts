import { decodeHTMLStrict } from 'entities/decode';
import type * as Htmlparser2 from 'htmlparser2';
import { lazyRequire } from '../lazy-require.js';
import { asHtml, BLOCKS, CELLS, HIDDEN, LINES, localName } from './html-tags.js';

/** Each system that passes a text on may escape it once more. */
const MOST_ESCAPES = 3;

const CDATA = /^<!\[CDATA\[(.*)\]\]>$/s;
/** Without its markup, the power in `10<sup>3</sup>` would read as 103. */
const POWER = /(?<=\d)<sup>([-−–+]?\d{1,3})<\/sup>/gi;
// eslint-disable-next-line no-control-regex -- A character reference can name any of them.
const INVISIBLE = /[\0-\x08\v\f\x0e-\x1f\xad]/g;

/** Stand for the breaks that tags make, until they can be told from those of the source. */
const [PARAGRAPH, LINE] = ['\u2029', '\u2028'];

const superscript = (power: string): string =>
  power.replace(/./g, (sign) => '⁰¹²³⁴⁵⁶⁷⁸⁹⁺'['0123456789+'.indexOf(sign)] ?? '⁻');

const ignore = (): void => undefined;

/** Loaded on first use, which spares a source with no HTML 0.06 CPU s. */
const htmlparser2 = lazyRequire('htmlparser2') as () => typeof Htmlparser2;

/** The tokenizer is enough, and unlike the parser it is not slowed by deeply nested tags. */
function withoutTags(html: string): string {
  const { Tokenizer } = htmlparser2();
  let text = '';
  let name = '';
  let hiddenBy: string | undefined;
  const tokenizer = new Tokenizer(
    { decodeEntities: false, recognizeSelfClosing: true },
    {
      ontext(start, end) {
        if (hiddenBy === undefined) text += html.slice(start, end);
      },
      onopentagname(start, end) {
        name = localName(html.slice(start, end));
        if (BLOCKS.has(name)) text += PARAGRAPH;
        else if (LINES.has(name)) text += LINE;
        else if (CELLS.has(name)) text += ' ';
      },
      onopentagend() {
        if (HIDDEN.has(name)) hiddenBy ??= name;
      },
      onclosetag(start, end) {
        name = localName(html.slice(start, end));
        if (name === hiddenBy) hiddenBy = undefined;
        if (BLOCKS.has(name)) text += PARAGRAPH;
        else if (name === 'br') text += LINE;
      },
      onattribdata: ignore,
      onattribend: ignore,
      onattribentity: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      onselfclosingtag: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return text;
}

/** Only references that end in `;`, so that `R&D` and `?a=1&copy=2` stay as they are. */
function decoded(text: string): string {
  return text.includes('&') ? decodeHTMLStrict(text) : text;
}

/** Each run of white space becomes a blank line, a line break or a space. */
function tidy(text: string): string {
  // Where tags make the breaks, a single one in the source is only its layout.
  const hasBreaks = text.includes(PARAGRAPH) || text.includes(LINE);
  return text
    .replace(INVISIBLE, '')
    .replace(/\s+/g, (run) => {
      if (/\u2029|\u2028[^\u2028]*\u2028|\n[^\n]*\n/.test(run)) return '\n\n';
      return run.includes(hasBreaks ? LINE : '\n') ? '\n' : ' ';
    })
    .trim();
}

/** Text without HTML, with a blank line between its paragraphs. Plain text comes back unchanged. */
export function plainText(written: string): string {
  if (!written.includes('<') && !written.includes('&')) return written;
  let text = CDATA.exec(written)?.[1] ?? written;
  for (let escapes = 0; escapes < MOST_ESCAPES; escapes++) {
    const html = asHtml(text.replace(POWER, (_tags, power: string) => superscript(power)));
    // What is escaped between real tags is meant to be read, so it is not searched for tags again.
    if (html !== undefined) return tidy(decoded(decoded(withoutTags(html))));
    text = decoded(text);
  }
  return text === written ? written : tidy(text);
}
