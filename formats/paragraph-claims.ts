import { distinct, gather, isDefined } from '../model/lists.js';
import type { Claim } from '../model/rights/claims.js';
import { children, type XmlElement, type XmlNode } from '../xml/tree.js';

/** How a format marks up a note. */
export interface NoteMarkup {
  /** Whether it holds paragraphs of its own, and is not a part of a sentence. */
  isBlock(element: XmlElement): boolean;
  /** Whether it says nothing about rights, as a heading. */
  skips?(element: XmlElement): boolean;
  /** Where it links to. */
  addressOf(element: XmlElement): string | undefined;
  /** Its text, on one line. */
  textOf(element: XmlElement): string | undefined;
}

function paragraphClaim(paragraph: XmlElement, markup: NoteMarkup): Claim[] {
  const targets = (element: XmlElement): string[] =>
    gather(children(element), (child) =>
      [markup.addressOf(child), ...targets(child)].filter(isDefined),
    );
  const hasWordsOutsideLinks = (node: XmlNode): boolean =>
    typeof node === 'string'
      ? /[\p{L}\p{N}]/u.test(node)
      : markup.addressOf(node) === undefined && node.children.some(hasWordsOutsideLinks);

  const text = markup.textOf(paragraph) ?? '';
  const links = distinct(targets(paragraph));
  if (links.length === 0) return text === '' ? [] : [text];
  const isOneLink = links.length === 1 && !paragraph.children.some(hasWordsOutsideLinks);
  return [isOneLink ? { text, uri: links[0] } : { text, links }];
}

/** One claim for each paragraph of a note with markup, and one for an address on a block itself. */
export function paragraphClaims(note: XmlElement, markup: NoteMarkup): Claim[] {
  const own = markup.addressOf(note);
  const parts: Claim[][] = [own === undefined ? [] : [own]];
  let loose: XmlNode[] = [];
  const endParagraph = (): void => {
    parts.push(paragraphClaim({ ...note, children: loose }, markup));
    loose = [];
  };
  for (const node of note.children) {
    if (typeof node !== 'string' && markup.skips?.(node)) continue;
    if (typeof node === 'string' || !markup.isBlock(node)) loose.push(node);
    else {
      endParagraph();
      parts.push(paragraphClaims(node, markup));
    }
  }
  endParagraph();
  return parts.flat();
}
