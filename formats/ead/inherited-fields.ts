import type { Link } from '../../model/description.js';
import { firstOf, isDefined } from '../../model/lists.js';
import { recogniseStatement } from '../../model/rights-statements.js';
import { withhold } from '../../model/withhold.js';
import { attribute, first, select, type XmlElement } from '../../xml/tree.js';
import type { PartContext } from '../format.js';
import { startsAsWebAddress } from '../web-address.js';
import { EAD_2002, EAD3, isInternal, type Dialect } from './dialect.js';
import { languageCodes, repositories, standInTitle, titles } from './did.js';
import { addressOf, mediaIn } from './media.js';
import { claimsIn } from './rights.js';
import { languageOf, notes, words } from './text.js';

/** What holds for a unit, and so for each of its components that does not say otherwise. */
export interface InheritedFields {
  dialect: Dialect;
  title?: string;
  /** Of the description. */
  language?: string;
  institutions: string[];
  /** The finding aid's. */
  landingPage?: string;
  rights: string[];
  /** The unit itself has given some of `rights`. */
  statesRights?: boolean;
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
  const rights = claimsIn(notes(unit, 'userestrict'));
  return {
    ...above,
    title: titles(unit)[0]?.value ?? title ?? above.title,
    language: languageOf(unit) ?? above.language,
    institutions: firstOf(repositories(unit), above.institutions),
    rights: firstOf(rights, above.rights),
    statesRights: rights.length > 0,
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
    title: proper.map((title) => words(title)).find(isDefined),
    language: languageCodes(declared)[0],
    institutions: firstOf(
      at('filedesc/publicationstmt/publisher'),
      at('maintenanceagency/agencyname'),
    ),
    landingPage: landingPages(ead)[0]?.url,
    rights: [],
    metadataRights: claimsIn(select(header, 'rightsdeclaration')),
  });
}

/** A staff-only `userestrict` opens nothing, but a restriction in it still counts. */
export function withInternalRestrictions(
  fields: InheritedFields,
  unit: XmlElement | undefined,
): InheritedFields {
  const marked = notes(unit, 'userestrict').filter(isInternal);
  if (marked.length === 0) return fields;
  const restrictions = claimsIn(marked).filter(
    (claim) => recogniseStatement(claim)?.access === 'METADATA_ONLY',
  );
  if (restrictions.length === 0) return fields;
  return { ...fields, rights: [...fields.rights, ...restrictions], statesRights: true };
}

const lines = (joined: string | undefined): string[] => (joined ? joined.split('\n') : []);

/**
 * What the components of `owner` keep. These names are stored, so they must not change. A component
 * cannot know whether the media of `owner` are gated, so their addresses are never handed down.
 */
export function toContext(fields: InheritedFields, owner: XmlElement): PartContext {
  const { dialect, landingPage, ...rest } = fields;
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
    rights: safe.rights.join('\n'),
    metadataRights: safe.metadataRights.join('\n'),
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
    rights: lines(context.rights),
    metadataRights: lines(context.metadataRights),
  };
}
