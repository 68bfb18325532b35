import { restrictingOnly } from '../../model/rights/claims.js';
import { children, collapse, isText, text, type XmlElement } from '../../xml/tree.js';
import type { Reading } from '../format.js';
import { meaningOf, type Meaning } from '../mapped/names.js';

type Found = Record<NonNullable<Meaning['restricts']>, string[]>;

function collect(element: XmlElement, around: Meaning['restricts'], found: Found): void {
  const about = meaningOf(element.local).restricts ?? around;
  for (const [name, value] of Object.entries(element.attributes)) {
    const own = meaningOf(name).restricts ?? (/^https?:/i.test(value) ? about : undefined);
    if (own && !name.startsWith('xmlns')) found[own].push(collapse(value));
  }
  const inside = children(element);
  const isLeaf = inside.length === 0 || element.children.some(isText);
  const said = about && isLeaf ? text(element) : undefined;
  if (about && said) found[about].push(said);
  for (const child of inside) collect(child, isLeaf ? undefined : about, found);
}

/** In XML of no known format, an element such as `rights` or `access` restricts, selected or not. */
export function withNamedRestrictions(reading: Reading, root: XmlElement): Reading {
  const found: Found = { use: [], access: [] };
  collect(root, undefined, found);
  const { resource, access = [] } = reading.rights;
  const selected = new Set(resource);
  const unselected = found.use.filter((said) => !selected.has(said));
  const rights = {
    ...reading.rights,
    resource: [...resource, ...unselected.map(restrictingOnly)],
    access: [...access, ...found.access],
  };
  return { ...reading, rights };
}
