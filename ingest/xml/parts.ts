import { createHash, type Hash } from 'node:crypto';
import { RIGHTS_ABOVE, type PartPlace, type PartRules } from '../../formats/format.js';
import { interpret, type Interpretation } from '../../formats/interpret.js';
import { originalFor } from '../../formats/original.js';
import { assemble, createSlot, isSlot } from '../../formats/parts.js';
import { staffElements } from '../../formats/staff-texts.js';
import { mediaOf } from '../../model/content.js';
import { fingerprint } from '../../model/hash.js';
import { DERIVED, type InternalMark } from '../../model/holding.js';
import { faultFor, type Fault } from '../../model/quarantine.js';
import { attribute, type XmlElement, type XmlNode } from '../../xml/tree.js';
import { serialize } from '../../xml/write.js';
import type { Component, Components } from '../run/received.js';
import { Spool } from '../run/spool.js';
import { addressKey, AddressSet } from './address-set.js';

/** The whole, or a part that has not ended yet. */
interface Owner {
  place: number;
  slots: number;
  children: number;
}

/** With more, the finding aid has one mark that stands for them all. */
const MOST_MARKS = 1000;

const LINK = /href=/i;

/** As the partner linked them, so that no rule can make another unit's medium this one's own. */
function addressesOf({ reading }: Interpretation): string[] {
  if (!reading) return [];
  return reading.alteration?.readMedia ?? mediaOf(reading.content).map(({ url }) => url);
}

const shortDigest = (hash: Hash): string => hash.copy().digest().toString('base64url', 0, 12);

/** What an element says, whatever its prefixes, indentation or order of attributes. */
function canonicalForm(node: XmlNode): string {
  if (typeof node === 'string') return node.replace(/\s+/g, '');
  const values = Object.entries(node.attributes).filter(([name]) => !name.startsWith('xmlns'));
  const attributes = values.map(([, value]) => value).sort();
  return `<${node.local} ${attributes.join()}>${node.children.map(canonicalForm).join('')}</>`;
}

/**
 * Takes a finding aid's components out of the tree as they end. They wait in a spool, because none
 * may be published before the finding aid has been read to its end and has passed the gate.
 */
export class PartCollector implements Components {
  readonly spool = new Spool<Component>();
  count = 0;
  fault: Fault | undefined;
  private readonly place: (part: XmlElement) => PartPlace | undefined;
  private readonly owners: Owner[] = [{ place: 0, slots: 0, children: 0 }];
  /** The address of each medium in the finding aid. */
  private readonly media = new AddressSet();
  private readonly kept = createHash('sha256');
  /** Of those that the format dropped as not for the public. */
  private dropped: Hash | undefined;
  private marks: InternalMark[] = [];

  constructor(
    private readonly reader: string,
    rules: PartRules,
    private readonly root: XmlElement,
  ) {
    this.place = rules.placer(root);
  }

  start(): void {
    this.owners.push({ place: this.spool.reserve(), slots: 0, children: 0 });
  }

  end(element: XmlElement): void {
    const own = this.owners.pop();
    const owner = this.owners.at(-1);
    const place = this.placeOf(element);
    if (!place) (this.dropped ??= createHash('sha256')).update(canonicalForm(element));
    this.mark(element, place, own?.children === 0);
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
    const text = serialize(element);
    if (LINK.test(text)) {
      const original = originalFor(this.reader, text, { context: place.context, tree: element });
      this.addMediaOf(interpret(original, {}));
    }
    // With what it inherits, or a refused finding aid could hand that down to the stored components.
    if (place.parentKey === undefined) {
      this.kept.update(JSON.stringify({ ...place.context, [RIGHTS_ABOVE]: undefined }));
    }
    this.kept.update(`${place.key} ${slot} ${canonicalForm(element)}`);
    this.spool.put({ ...place, slot, position: owner.children++, text }, own.place);
    this.count++;
  }

  private internalPartsOf(unit: XmlElement, key?: string): string | undefined {
    const marked = staffElements(this.reader, unit);
    return marked.length > 0 ? fingerprint(key, marked.map(canonicalForm).join()) : undefined;
  }

  private mark(element: XmlElement, place: PartPlace | undefined, isLeaf: boolean): void {
    if (place) {
      const digest = this.internalPartsOf(element, place.key);
      // A derived key changes with the mark, and components inherit from the units above them.
      const isCertain = isLeaf && !place.key.startsWith(DERIVED);
      if (digest !== undefined)
        this.marks.push(isCertain ? { key: place.key, digest } : { digest });
    } else {
      // Cloned, because a slice of the input would keep its whole chunk in memory.
      const key = structuredClone(attribute(element, 'id'));
      this.marks.push(key ? { key } : { digest: fingerprint(canonicalForm(element)) });
    }
    if (this.marks.length > MOST_MARKS) {
      this.marks = [{ digest: fingerprint(JSON.stringify(this.marks)) }];
    }
  }

  get internalMarks(): InternalMark[] | undefined {
    const digest = this.internalPartsOf(this.root);
    const marks = digest === undefined ? this.marks : [...this.marks, { digest }];
    return marks.length > 0 ? marks : undefined;
  }

  private placeOf(element: XmlElement): PartPlace | undefined {
    try {
      return this.place(element);
    } catch (error) {
      this.fault ??= faultFor(error);
      return undefined;
    }
  }

  addMediaOf(unit: Interpretation): void {
    if (!unit.reading) this.fault ??= unit.faults[0];
    for (const url of addressesOf(unit)) this.media.add(url);
  }

  elsewhere(unit: Interpretation): string[] | undefined {
    if (this.media.isEmpty) return undefined;
    const own = new Set(addressesOf(unit).map(addressKey));
    const text = [unit.original.text, ...Object.values(unit.original.context ?? {})].join(' ');
    const found = this.media
      .foundIn(text.replaceAll('&amp;', '&'))
      .filter((url) => !own.has(addressKey(url)));
    return found.length > 0 ? found : undefined;
  }

  get digest(): string {
    return shortDigest(this.kept);
  }

  get internalDigest(): string | undefined {
    return this.dropped && shortDigest(this.dropped);
  }

  [Symbol.iterator](): Iterator<Component> {
    return this.spool[Symbol.iterator]();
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
