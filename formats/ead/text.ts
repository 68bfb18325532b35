import type { Text } from '../../model/description.js';
import { gather, isDefined, wordSet } from '../../model/lists.js';
import { children, collapse, type XmlElement, type XmlNode } from '../../xml/tree.js';
import { NOTES } from './content-model.js';

/** The start and the end of these separate words, even where the file has no white space. */
const SEPARATE = wordSet(`
  addressline chronitem datesingle dimensions entry event extent fromdate head head01 head02 head03
  item label lb p part physfacet quantity subarea todate unittype`);

function spaced(node: XmlNode): string {
  if (typeof node === 'string') return node;
  const inner = node.children.map(spaced).join('');
  return SEPARATE.has(node.local) ? ` ${inner} ` : inner;
}

/** All descendant text, but for that of the children named. */
export function words(element: XmlElement | undefined, ...except: string[]): string | undefined {
  const wanted = element?.children.filter(
    (node) => typeof node === 'string' || !except.includes(node.local),
  );
  return collapse(wanted?.map(spaced).join('') ?? '') || undefined;
}

/** Each holds a value of its own, such as a date or a name, inside a title or another phrase. */
const VALUES = wordSet(`
  corpname date famname genreform geogname imprint name num persname publisher title unitdate`);

const ENDS_WORD = /[\p{L}\p{M}\p{N},;:.)\]]/u;
/** A small letter may be an ending, as in `<date>1920</date>s`. Some scripts use no spaces at all. */
const STARTS_WORD = /^[\p{Lu}\p{Nd}([]/u;
const STARTS_DATE = /^[\p{L}\p{Nd}([]/u;

function phraseOf(element: XmlElement): string {
  let [text, last, followsValue] = ['', '', false];
  for (const node of element.children) {
    const name = typeof node === 'string' ? '' : node.local;
    const inner = typeof node === 'string' ? node : phraseOf(node);
    const next = SEPARATE.has(name) ? ` ${inner} ` : inner;
    if (next === '') continue;
    const isEdge = followsValue || VALUES.has(name);
    const start = name === 'unitdate' ? STARTS_DATE : STARTS_WORD;
    text += isEdge && ENDS_WORD.test(last) && start.test(next) ? ` ${next}` : next;
    [last, followsValue] = [next.slice(-1), VALUES.has(name)];
  }
  return text;
}

/** As `words`, with the space that `Records<unitdate>1925</unitdate>` leaves to a stylesheet. */
export const phrase = (element: XmlElement): string | undefined =>
  collapse(phraseOf(element)) || undefined;

/** The paragraphs of a note, without its heading. */
export function paragraphs(note: XmlElement): string[] {
  const found: string[] = [];
  let loose = '';
  for (const node of note.children) {
    if (typeof node !== 'string' && (node.local === 'p' || NOTES.has(node.local))) {
      found.push(loose, ...paragraphs(node));
      loose = '';
    } else if (typeof node === 'string' || !['head', 'dao', 'daogrp'].includes(node.local)) {
      loose += spaced(node);
    }
  }
  return [...found, loose].map(collapse).filter(Boolean);
}

/** A unit's own notes of one kind, also where `descgrp` groups them. */
export function notes(unit: XmlElement | undefined, name: string): XmlElement[] {
  return gather(children(unit), (child) => {
    if (child.local === 'descgrp') return notes(child, name);
    return child.local === name ? [child] : [];
  });
}

/** EAD3 has `lang`. EAD 2002 has nothing, so some files use `xml:lang`. */
export function languageOf(element: XmlElement | undefined): string | undefined {
  for (let at = element; at; at = at.parent) {
    const tag = (at.attributes.lang ?? at.attributes['xml:lang'])?.trim();
    if (tag) return tag;
  }
  return undefined;
}

/** Turns elements into texts in their language, leaving out the empty ones. */
export function texts(
  elements: XmlElement[],
  fallbackLanguage: string | undefined,
  valueOf: (element: XmlElement) => string | undefined = phrase,
): Text[] {
  return elements
    .map((element) => {
      const value = valueOf(element);
      return value ? { value, language: languageOf(element) ?? fallbackLanguage } : undefined;
    })
    .filter(isDefined);
}

export const prose = (note: XmlElement): string => paragraphs(note).join('\n\n');
