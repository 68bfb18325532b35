import { BLOCKS, LINES } from '../../model/values/html-tags.js';
import { plainText } from '../../model/values/html.js';
import { escapeText } from '../../xml/escape.js';
import { collapse, text, type XmlElement, type XmlNode } from '../../xml/tree.js';

const ABSTRACT = /^(?:description|abstract|tableOfContents)/i;

function markup(node: XmlNode): string {
  if (typeof node === 'string') return escapeText(node);
  const name = node.local.toLowerCase();
  const inner = node.children.map(markup).join('');
  if (BLOCKS.has(name)) return `<p>${inner}</p>`;
  return LINES.has(name) ? `<br>${inner}` : inner;
}

/** An element's text. Some partners put HTML into it unescaped, and its paragraphs stay apart. */
export function valueOf(element: XmlElement): string | undefined {
  if (element.children.every((node) => typeof node === 'string')) return text(element);
  const value = plainText(`<p>${element.children.map(markup).join('')}</p>`);
  return (ABSTRACT.test(element.local) ? value : collapse(value)) || undefined;
}
