import { appendTo } from '../model/lists.js';
import type { StoredPart } from '../model/record.js';
import type { XmlElement } from '../xml/tree.js';

/**
 * A finding aid is stored in parts. Where a run of sibling components stood, its parent keeps one
 * slot, `<sheaf-slot n="0"/>`. A writer must leave slots as they are, with no prefix or namespace.
 */
export const SLOT = 'sheaf-slot';

export function isSlot(element: XmlElement): boolean {
  return element.name === SLOT;
}

export function createSlot(parent: XmlElement, slot: number): XmlElement {
  return {
    ...parent,
    name: SLOT,
    local: SLOT,
    attributes: { n: String(slot) },
    children: [],
    parent,
  };
}

export function hasSlots(xml: string): boolean {
  return xml.includes(`<${SLOT} `);
}

/** Column headings (`thead`) go with the run after them: with no component they are invalid. */
const WRITTEN_SLOT = new RegExp(
  `(<thead[ >](?:(?!</thead>).)*</thead>)?<${SLOT} n="(\\d+)"/>`,
  'gs',
);

/** A part with no `position` keeps the place that it was added in. */
type Part = Omit<StoredPart, 'position'> & { position?: number };

/** The parts of one whole, each waiting for its slot. */
export class PartsBySlot {
  private readonly waiting = new Map<string, Part[]>();

  add(parts: Iterable<Part>): void {
    for (const part of parts) appendTo(this.waiting, `${part.parentId} ${part.slot}`, part);
  }

  /** Each slot is filled once, so parts that name each other as parents cannot make a loop. */
  private take(key: string): Part[] {
    const siblings = this.waiting.get(key) ?? [];
    this.waiting.delete(key);
    return siblings.sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
  }

  /**
   * The XML of `id` with its slots filled, in pieces that each end with a whole tag. A part whose
   * parent is missing stays out.
   */
  *fill(id: string, xml: string): Generator<string> {
    let at = 0;
    for (const slot of hasSlots(xml) ? xml.matchAll(WRITTEN_SLOT) : []) {
      const [written, headings = '', number = ''] = slot;
      const inside = this.take(`${id} ${number}`);
      yield xml.slice(at, slot.index) + (inside.length > 0 ? headings : '');
      for (const part of inside) yield* this.fill(part.id, part.xml);
      at = slot.index + written.length;
    }
    yield xml.slice(at);
  }
}

/** Puts a whole together in one step. */
export function assemble(id: string, xml: string, parts: Iterable<Part>): string {
  const bySlot = new PartsBySlot();
  bySlot.add(parts);
  return [...bySlot.fill(id, xml)].join('');
}
