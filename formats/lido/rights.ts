import { distinct, gather, isDefined } from '../../model/lists.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import type { Claim } from '../../model/rights/claims.js';
import { validityOf, type Validity } from '../../model/rights/validity.js';
import { children, first, select, text, type XmlElement } from '../../xml/tree.js';
import { conceptNames } from './values.js';

/**
 * What some rights blocks state, as written. Prose is kept, so that an operator can map it. Only
 * `rightsType` counts: a holder's URI or a credit line states nothing.
 */
export function statementsIn(blocks: XmlElement[]): string[] {
  const stated = gather(blocks, (block) => conceptNames(children(block, 'rightsType')));
  return stated.length < 2 ? stated : distinct(stated);
}

const TWO_DATES = /^(.+?)\s*(?:\/|–| - )\s*(\d{4}.*)$|^(\d{4})-(\d{4})$/;

/** The schema wants `earliestDate` and `latestDate`. Some exports wrap them, or write bare text. */
function validityIn(block: XmlElement): Validity | undefined {
  const date = first(block, 'rightsDate');
  if (!date) return undefined;
  const bounds = first(date, 'date') ?? date;
  const [earliest, latest] = [first(bounds, 'earliestDate'), first(bounds, 'latestDate')];
  if (earliest ?? latest) return validityOf(text(earliest), text(latest));
  const bare = text(date)?.slice(0, 100) ?? '';
  const range = TWO_DATES.exec(bare);
  return range ? validityOf(range[1] ?? range[3], range[2] ?? range[4]) : validityOf(bare);
}

/** A credit line, or a holder's name, may say "All rights reserved", or cite a restriction. */
export function creditLinesIn(blocks: XmlElement[]): Claim[] {
  const linesOf = (block: XmlElement): XmlElement[] => [
    ...children(block, 'creditLine'),
    ...select(block, 'rightsHolder/legalBodyName/appellationValue'),
  ];
  return gather(blocks, linesOf)
    .map(text)
    .filter(isDefined)
    .map((line) => ({ text: line, restrictsOnly: true }));
}

/** Each block's statements with its `rightsDate`, then the credit lines. */
export function claimsIn(blocks: XmlElement[]): Claim[] {
  const stated = gather(blocks, (block): Claim[] => {
    const validity = validityIn(block);
    const said = statementsIn([block]);
    return validity ? said.map((each) => ({ text: each, validity })) : said;
  });
  return [...distinct(stated), ...creditLinesIn(blocks)];
}

/** Some `rightsResource` of this set holds a recognised statement, and another holds none. */
export function hasUnrecognisedRights(resourceSet: XmlElement): boolean {
  const blocks = children(resourceSet, 'rightsResource');
  if (blocks.length < 2) return false;
  const recognised = blocks.map((block) => statementsIn([block]).some(recogniseStatement));
  return recognised.includes(true) && recognised.includes(false);
}
