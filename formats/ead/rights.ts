import { distinct, gather, isDefined, wordSet } from '../../model/lists.js';
import { accessTermsIn } from '../../model/rights/access-terms.js';
import { restrictingOnly, type Claim, type UnitClaims } from '../../model/rights/claims.js';
import { citedIn } from '../../model/rights/signs.js';
import { attribute, children, first, outermost, type XmlElement } from '../../xml/tree.js';
import { paragraphClaims, type NoteMarkup } from '../paragraph-claims.js';
import { NOTES } from './content-model.js';
import { COMPONENT, isInternal, nameOf, type Dialect } from './dialect.js';
import { addressOf } from './media.js';
import { plainCopy, publicCopy } from './public-copy.js';
import { paragraphs, words } from './text.js';

const BLOCKS = wordSet('p list item');
const NOT_TERMS = wordSet('head dao daogrp');
const GROUPS = wordSet('descgrp admininfo add');

const MARKUP: NoteMarkup = {
  // A list or a footnote inside a paragraph is a part of its sentence.
  isBlock: ({ local, parent }) => parent?.local !== 'p' && (BLOCKS.has(local) || NOTES.has(local)),
  skips: ({ local }) => NOT_TERMS.has(local),
  addressOf,
  textOf: (element) => words(element),
};

interface Note {
  /** As it is in the file. */
  element: XmlElement;
  /** It stands where the schema has it, and not in something that is for staff. */
  isRegular: boolean;
}

/** A unit's notes on access and use, wherever they stand outside its components. */
function findNotes(parent: XmlElement, isRegular: boolean, found: Note[]): Note[] {
  for (const element of parent.children) {
    if (typeof element === 'string') continue;
    const name = nameOf(element);
    if (name === 'userestrict' || name === 'accessrestrict') found.push({ element, isRegular });
    else if (!COMPONENT.test(name)) {
      findNotes(element, isRegular && GROUPS.has(name) && !isInternal(element), found);
    }
  }
  return found;
}

/** What is for staff opens nothing, but a restriction in it still counts. */
function claimsOfNote({ element, isRegular }: Note, dialect: Dialect): Claim[] {
  const note = plainCopy(element, element.namespace);
  const said = paragraphClaims(note, MARKUP);
  const types = [attribute(note, 'type'), attribute(note, 'localtype')].filter(isDefined);
  const signs = [
    ...types.filter((type) => accessTermsIn(type).some((term) => term !== 'open')),
    ...(said.length === 0 ? [words(first(note, 'head'))].filter(isDefined) : []),
  ].map(restrictingOnly);
  if (!isRegular || isInternal(note)) return [...said.map(restrictingOnly), ...signs];
  if (outermost(note, isInternal).length === 0) return [...said, ...signs];
  // Cutting words for staff out of a sentence must not leave an address standing alone.
  const keyOf = (claim: Claim): string => JSON.stringify(claim);
  const shown = new Set(paragraphClaims(publicCopy(element, dialect), MARKUP).map(keyOf));
  return [...said.map((each) => (shown.has(keyOf(each)) ? each : restrictingOnly(each))), ...signs];
}

/** What a unit's own `userestrict` and `accessrestrict` say. `unit` is as in the file, with staff text. */
export function claimsOfUnit(unit: XmlElement | undefined, dialect: Dialect): UnitClaims {
  const notes = unit ? findNotes(unit, true, []) : [];
  const claimsOf = (name: string): Claim[] =>
    gather(notes, (note) => (nameOf(note.element) === name ? claimsOfNote(note, dialect) : []));
  const access = claimsOf('accessrestrict');
  return { resource: claimsOf('userestrict'), access: access.length > 0 ? access : undefined };
}

export function archdescOf(ead: XmlElement): XmlElement | undefined {
  return children(ead).find((child) => nameOf(child) === 'archdesc');
}

function linkedFrom(element: XmlElement): string[] {
  return [addressOf(element), ...children(element).flatMap(linkedFrom)].filter(isDefined);
}

/** Every address and paragraph in some notes, whatever its place. Nothing may be opened by these. */
export function wordingsIn(notes: XmlElement[]): string[] {
  const prose = notes.flatMap(paragraphs);
  const cited = prose.flatMap(citedIn).map(({ address }) => address);
  return distinct([...notes.flatMap(linkedFrom), ...cited, ...prose]);
}
