import type { Link } from '../../model/description.js';
import { firstOf, isDefined } from '../../model/lists.js';
import type { UnitClaims } from '../../model/rights/claims.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { withhold } from '../../model/withhold.js';
import { attribute, first, select, type XmlElement } from '../../xml/tree.js';
import { RIGHTS_ABOVE, type PartContext } from '../format.js';
import { EAD_2002, EAD3, type Dialect } from './dialect.js';
import { languageCodes, repositories, standInTitle, titles } from './did.js';
import { addressOf, mediaIn } from './media.js';
import { claimsOfUnit, wordingsIn } from './rights.js';
import { languageOf, notes, phrase, words } from './text.js';

/** What holds for a unit, and so for each of its components that does not say otherwise. */
export interface InheritedFields {
  dialect: Dialect;
  title?: string;
  /** Of the description. */
  language?: string;
  institutions: string[];
  /** The finding aid's. */
  landingPage?: string;
  /** The wordings of the nearest `userestrict`. They are in stored digests, and decide nothing. */
  termsOfUse: string[];
  /** What the units above claim, outermost first, with one line of JSON for each. */
  claimsAbove?: string;
  metadataRights: string[];
}

export function landingPages(ead: XmlElement): Link[] {
  const links = [
    { url: attribute(first(ead, 'eadheader/eadid'), 'url') },
    ...select(ead, 'control/representation').map((representation) => ({
      url: addressOf(representation),
      label: attribute(representation, 'linktitle') ?? words(representation),
    })),
  ];
  return links.filter((link): link is Link => startsAsWebAddress(link.url ?? ''));
}

function ofUnit(
  unit: XmlElement | undefined,
  above: InheritedFields,
  title?: string,
): InheritedFields {
  return {
    ...above,
    title: titles(unit)[0]?.value ?? title ?? above.title,
    language: languageOf(unit) ?? above.language,
    institutions: firstOf(repositories(unit), above.institutions),
    termsOfUse: firstOf(wordingsIn(notes(unit, 'userestrict')), above.termsOfUse),
  };
}

export function fieldsOfComponent(component: XmlElement, above: InheritedFields): InheritedFields {
  return ofUnit(component, above, standInTitle(component));
}

export function fieldsOfFindingAid(ead: XmlElement, dialect: Dialect): InheritedFields {
  const header = first(ead, dialect === EAD3 ? 'control' : 'eadheader');
  const at = (path: string): string[] =>
    select(header, path)
      .map((element) => words(element))
      .filter(isDefined);
  const isFiling = (title: XmlElement): number =>
    Number((attribute(title, 'localtype') ?? attribute(title, 'type')) === 'filing');
  const proper = [
    ...select(header, 'filedesc/titlestmt/titleproper'),
    ...select(ead, 'frontmatter/titlepage/titleproper'),
  ].toSorted((a, b) => isFiling(a) - isFiling(b));
  const declared = first(header, 'profiledesc/langusage') ?? first(header, 'languagedeclaration');
  return ofUnit(first(ead, 'archdesc'), {
    dialect,
    title: proper.map(phrase).find(isDefined),
    language: languageCodes(declared)[0],
    institutions: firstOf(
      at('filedesc/publicationstmt/publisher'),
      at('maintenanceagency/agencyname'),
    ),
    landingPage: landingPages(ead)[0]?.url,
    termsOfUse: [],
    metadataRights: wordingsIn(select(header, 'rightsdeclaration')),
  });
}

/** Adds the claims of `unit`, as it is in the file, to what its components get. */
export function withClaimsOf(
  unit: XmlElement | undefined,
  fields: InheritedFields,
): InheritedFields {
  const claims = claimsOfUnit(unit, fields.dialect);
  const { claimsAbove } = fields;
  const isSilent = claims.resource.length === 0 && !claims.access;
  if (isSilent && claimsAbove !== undefined) return fields;
  return {
    ...fields,
    claimsAbove: [claimsAbove, JSON.stringify(claims)].filter(isDefined).join('\n'),
  };
}

/** A context of store format 1 has only the nearest wordings. */
export function claimsAboveIn({ claimsAbove, termsOfUse }: InheritedFields): UnitClaims[] {
  if (claimsAbove === undefined) return [{ resource: termsOfUse }];
  return lines(claimsAbove).map((line) => JSON.parse(line) as UnitClaims);
}

const lines = (joined: string | undefined): string[] => (joined ? joined.split('\n') : []);

/**
 * What the components of `owner` keep. These names are stored, so they must not change. A component
 * cannot know whether the media of `owner` are gated, so their addresses are never handed down.
 */
export function toContext(fields: InheritedFields, owner: XmlElement): PartContext {
  const { dialect, landingPage, claimsAbove, ...rest } = fields;
  const safe = withhold(
    { ...rest, pages: [landingPage].filter(isDefined) },
    mediaIn(owner).map(({ url }) => url),
  );
  const values = {
    dialect: dialect.prefix,
    title: safe.title,
    language: safe.language,
    institutions: safe.institutions.join('\n'),
    landingPage: safe.pages[0],
    rights: safe.termsOfUse.join('\n'),
    metadataRights: safe.metadataRights.join('\n'),
    [RIGHTS_ABOVE]: claimsAbove,
  };
  return Object.fromEntries(
    Object.entries(values).filter((entry): entry is [string, string] => Boolean(entry[1])),
  );
}

export function fromContext(context: PartContext): InheritedFields {
  return {
    dialect: context.dialect === EAD3.prefix ? EAD3 : EAD_2002,
    title: context.title,
    language: context.language,
    institutions: lines(context.institutions),
    landingPage: context.landingPage,
    termsOfUse: lines(context.rights),
    claimsAbove: context[RIGHTS_ABOVE],
    metadataRights: lines(context.metadataRights),
  };
}
