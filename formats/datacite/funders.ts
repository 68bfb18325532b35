import type { Agent } from '../../model/description.js';
import { distinct, groupBy, isDefined } from '../../model/lists.js';

export const GRANT_AGREEMENT = 'info:eu-repo/grantAgreement/';

/** OpenAIRE knows this funder by its code, and most partners write the name. */
const EUROPEAN_COMMISSION = /^European Commission$/i;

interface Award {
  /** A short name where there is one. */
  funder: string;
  programme?: string;
  number: string;
}

/**
 * Kernel 3 has no element for an award, so OpenAIRE's guidelines for data archives put it into the
 * funder's name identifier. A part that is unknown stays empty, and a slash in a part is escaped.
 */
export function grantAgreement({ funder, programme = '', number }: Award): string {
  if (number.startsWith(GRANT_AGREEMENT)) return number;
  const parts = [funder.replace(EUROPEAN_COMMISSION, 'EC'), programme, number];
  return GRANT_AGREEMENT + parts.map((part) => part.replaceAll('/', '%2F')).join('/');
}

/** Each funder once, with all its awards. */
export function mergeFunders(funders: Agent[]): Agent[] {
  return Array.from(
    groupBy(funders, ({ value }) => value),
    ([value, same]) => {
      const grants = distinct(same.flatMap((funder) => funder.grants ?? []));
      const uri = same.map((funder) => funder.uri).find(isDefined);
      return { ...same[0], value, uri, grants: grants.length > 0 ? grants : undefined };
    },
  );
}

/** A contributor has one name identifier, so a funder is named again for each of its awards. */
export function onePerAward({ grants = [], ...agent }: Agent): Agent[] {
  const awards = grants.map((uri) => ({ ...agent, uri }));
  return agent.uri === undefined && awards.length > 0 ? awards : [agent, ...awards];
}
