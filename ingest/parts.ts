import { createHash } from 'node:crypto';
import type { PartPlace, PartRules } from '../formats/format.js';
import { assemble, createSlot, isSlot } from '../formats/parts.js';
import type { Part } from '../model/holding.js';
import type { XmlElement, XmlNode } from '../xml/tree.js';
import { serialize } from '../xml/write.js';
import { Spool } from './spool.js';

export interface SpooledPart extends Omit<Part, 'root'> {
  text: string;
}

/** The whole, or a part that has not ended yet. */
interface Owner {
  place: number;
  slots: number;
  children: number;
}

/** What an element says, whatever its prefixes, indentation or order of attributes. */
function essence(node: XmlNode): string {
  if (typeof node === 'string') return node.replace(/\s+/g, '');
  const values = Object.entries(node.attributes).filter(([name]) => !name.startsWith('xmlns'));
  const attributes = values.map(([, value]) => value).sort();
  return `<${node.local} ${attributes.join()}>${node.children.map(essence).join('')}</>`;
}

/**
 * Takes a finding aid's components out of the tree as they end. They wait in a spool, because none
 * may be published before the finding aid has been read to its end and has passed the gate.
 */
export class PartCollector {
  readonly spool = new Spool<SpooledPart>();
  /** How many the format dropped as not for the public. */
  dropped = 0;
  private readonly place: (part: XmlElement) => PartPlace | undefined;
  private readonly owners: Owner[] = [{ place: 0, slots: 0, children: 0 }];
  private readonly digest = createHash('sha256');

  constructor(rules: PartRules, root: XmlElement) {
    this.place = rules.placer(root);
  }

  start(): void {
    this.owners.push({ place: this.spool.reserve(), slots: 0, children: 0 });
  }

  end(element: XmlElement): void {
    const own = this.owners.pop();
    const owner = this.owners.at(-1);
    const place = this.place(element);
    if (!place) this.dropped++;
    if (!own || !owner || !place || !element.parent) return;

    const siblings = element.parent.children;
    const isBlank = (node: XmlNode | undefined): boolean =>
      typeof node === 'string' && !node.trim();
    while (isBlank(siblings.at(-1))) siblings.pop();
    const last = siblings.at(-1);
    if (typeof last !== 'object' || !isSlot(last)) {
      siblings.push(createSlot(element.parent, owner.slots++));
    }
    const slot = owner.slots - 1;
    this.digest.update(`${place.key} ${slot} ${essence(element)}`);
    this.spool.put(
      { ...place, slot, position: owner.children++, text: serialize(element) },
      own.place,
    );
  }

  /** Names this set of components. */
  edition(): string {
    return this.digest.copy().digest().toString('base64url', 0, 12);
  }

  /** A text with slots, made whole again. */
  restore(text: string): string {
    const parts = Array.from(this.spool, ({ key, parentKey = '', slot, text: xml }) => ({
      id: key,
      parentId: parentKey,
      slot,
      xml,
    }));
    return assemble('', text, parts);
  }
}
