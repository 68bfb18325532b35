import { distinct, gather } from '../../model/lists.js';
import { recogniseStatement } from '../../model/rights-statements.js';
import { children, type XmlElement } from '../../xml/tree.js';
import { conceptNames } from './values.js';

/**
 * What some rights blocks state, as written. Prose is kept, so that an operator can map it. Only
 * `rightsType` counts: a holder's URI or a credit line states nothing.
 */
export function statementsIn(blocks: XmlElement[]): string[] {
  const stated = gather(blocks, (block) => conceptNames(children(block, 'rightsType')));
  return stated.length < 2 ? stated : distinct(stated);
}

/** Some `rightsResource` of this set holds a recognised statement, and another holds none. */
export function hasIdleRights(resourceSet: XmlElement): boolean {
  const blocks = children(resourceSet, 'rightsResource');
  if (blocks.length < 2) return false;
  const recognised = blocks.map((block) => statementsIn([block]).some(recogniseStatement));
  return recognised.includes(true) && recognised.includes(false);
}
