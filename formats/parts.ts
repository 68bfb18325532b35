import { groupBy } from '../model/lists.js';
import type { Rendering } from '../model/record.js';
import { claimIds } from '../xml/ids.js';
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

export interface StoredPart {
  id: string;
  parentId: string;
  slot: number;
  xml: string;
}

/** Column headings (`thead`) go with the run after them: with no component they are invalid. */
const WRITTEN_SLOT = new RegExp(
  `(<thead[ >](?:(?!</thead>).)*</thead>)?<${SLOT} n="(\\d+)"/>`,
  'gs',
);

/** Puts a whole together. `parts` are in document order; one whose parent is missing stays out. */
export function assemble(id: string, xml: string, parts: Iterable<StoredPart>): string {
  const bySlot = groupBy(parts, ({ parentId, slot }) => `${parentId} ${slot}`);
  const fill = (owner: string, markup: string): string =>
    markup.replace(WRITTEN_SLOT, (_slot, headings: string | undefined, number: string) => {
      const key = `${owner} ${number}`;
      const inside = bySlot.get(key) ?? [];
      bySlot.delete(key);
      if (inside.length === 0) return '';
      return (headings ?? '') + inside.map((part) => fill(part.id, part.xml)).join('');
    });
  return fill(id, xml);
}

export function hasSlots({ containers }: Rendering): boolean {
  return containers.includes(`<${SLOT} `);
}

/** A whole's rendering with its parts in their slots, and its IDs and references made consistent. */
export function assembleRendering(id: string, whole: Rendering, parts: StoredPart[]): Rendering {
  const ids = new Set<string>();
  const xml = claimIds(assemble(id, whole.containers.toString(), parts), ids);
  return { containers: Buffer.from(xml), ids: [...ids] };
}
