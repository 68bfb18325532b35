import { children, collapse, isText, rawText, type XmlElement } from '../../xml/tree.js';

/** DDI's own and XHTML's elements that start a new line. */
const BLOCK =
  /^(?:p|div|br|hr|head|list|itm|label|txt|h[1-6]|[uod]l|li|d[td]|table|t[rdh]|pre|blockquote|address)$/i;
const ENDS_IN_WORD = /[\p{L}\p{N}.,;:]$/u;
const STARTS_WITH_WORD = /^[\p{L}\p{N}]/u;

function flow(element: XmlElement, without: readonly string[]): string {
  // Where there are only elements, the white space between them is indentation, and may be absent.
  const isMixed = element.children.some(isText);
  let joined = '';
  let previous = '';
  let afterLink = false;
  for (const node of element.children) {
    const isLink = typeof node !== 'string' && node.local === 'ExtLink';
    let piece: string;
    if (typeof node === 'string') piece = node;
    else if (without.includes(node.local)) piece = ' ';
    else if (BLOCK.test(node.local) || !isMixed) piece = ` ${flow(node, without)} `;
    else piece = flow(node, without);
    const abuts =
      (isLink || afterLink) &&
      ENDS_IN_WORD.test(previous.slice(-2)) &&
      STARTS_WITH_WORD.test(piece);
    joined += abuts ? ` ${piece}` : piece;
    previous = piece || previous;
    afterLink = isLink;
  }
  return isMixed ? joined : joined.trim();
}

/** An element's text with its paragraphs kept apart, less the children named in `without`. */
export function prose(
  element: XmlElement | undefined,
  without: readonly string[] = [],
): string | undefined {
  return (element && collapse(flow(element, without))) || undefined;
}

const INNER_BREAK = /(?<=\S)[ \t\r]*\n([ \t\r]*\n)?[ \t\r\n]*(?=\S)/g;
/** No XML has it, and `collapse` leaves it. */
const BREAK = '\0';

/**
 * As `prose`, but plain text keeps its lines and paragraphs, without their indentation. Breaks
 * beside a tag are layout, so text with markup in it does not.
 */
export function lines(element: XmlElement): string | undefined {
  if (children(element).length > 0) return prose(element);
  const marked = rawText(element).replace(INNER_BREAK, (_run, blank?: string) =>
    BREAK.repeat(blank ? 2 : 1),
  );
  return collapse(marked).replaceAll(BREAK, '\n') || undefined;
}

export type LanguageOf = (element: XmlElement) => string;

/**
 * The nearest `xml:lang`, or `xml-lang` as DDI spelled it before 2.5. An envelope's does not count,
 * because the stored original must read the same without it.
 */
export function languagesIn(root: XmlElement, fallback = 'en'): LanguageOf {
  return (element) => {
    for (let at: XmlElement | undefined = element; at; at = at.parent) {
      const tag = at.attributes['xml:lang']?.trim() || at.attributes['xml-lang']?.trim();
      if (tag) return tag;
      if (at === root) break;
    }
    return fallback;
  };
}
