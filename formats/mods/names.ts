import type { Agent, Description } from '../../model/description.js';
import { distinct, isDefined } from '../../model/lists.js';
import { attribute, children, first, select, text, type XmlElement } from '../../xml/tree.js';
import { agentUri } from '../datacite/name-identifiers.js';
import { isCreatorRole, relatorTerm } from '../relators.js';
import { addressIn, asText, joined, keyword, textsAt } from './values.js';

/** What catalogues write where there is no name. */
const NO_NAME =
  /^\[?(?:unknown|unbekannt|s\. ?n\.?|n\/a|publisher not identified|verlag nicht ermittelbar)\]?\.?$/i;

export const isName = (value: string): boolean => !NO_NAME.test(value);

/** A name as an index gives it: `Family, Given, terms of address, dates`. */
export function nameOf(name: XmlElement): string {
  const parts = (type: string): string[] =>
    children(name, 'namePart')
      .filter((part) => keyword(part, 'type') === type)
      .map((part) => text(part)?.replace(/(?: ?,){1,4}$/, ''))
      .filter(isDefined);
  const [plain, family, given] = [parts(''), parts('family').join(' '), parts('given').join(' ')];
  const isBody = /corporate|conference/.test(keyword(name, 'type'));
  // Some give the whole name, and then its parts as well.
  const whole = joined(plain, isBody ? '.' : ',');
  const base = joined(
    [whole.includes(family) ? '' : family, whole, whole.includes(given) ? '' : given],
    ',',
  );
  const isShownWhole = base === '' || (plain.length === 0 && given === '');
  const shown = (isShownWhole ? text(first(name, 'displayForm')) : undefined) ?? base;
  if (shown === '') return children(name).length === 0 ? (text(name) ?? '') : '';
  const additions = [...parts('termsofaddress'), ...parts('date')];
  return joined([shown, ...additions.filter((each) => !shown.includes(each))], ',');
}

/** A code says what the partner's word for it says, in a word that all records share. */
function rolesIn(role: XmlElement): string[] {
  const terms = children(role).length > 0 ? children(role, 'roleTerm') : [role];
  const coded = terms
    .map((term) => relatorTerm(text(term) ?? '') ?? relatorTerm(attribute(term, 'valueURI') ?? ''))
    .filter(isDefined);
  const written = terms
    .filter((term) => keyword(term, 'type') !== 'code')
    .map((term) => text(term)?.replace(/[.,]$/, ''))
    .filter(isDefined)
    .filter((word) => !relatorTerm(word));
  const known = coded.filter((term) => term !== 'other');
  if (known.length > 0) return known;
  return written.length > 0 ? written : coded;
}

export const rolesOf = (name: XmlElement): string[] =>
  distinct(children(name, 'role').flatMap(rolesIn), (role) => role.toLowerCase());

function uriOf(name: XmlElement): string | undefined {
  const identifiers = children(name, 'nameIdentifier')
    .filter((each) => keyword(each, 'invalid') !== 'yes')
    .map((each) => {
      const value = text(each);
      return value && agentUri(value, attribute(each, 'type'));
    });
  return addressIn(name, 'valueURI') ?? identifiers.find(isDefined) ?? addressIn(name, 'href');
}

function agentOf(name: XmlElement): Agent[] {
  return asText(name, nameOf(name))
    .filter(({ value }) => isName(value))
    .map((each) => ({
      ...each,
      role: rolesOf(name).join(', ') || undefined,
      affiliation: textsAt(name, 'affiliation').join('; ') || undefined,
      uri: uriOf(name),
    }));
}

const isPrimary = (name: XmlElement): boolean => keyword(name, 'usage') === 'primary';

/** The main entry of a print is its engraver, but that of a collection may be its donor. */
const MAKES_IF_PRIMARY =
  /^(?:engraver|etcher|lithographer|printmaker|illustrator|draftsman|designer|director|compiler)$/i;

/** A name with no role is a creator, unless the record marks another as its creator. */
export function namesOf(mods: XmlElement): Pick<Description, 'creators' | 'contributors'> {
  const names = select(mods, 'name').sort((a, b) => Number(isPrimary(b)) - Number(isPrimary(a)));
  const isMarked = (name: XmlElement): boolean => {
    const roles = rolesOf(name);
    if (roles.some(isCreatorRole)) return true;
    return (
      isPrimary(name) && (roles.length === 0 || roles.some((role) => MAKES_IF_PRIMARY.test(role)))
    );
  };
  const marked = names.filter(isMarked);
  const isCredited = marked.some((name) => rolesOf(name).length > 0);
  const creators = new Set(
    isCredited ? marked : names.filter((name) => rolesOf(name).length === 0),
  );
  return {
    creators: [...creators].flatMap(agentOf),
    contributors: names.filter((name) => !creators.has(name)).flatMap(agentOf),
  };
}
