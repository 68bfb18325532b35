import { describe, type Content } from '../content.js';
import type { Description, Identifier, Link } from '../description.js';
import { isFileAddress } from '../files.js';
import { distinct, isDefined } from '../lists.js';
import { openaireIdentifier } from '../openaire.js';
import type { Body, PublicRecord } from '../record.js';
import { isHomePage, isPreviewAddress, isWebAddress } from './addresses.js';
import {
  LONGEST_IDENTIFIER,
  persistentIdentifier,
  resolverAddress,
} from './persistent-identifiers.js';

/** The kinds of address that can be a landing page, best first. */
const RANKS = ['primary', 'persistent', 'page', 'doi', 'cited', 'last-resort'] as const;

interface Candidate {
  url: string;
  rank: (typeof RANKS)[number];
  /** The record does not give this address; we made it from an identifier. */
  isMade?: boolean;
  isMarked?: boolean;
}

/** What the OAI-PMH headers say about where the record lives. */
interface Origin {
  /** The repository's own part of each identifier: `920` of `oai:eprints.example.org:920`. */
  localIds: string[];
  /** The repository's addresses, of which only the hosts count. */
  addresses: string[];
}

const OAI_IDENTIFIER = /^oai:([^:]+):(.+)$/i;
/** As in `URI: https://…` or `<https://…>`. */
const LABELLED_ADDRESS = /^(?:[a-z ]{1,30}: ?)?<?(https?:\/\/[^\s<>]+)>?$/i;
const IDENTIFIER_IN_CITATION = /\b(?:10\.\d{4,9}|hdl\.handle\.net\/\d[\w.]*)\/\S*[^\s.,;)\]>"]/i;
/** OpenAIRE's way to give a record's own DOI, Handle, ARK or URN, mostly as a `relation`. */
const ALTERNATIVE = /^info:eu-repo\/semantics\/altIdentifier\/(doi|hdl|ark|urn)\/(.+)$/i;
/** DSpace's page of an item is its Handle on the repository's own host. */
const DSPACE_PAGE = /\/handle\/\d[\d.]*\/[^/?#]+\/?$/;
/** Harvard's Name Resolution Service, and others that put a URN in the path. */
const URN_IN_PATH = /\/urn[:-]/i;
const EPRINTS_PAGE = /^https?:\/\/[^/]+\/(?:id\/eprint\/|archive\/)?0*(\d+)\/?$/i;
const EPRINTS_FOLDER = /^https?:\/\/[^/]+\/(?:id\/eprint\/|archive\/)?\d+\//i;
/** Paths from which repositories serve files that have no extension, and OAI-PMH requests. */
const DOWNLOAD =
  /\/(?:viewcontent\.cgi|bitstreams?\/|(?:get)?file\/|download(?:$|[/?.])|datastreams?\/)|[?&]verb=/i;
/** These describe a person, a concept or a licence, or list a work in an index. */
const OTHERS_PAGE =
  /^https?:\/\/(?:[\w-]+\.)*(?:(?:orcid|viaf|wikidata|creativecommons|rightsstatements)\.org|vocab\.getty\.edu|d-nb\.info\/gnd)\//i;

function hostOf(url: string): string {
  return (/^https?:\/\/(?:www\.)?([^/:?#]+)/i.exec(url)?.[1] ?? '').toLowerCase();
}

function originOf({ provenance }: Body, headerIds: string[]): Origin {
  const origin: Origin = { localIds: [], addresses: provenance.map(({ baseUrl }) => baseUrl) };
  for (const id of headerIds) {
    const parts = OAI_IDENTIFIER.exec(id);
    if (!parts) continue;
    origin.addresses.push(`http://${parts[1] ?? ''}`);
    origin.localIds.push(parts[2] ?? '');
  }
  return origin;
}

function isOnOwnHost(url: string, { addresses }: Origin): boolean {
  const host = hostOf(url);
  return host !== '' && addresses.some((address) => hostOf(address) === host);
}

function isPage(url: string, isMarked: boolean): boolean {
  if (!URL.canParse(url) || isPreviewAddress(url) || OTHERS_PAGE.test(url)) return false;
  if (isMarked) return !isFileAddress(url.replace(/[?#].*/, ''));
  // A finding aid's viewer is often asked for `?docId=name.xml`.
  return !DOWNLOAD.test(url) && !isFileAddress(url.replace(/(\?.*)\.xml\b/i, '$1'));
}

function candidateOf({ value, type }: Identifier, isMarked = false): Candidate | undefined {
  if (value.length > LONGEST_IDENTIFIER) return undefined;
  const written = LABELLED_ADDRESS.exec(value)?.[1];
  const identifier = persistentIdentifier({ value: written ?? value, type });
  if (identifier?.scheme === 'DOI') {
    const url = resolverAddress(identifier);
    return { url, rank: 'doi', isMade: url !== written };
  }
  const url = written ?? (identifier && resolverAddress(identifier));
  if (url === undefined || !isPage(url, isMarked)) return undefined;
  if (isHomePage(url) && !isMarked) return { url, rank: 'last-resort' };
  const isPersistent = identifier !== undefined || DSPACE_PAGE.test(url) || URN_IN_PATH.test(url);
  const rank = isPersistent ? 'persistent' : 'page';
  return { url, rank, isMade: written === undefined, isMarked };
}

/** A citation among the identifiers is the record's own, so the DOI or Handle in it is too. */
function citedIn({ value }: Identifier): Candidate | undefined {
  if (value.length > LONGEST_IDENTIFIER || !value.includes(' ')) return undefined;
  const found = candidateOf({ value: IDENTIFIER_IN_CITATION.exec(value)?.[0] ?? '' });
  return found && { ...found, rank: 'cited' };
}

function alternativeIn({ value }: Identifier): Candidate | undefined {
  const match = ALTERNATIVE.exec(value);
  const found = match ? candidateOf({ value: match[2] ?? '', type: match[1] }) : undefined;
  return found && { ...found, rank: 'cited' };
}

function primaryOf(content: Content): Candidate | undefined {
  let primary: Identifier | undefined;
  if (content.kind === 'dataset') primary = content.description.identifiers[0];
  if (content.kind === 'study') {
    // Archives list their own study number first, and name any agency for a DOI.
    const all = content.study.identifiers.map(({ value = '', agency }) => ({
      value,
      type: agency,
    }));
    primary =
      all.find((each) => persistentIdentifier(each)?.scheme === 'DOI') ??
      openaireIdentifier(content) ??
      all.find(persistentIdentifier);
  }
  const found = primary && candidateOf(primary);
  return found && { ...found, rank: 'primary' };
}

function endsWithLocalId(url: string, { localIds }: Origin): boolean {
  const path = url.replace(/\/$/, '');
  return localIds.some((id) => path.endsWith(`/${id}`) || path.endsWith(`=${id}`));
}

/** EPrints gives the file as `identifier`, and the record's own page as an untyped `relation`. */
function ownPagesAmong({ relations, identifiers }: Description, origin: Origin): string[] {
  const urls = relations
    .filter(({ value, type }) => type === undefined && isWebAddress(value))
    .map(({ value }) => value);
  if (urls.length === 0) return urls;
  const folders = new Set(identifiers.map(({ value }) => EPRINTS_FOLDER.exec(value)?.[0]));
  return urls.filter((url) => {
    const number = EPRINTS_PAGE.exec(url)?.[1];
    if (number === undefined) return isOnOwnHost(url, origin) && endsWithLocalId(url, origin);
    return origin.localIds.includes(number) || folders.has(url.replace(/\/?$/, '/'));
  });
}

/**
 * A score for choosing among addresses of one rank. The higher, the surer that it is the record's
 * own.
 */
function evidence({ url, isMade, isMarked }: Candidate, origin: Origin): number {
  const signs = [isMarked, endsWithLocalId(url, origin), !isMade, isOnOwnHost(url, origin)];
  // Each sign outweighs all those after it.
  return signs.reduce((sum, sign) => sum * 2 + Number(sign ?? false), 0);
}

/** The unmarked links of a component are those of its finding aid. */
function candidateOfLink(link: Link, isComponent: boolean): Candidate | undefined {
  if (link.isForMachines) return undefined;
  const found = candidateOf({ value: link.url }, link.isLandingPage);
  return found && isComponent && !link.isLandingPage ? { ...found, rank: 'last-resort' } : found;
}

/** Of the best rank, the first with the most evidence. */
function bestOf(candidates: Candidate[], origin: Origin): string | undefined {
  const rank = RANKS.find((each) => candidates.some((candidate) => candidate.rank === each));
  const ranked = candidates.filter((candidate) => candidate.rank === rank);
  let best = ranked[0]?.url;
  if (ranked.every(({ url }) => url === best)) return best;
  let most = -1;
  for (const candidate of ranked) {
    const score = evidence(candidate, origin);
    if (score > most) [best, most] = [candidate.url, score];
  }
  return best;
}

/**
 * The record's own page at the partner. It is worked out from the published record, in which no
 * withheld address is left.
 */
export function landingPageOf(
  {
    body,
    sourceIdentifier,
    parentId,
  }: Pick<PublicRecord, 'body' | 'sourceIdentifier' | 'parentId'>,
  described?: Description,
): string | undefined {
  if (!body) return undefined;
  const about = described ?? describe(body.content);
  const isComponent = parentId !== undefined;
  // A component has the header of its finding aid.
  const headerIds = isComponent
    ? []
    : distinct([sourceIdentifier, ...body.provenance.map((hop) => hop.identifier)]).filter(
        isDefined,
      );
  const origin = originOf(body, headerIds);
  const files = new Set<string>();
  // A medium of no known kind may be a viewer, which is a page.
  for (const { kind, url } of about.media) if (kind !== 'other') files.add(url);

  const candidates: Candidate[] = [];
  const consider = (found: Candidate | undefined): void => {
    if (!found || (!found.isMarked && files.has(found.url))) return;
    // Data archives give their own home page for every study.
    if (found.rank === 'last-resort' && body.content.kind === 'study') return;
    if (!(found.isMade && body.withholdsIdentifier)) candidates.push(found);
  };
  consider(primaryOf(body.content));
  for (const value of ownPagesAmong(about, origin)) consider(candidateOf({ value }, true));
  for (const link of about.links) consider(candidateOfLink(link, isComponent));
  for (const each of about.identifiers) consider(candidateOf(each) ?? citedIn(each));
  for (const each of about.identifiers) consider(alternativeIn(each));
  for (const each of about.relations) consider(alternativeIn(each));
  for (const value of headerIds) consider(candidateOf({ value }));
  for (const value of origin.localIds) consider(candidateOf({ value }));
  return bestOf(candidates, origin);
}
