import { createHash } from 'node:crypto';
import type { FormatReader, PartPlace, PartRules, Reading } from '../../formats/format.js';
import { assemble, createSlot, isSlot } from '../../formats/parts.js';
import { fingerprint } from '../../model/hash.js';
import type { Part } from '../../model/holding.js';
import { distinct } from '../../model/lists.js';
import { mediaOf } from '../../model/publish.js';
import type { Fault } from '../../model/quarantine.js';
import type { XmlElement, XmlNode } from '../../xml/tree.js';
import { serialize } from '../../xml/write.js';
import { Spool } from '../run/spool.js';
import { unprocessable } from '../unprocessable.js';

export interface SpooledPart extends Omit<Part, 'root'> {
  text: string;
}

/** The whole, or a part that has not ended yet. */
interface Owner {
  place: number;
  slots: number;
  children: number;
}

const LINK = /href=/i;
const ADDRESS = /https?:\/\/[^\s"'<>]*[^\s"'<>.,;:)\\]/gi;

/** Short, and no slice of the input: there may be one for each of 100,000 components. */
const addressKey = (url: string): string => fingerprint(url.replace(/^https?:/i, ''));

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
  /** The format failed on a component. Its media are then unknown, so none of the whole may show. */
  fault: Fault | undefined;
  private readonly place: (part: XmlElement) => PartPlace | undefined;
  private readonly owners: Owner[] = [{ place: 0, slots: 0, children: 0 }];
  /** The address of each medium in the finding aid. */
  private readonly media = new Set<string>();
  private readonly digest = createHash('sha256');

  constructor(
    private readonly reader: FormatReader,
    rules: PartRules,
    root: XmlElement,
  ) {
    this.place = rules.placer(root);
  }

  start(): void {
    this.owners.push({ place: this.spool.reserve(), slots: 0, children: 0 });
  }

  end(element: XmlElement): void {
    const own = this.owners.pop();
    const owner = this.owners.at(-1);
    const place = this.attempt(() => this.place(element));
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
    const text = serialize(element);
    if (LINK.test(text)) {
      this.attempt(() => this.addMedia(this.reader.read(element, { part: place.context })));
    }
    // With what it inherits, or a refused finding aid could hand that down to the stored components.
    if (place.parentKey === undefined) this.digest.update(JSON.stringify(place.context));
    this.digest.update(`${place.key} ${slot} ${essence(element)}`);
    this.spool.put({ ...place, slot, position: owner.children++, text }, own.place);
  }

  private attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.fault ??= unprocessable(error);
      return undefined;
    }
  }

  addMedia({ content }: Reading): void {
    for (const { url } of mediaOf(content)) this.media.add(addressKey(url));
  }

  /** The addresses in one unit's text that are media of other units only. */
  elsewhere(text: string, { content }: Reading): string[] | undefined {
    if (this.media.size === 0) return undefined;
    const own = new Set(mediaOf(content).map(({ url }) => addressKey(url)));
    const found = distinct(text.replaceAll('&amp;', '&').match(ADDRESS) ?? [])
      .flatMap((url) => distinct([url, url.replace(/[?#].*/, '')]))
      .filter((url) => this.media.has(addressKey(url)) && !own.has(addressKey(url)));
    return found.length > 0 ? found : undefined;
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
