import { wordSet } from '../../model/lists.js';
import { children, createElement, isText, type XmlElement, type XmlNode } from '../../xml/tree.js';
import { isSlot } from '../parts.js';
import { holdsNoText, isWrapper, NOTES } from './content-model.js';
import { COMPONENT, EAD3, type Dialect } from './dialect.js';

/** EAD 2002 allows text in these, but most hold only elements, which editors then indent. */
const LISTS = wordSet('langmaterial langusage origination physdesc repository');

/** These run on in the text around them. */
const PHRASES = wordSet('abbr emph expan foreign lb ptr extptr ref extref num date title quote');

export const collapseInside = (text: string): string =>
  text.replace(/[ \t\n\r]{2,}|[\t\n\r]/g, ' ');

function joinText(nodes: XmlNode[]): XmlNode[] {
  const joined: XmlNode[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (typeof node === 'string' && typeof last === 'string')
      joined[joined.length - 1] = last + node;
    else joined.push(node);
  }
  return joined;
}

/** Text straight in a note is invalid, and common. It gets the paragraph that it lacks. */
function wrapLooseText(note: XmlElement, dialect: Dialect): void {
  const isBlock = ({ local }: XmlElement): boolean =>
    holdsNoText(local, dialect) || !PHRASES.has(local);
  const blocks: XmlNode[] = [];
  let run: XmlNode[] = [];
  const endRun = (): void => {
    blocks.push(...(run.some(isText) ? [createElement(note, 'p', run)] : run));
    run = [];
  };
  for (const node of note.children) {
    if (typeof node === 'string' || !isBlock(node)) run.push(node);
    else {
      endRun();
      blocks.push(node);
    }
  }
  endRun();
  note.children = blocks;
}

/** Column headings for components are invalid with no component after them. */
function withoutLoneHeadings(nodes: XmlElement[]): XmlElement[] {
  return nodes.filter((node, at) => {
    const next = nodes[at + 1];
    return node.local !== 'thead' || (next !== undefined && isSlot(next));
  });
}

/** One form for white space, so that indentation and line ends never change the output. */
export function normaliseWhiteSpace(element: XmlElement, dialect: Dialect, isInText = false): void {
  const { local } = element;
  const isEad = element.namespace === '';
  element.children = joinText(element.children);
  if (isEad && NOTES.has(local) && element.children.some(isText)) wrapLooseText(element, dialect);

  const inner = children(element);
  const hasText = element.children.some(isText);
  const isList = dialect !== EAD3 && LISTS.has(local);
  const isStructure = !hasText && (!isEad || isList || holdsNoText(local, dialect));
  for (const child of inner)
    normaliseWhiteSpace(child, dialect, !isStructure && !isWrapper(local, dialect));

  if (isStructure) {
    const holdsComponents = local === 'dsc' || COMPONENT.test(local);
    const kept = holdsComponents ? withoutLoneHeadings(inner) : inner;
    element.children = isList ? kept.flatMap((child, at) => (at ? [' ', child] : [child])) : kept;
    return;
  }
  const last = element.children.length - 1;
  element.children = element.children.map((node, at) => {
    if (typeof node !== 'string') return node;
    let text = collapseInside(node);
    if (!isInText && at === 0) text = text.replace(/^ /, '');
    return !isInText && at === last ? text.replace(/ $/, '') : text;
  });
}
