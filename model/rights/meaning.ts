import type { Seconds } from '../time.js';
import type { DetailedClaim } from './claims.js';
import { mappingFor, matchPatterns, type RightsPolicy } from './policy.js';
import { signsIn } from './signs.js';
import { isOpen, tierOf, tierOfUri, type Tier } from './tier.js';

/** What one claim says under a policy, whatever its dates. */
export interface Meaning {
  /** Of its statements that stand alone, or that the operator has accepted. */
  tiers: Tier[];
  /** Of the addresses in its sentences. */
  cited: Tier[];
  isClosed: boolean;
  isEmbargoed: boolean;
  embargoEnd?: Seconds;
  reserves: boolean;
  isPlainlyOpen: boolean;
  conditions: string[];
}

/**
 * A mapping to an open statement replaces all that the wording says. A pattern replaces only the words
 * that it matched, and never an access term or an address. Neither changes a statement that stands alone.
 */
export function meaningOf(
  claim: DetailedClaim,
  policy: RightsPolicy,
  isAccessNote: boolean,
): Meaning {
  const meaning: Meaning = {
    tiers: [],
    cited: [],
    isClosed: false,
    isEmbargoed: false,
    reserves: false,
    isPlainlyOpen: false,
    conditions: [],
  };
  const { text, uri, links = [] } = claim;
  const wholes = uri === undefined ? [text] : [text, uri];
  const add = (statement: string | undefined): boolean => {
    const tier = tierOfUri(statement, 'mapping', policy);
    if (tier) meaning.tiers.push(tier);
    return isOpen(tier);
  };

  let isMappedToOpen = false;
  for (const whole of wholes) {
    const { stated, cited } = signsIn(whole);
    for (const statement of stated) meaning.tiers.push(tierOf(statement, 'stated', policy));
    const isStatement = stated.length > 0 && cited.length === 0;
    if (!isStatement && add(mappingFor(whole, policy))) isMappedToOpen = true;
  }
  if (isMappedToOpen) return meaning;

  for (const [index, part] of [...wholes, ...links].entries()) {
    const signs = signsIn(part);
    const isLink = index >= wholes.length;
    if (isLink && add(mappingFor(part, policy))) continue;
    for (const statement of isLink ? [...signs.stated, ...signs.cited] : signs.cited) {
      meaning.cited.push(tierOf(statement, 'stated', policy));
    }
    if (!isLink && signs.stated.length > 0 && signs.cited.length === 0) continue;
    const { statements, rest } = matchPatterns(part, policy);
    statements.forEach(add);
    const words = statements.length > 0 ? signsIn(rest) : signs;
    const { terms } = signs;
    meaning.isEmbargoed ||= terms.includes('embargoed');
    meaning.isClosed ||= terms.some((term) => term !== 'open' && term !== 'embargoed');
    meaning.embargoEnd ??= signs.embargoEnd;
    // The words of an access term's address or label say no more than the term.
    const saysClosed =
      words.saysClosed === true &&
      !terms.includes('embargoed') &&
      signs.embargoEnd === undefined &&
      !isLink;
    meaning.isClosed ||= isAccessNote && saysClosed;
    meaning.reserves ||= saysClosed || words.reservesRights === true;
    meaning.isPlainlyOpen ||= words.saysOpen === true || terms.includes('open');
    meaning.conditions.push(...words.conditions);
  }
  return meaning;
}
