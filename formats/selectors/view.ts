import { withholder } from '../../model/withhold.js';
import { children, collapse, isText, type XmlElement } from '../../xml/tree.js';
import { XML_NAMESPACE } from '../../xml/write.js';
import { isInternal } from '../ead/dialect.js';
import type { XmlReader } from '../format.js';
import { isSlot } from '../parts.js';
import { XML_READERS } from '../registry.js';

export const NODE_TYPE = { element: 1, attribute: 2, text: 3, document: 9 } as const;

/** As much of a DOM node as XPath needs. */
export interface ViewNode {
  nodeType: number;
  parent: ViewNode | null;
  /** Its place among its parent's children. */
  position: number;
  /** Greater for a node that stands later in the document. */
  order: number;
  children: ViewNode[];
  attributes: ViewNode[];
  /** The text of a text node or an attribute. */
  value: string;
  nodeName?: string;
  name?: string;
  localName?: string;
  prefix?: string | null;
  namespaceURI?: string | null;
  /** The nearest `xml:lang`. */
  language?: string;
}

/** A record as selectors see it. */
export interface View {
  record: ViewNode;
  /** That of names with no prefix: the record's own, unless it has elements that are in none. */
  defaultNamespace: string;
}

/** The reader of a known format that this element is a record of. */
export function readerOf(element: XmlElement): XmlReader | undefined {
  return XML_READERS.find(
    (reader) =>
      reader.roots.includes(element.local) &&
      (reader.matches(element) ||
        children(element).some((child) => reader.identifiesParent?.(child))),
  );
}

/** A view's nodes are made in document order. */
let nodesMade = 0;

function node(nodeType: number, parent: ViewNode | null, value = ''): ViewNode {
  const position = parent?.children.length ?? 0;
  return {
    nodeType,
    parent,
    position,
    order: nodesMade++,
    children: [],
    attributes: [],
    value,
    language: parent?.language,
  };
}

function named(
  made: ViewNode,
  name: string,
  namespaceOf: (prefix: string) => string | undefined,
): ViewNode {
  const colon = name.indexOf(':');
  const prefix = colon < 0 ? '' : name.slice(0, colon);
  const namespace = namespaceOf(prefix) ?? '';
  return Object.assign(made, {
    nodeName: name,
    name,
    localName: name.slice(colon + 1),
    prefix: prefix || null,
    namespaceURI: namespace || null,
  });
}

export function stringValue({ value, children: inside }: ViewNode): string {
  return inside.length === 0 ? value : inside.map(stringValue).join('');
}

/** Gives a text without the addresses, or undefined if it has none. */
function redactor(addresses: readonly string[]): (text: string) => string | undefined {
  if (addresses.length === 0) return () => undefined;
  const gated = withholder(addresses);
  const exact = new Set(addresses);
  return (written) => {
    const text = collapse(written);
    if (exact.has(text) || gated.isAddress(text)) return '';
    return gated.mentions(text) ? gated.redact(text) : undefined;
  };
}

/** A copy of a record without what is for staff, without its components, and without these addresses. */
export function viewOf(
  root: XmlElement,
  reader: XmlReader,
  withheld: readonly string[] = [],
): View {
  const redact = redactor(withheld);
  let defaultNamespace = root.namespace;

  const copy = (element: XmlElement, parent: ViewNode, around: XmlReader[]): ViewNode => {
    const { namespace, scope, attributes } = element;
    const made = named(node(NODE_TYPE.element, parent), element.name, () => namespace);
    if (namespace === '') defaultNamespace = '';
    if ('xml:lang' in attributes) made.language = attributes['xml:lang'].trim() || undefined;
    for (const [name, value] of Object.entries(attributes)) {
      if (/^xmlns(?::|$)/.test(name)) continue;
      const attribute = node(NODE_TYPE.attribute, made, redact(value) ?? value);
      made.attributes.push(
        named(
          attribute,
          name,
          (prefix) => prefix && (prefix === 'xml' ? XML_NAMESPACE : scope[prefix]),
        ),
      );
    }
    // A wrapper does not know what is private in the record that it holds.
    const inner = readerOf(element);
    const readers = inner ? [...around, inner] : around;
    const isHidden = (child: XmlElement): boolean =>
      isSlot(child) ||
      isInternal(child) ||
      readers.some((each) => each.isForStaff?.(child) === true || each.skips?.(child) === true);
    for (const child of element.children) {
      const last = made.children.at(-1);
      if (typeof child !== 'string') {
        if (!isHidden(child)) made.children.push(copy(child, made, readers));
      } else if (last?.nodeType === NODE_TYPE.text) last.value += child;
      else if (child !== '') made.children.push(node(NODE_TYPE.text, made, child));
    }
    if (withheld.length > 0) {
      for (const child of made.children) child.value = redact(child.value) ?? child.value;
      // Inline markup may divide an address.
      const whole = element.children.some(isText) ? redact(stringValue(made)) : undefined;
      if (whole !== undefined)
        made.children = [{ ...node(NODE_TYPE.text, made, whole), position: 0 }];
    }
    return made;
  };

  const document = node(NODE_TYPE.document, null);
  const record = copy(root, document, [reader]);
  document.children.push(record);
  return { record, defaultNamespace };
}
