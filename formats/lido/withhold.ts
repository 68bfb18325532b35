import { startsAsWebAddress } from '../../model/values/addresses.js';
import { withholder, type Withholder } from '../../model/withhold.js';
import { children, collapse, isText, rawText, text, type XmlElement } from '../../xml/tree.js';
import { isAccidental, isLidoNamespace } from './namespace.js';
import { linksOf } from './media.js';

/** These are optional, and hold an address and nothing else, so they go instead of being redacted. */
const POINTERS = new Set([
  'objectPublishedID',
  'objectWebResource',
  'objectID',
  'recordInfoLink',
  'legalBodyWeblink',
  'resourceID',
]);

const FILE_NAME = /([^/\\=?#]+\.[a-z][a-z\d]{1,3})(?:[?#].*)?$/i;

function remove(parent: XmlElement, goes: (child: XmlElement) => boolean): void {
  parent.children = parent.children.filter((node) => typeof node === 'string' || !goes(node));
}

function redactAttributes(element: XmlElement, gated: Withholder): void {
  const isOwn = isLidoNamespace(element.namespace) || isAccidental(element.namespace);
  const kept: Record<string, string> = {};
  for (const [name, written] of Object.entries(element.attributes)) {
    const value = collapse(written);
    if (!gated.mentions(value)) kept[name] = written;
    // LIDO's own attributes are strings, and `type` is required. GML's and RDF's are URIs.
    else if (isOwn) kept[name] = gated.redact(value);
  }
  element.attributes = kept;
}

function redact(element: XmlElement, gated: Withholder): void {
  for (const name in element.attributes) {
    if (!gated.mentions(collapse(element.attributes[name] ?? ''))) continue;
    redactAttributes(element, gated);
    break;
  }
  const inside = children(element);
  if (inside.length > 0) {
    remove(element, (child) => POINTERS.has(child.local) && gated.isAddress(text(child) ?? ''));
    for (const child of inside) redact(child, gated);
  }
  // The whole text counts: a comment, CDATA or inline markup may cut an address in two.
  if (!element.children.some(isText)) return;
  const whole = collapse(rawText(element));
  if (gated.mentions(whole)) element.children = [gated.redact(whole)];
  else if (inside.length > 0) {
    const own = element.children.map((node) => (typeof node === 'string' ? node : ' ')).join('');
    if (gated.mentions(collapse(own))) element.children = [gated.redact(collapse(own))];
  }
}

/**
 * Takes gated media out of a record, in place. A link stays only if it is among the `shown`, so one
 * that the reader did not find, in a place where the schema has none, is never published.
 */
export function withholdMedia(
  root: XmlElement,
  shown: ReadonlySet<string>,
  withheld: string[],
): void {
  const isGated = (link: XmlElement): boolean => {
    const url = text(link);
    return url !== undefined && !shown.has(url);
  };

  const withholdInSet = (set: XmlElement): void => {
    const links = linksOf(set).filter((link) => text(link));
    const gated = links.filter(isGated);
    // An identifier is mostly the file's name, or the number that completes the server's pattern.
    // Beside a gated medium, that of a set with no link may be the same image's.
    const tellsAddress = (id: XmlElement): boolean =>
      gated.length > 0 ||
      (links.length === 0 && (withheld.length > 0 || startsAsWebAddress(text(id) ?? '')));
    remove(set, (child) => child.local === 'resourceID' && tellsAddress(child));
    if (gated.length === 0) return;
    const names = withholder(gated.map((link) => FILE_NAME.exec(text(link) ?? '')?.[1] ?? ''));
    for (const note of children(set, 'resourceDescription')) redact(note, names);
  };

  const dropLinks = (element: XmlElement): void => {
    if (element.local === 'resourceSet') withholdInSet(element);
    let dropped: Set<XmlElement> | undefined;
    for (const child of element.children) {
      if (typeof child === 'string') continue;
      if (child.local === 'linkResource') {
        if (isGated(child)) (dropped ??= new Set()).add(child);
        continue;
      }
      dropLinks(child);
      // The schema demands a link in each representation.
      if (child.local === 'resourceRepresentation' && !children(child, 'linkResource')[0]) {
        (dropped ??= new Set()).add(child);
      }
    }
    if (dropped) remove(element, (child) => dropped.has(child));
  };

  dropLinks(root);
  if (withheld.length > 0) redact(root, withholder(withheld));
}
