import type { DateText, Identifier } from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import { openaireIdentifier } from '../../model/openaire.js';
import { isHomePage, isWebAddress } from '../../model/values/addresses.js';
import { persistentIdentifier } from '../../model/values/persistent-identifiers.js';
import { yearRangeOf } from '../../model/values/year.js';
import { PUBLICATION_YEAR } from '../datacite/publication-year.js';
import { hasText, type PortalRecord } from './portal-record.js';
import type { Check } from './portal-writer.js';

// What DataCite and OpenAIRE cite a work by. Each is the partner's own, or is undefined.

const TIME_OF_DAY = /[T ]\d\d:\d\d/;
const ISO_DAY = /^\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?(?=$|T)/;

function typed(identifier: Identifier): Required<Identifier> | undefined {
  const found = persistentIdentifier(identifier);
  if (!found) return undefined;
  // A Handle or an ARK is of more use with the resolver that the partner gave.
  const isResolved =
    found.scheme !== 'DOI' && found.scheme !== 'URN' && isWebAddress(identifier.value);
  return { type: found.scheme, value: isResolved ? identifier.value : found.name };
}

/** A home page, or the page of a component's finding aid, is shared with other records. */
function ownPageOf({ landingPage, about, stored }: PortalRecord): string | undefined {
  if (landingPage === undefined || isHomePage(landingPage)) return undefined;
  if (stored.parentId === undefined) return landingPage;
  const isShared = about.links.some((link) => link.url === landingPage && !link.isLandingPage);
  return isShared ? undefined : landingPage;
}

/** A DOI, else another persistent identifier, else the record's page. Typed as DataCite spells it. */
export function mainIdentifierOf(record: PortalRecord): Required<Identifier> | undefined {
  const { identifiers } = record.about;
  const persistent = identifiers.map(typed).filter(isDefined);
  // A DataCite record says which of its identifiers is the main one, by putting it first.
  const [main] = record.content.kind === 'dataset' ? identifiers : [];
  const best =
    (main && typed(main)) ?? persistent.find(({ type }) => type === 'DOI') ?? persistent[0];
  if (best) return best;
  const stated = openaireIdentifier(record.content);
  if (stated && /^(?:URN urn:|PURL https?:)/i.test(`${stated.type} ${stated.value}`)) return stated;
  const value = ownPageOf(record);
  return value === undefined ? undefined : (typed({ value }) ?? { type: 'URL', value });
}

const hasFourDigits = (year: number | undefined): year is number =>
  year !== undefined && year >= 1000 && year <= 9999;

function spelt({ value, fromYear }: DateText): string | undefined {
  if (!hasFourDigits(fromYear)) return undefined;
  const day = ISO_DAY.exec(value)?.[0];
  return day?.startsWith(String(fromYear)) ? day : String(fromYear);
}

/** The year of making or issue, unless the record gives only a range. */
function singleYearOf({ content, about }: PortalRecord): number | undefined {
  const range = yearRangeOf(content, about);
  return range?.from === range?.to && hasFourDigits(range?.from) ? range.from : undefined;
}

const statedDate = ({ about }: PortalRecord, type: string): string | undefined =>
  about.dates
    .filter((date) => date.type === type)
    .map(spelt)
    .find(isDefined);

/** As `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. Dublin Core's plain date counts, but not a day of deposit. */
export function issuedDateOf(record: PortalRecord): string | undefined {
  const stated = statedDate(record, 'Issued') ?? statedDate(record, PUBLICATION_YEAR);
  if (stated !== undefined) return stated;
  const plain = record.about.dates.filter(
    ({ type, value }) => type === undefined && !TIME_OF_DAY.test(value),
  );
  const year = plain.length > 0 ? singleYearOf(record) : undefined;
  const date = plain.find(({ fromYear }) => fromYear === year);
  return date && spelt(date);
}

export function publicationYearOf(record: PortalRecord): string | undefined {
  const date = statedDate(record, PUBLICATION_YEAR) ?? issuedDateOf(record);
  return date?.slice(0, 4) ?? singleYearOf(record)?.toString();
}

export const TITLE_CHECK: Check = {
  rule: 'title',
  message: 'It has no title.',
  mend: 'Select one with "titles" under "fields".',
  passes: ({ about }) => hasText(about.titles),
};

export const CREATOR_CHECK: Check = {
  rule: 'creator',
  message: 'It names no creator.',
  mend: 'Select one with "creators" under "fields", or use { move: contributors, to: creators }.',
  passes: ({ about }) => hasText(about.creators),
};

export const IDENTIFIER_CHECK: Check = {
  rule: 'identifier',
  message: 'It has no DOI, Handle, ARK, URN or page of its own.',
  mend: 'Select one with "identifiers" or "landingPage" under "fields".',
  passes: (record) => mainIdentifierOf(record) !== undefined,
};

export const RESOURCE_TYPE_CHECK: Check = {
  rule: 'resource-type',
  message: 'It has no type that is known.',
  mend: "Use { map: types, values: { … } } on the partner's words, or { add: types, value: Dataset }.",
  passes: ({ resourceType }) => resourceType !== undefined,
};
