import { description, type Link } from '../../model/description.js';
import { distinct, distinctData, isDefined } from '../../model/lists.js';
import { UnreadableRecord } from '../../model/quarantine.js';
import { noClaims } from '../../model/rights/claims.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { persistentIdentifier } from '../../model/values/persistent-identifiers.js';
import { attribute, children, first, select, text, type XmlElement } from '../../xml/tree.js';
import { embeddedIdentifier, embedding } from '../embedded.js';
import type { Reading, ReadOptions, XmlReader } from '../format.js';
import { filesAsMedia } from '../media.js';
import { holderOf, isInstitution } from '../mods/holder.js';
import type { Described } from '../mods/read.js';
import { keyword, textsAt } from '../mods/values.js';
import { isRead, readSections, sectionsOf } from './description.js';
import { filesOf, mediaOf } from './files.js';
import { withHosts } from './host.js';
import { conditionsIn } from './rights.js';
import { scopesOf } from './scopes.js';
import { isForStaff } from './staff.js';
import { idsIn, namedBy, ownDivOf } from './structure.js';

const NAMESPACE = 'http://www.loc.gov/METS/';

const NOTHING: Described = {
  description: description({}),
  rights: noClaims(),
};

/** Says what a document is described in, if that is not read. */
function whyUnread(mets: XmlElement, sections: XmlElement[]): string | undefined {
  if (first(mets, 'mdSec'))
    return 'the document is METS 2, a format that is not read; Sheaf reads METS 1';
  const [part] = sections.flatMap((section) => children(section));
  if (!part) return undefined;
  const type = attribute(part, 'OTHERMDTYPE') ?? attribute(part, 'MDTYPE') ?? 'of no stated type';
  if (part.local === 'mdRef')
    return `the METS document only refers to its description (${type}), which Sheaf does not fetch`;
  const how = first(part, 'binData') ? ' in binData' : '';
  if (!how && /^(?:MODS|DC)$/.test(type)) return undefined;
  return `the description in the METS document is ${type}${how}, which is not read there; Sheaf reads MODS, Dublin Core, dim and MARC 21 in xmlData`;
}

/** The DFG Viewer's links to the partner's own viewer and to its catalogue. */
function linksOf(mets: XmlElement): Link[] {
  const at = (name: string): string[] =>
    textsAt(mets, `amdSec/digiprovMD/mdWrap/xmlData/links/${name}`).filter(isWebAddress);
  return [
    ...at('presentation').map((url): Link => ({ url, isLandingPage: true })),
    ...at('reference').map((url) => ({ url, label: 'Catalogue' })),
  ];
}

function ownerOf(mets: XmlElement): string | undefined {
  const custodians = select(mets, 'metsHdr/agent').filter(
    (agent) => keyword(agent, 'ROLE') === 'custodian' && keyword(agent, 'TYPE') === 'organization',
  );
  return (
    textsAt(mets, 'amdSec/rightsMD/mdWrap/xmlData/rights/owner')[0] ??
    custodians
      .map((agent) => text(first(agent, 'name')))
      .filter(isDefined)
      .find(isInstitution)
  );
}

/** A bare number is a row of the partner's database, and some give the same one to every document. */
function objectIdOf(mets: XmlElement): string | undefined {
  const id = attribute(mets, 'OBJID');
  return id === undefined || /^\d+$/.test(id) ? undefined : id;
}

const identifierOfDublinCore = (mets: XmlElement): string | undefined =>
  embeddedIdentifier(sectionsOf(mets, ownDivOf(mets)));

function read(mets: XmlElement, options: ReadOptions): Reading {
  const own = ownDivOf(mets);
  const sections = sectionsOf(mets, own);
  // What the `div` names comes before any other section, whatever their formats.
  const named = namedBy(own, sections);
  const alone = readSections(named, options) ?? readSections(sections, options);
  const found = alone && withHosts(alone, mets, own, options);
  const unread = found ? undefined : whyUnread(mets, sections);
  if (unread) throw new UnreadableRecord({ cause: 'unsupported-format', message: unread });
  const { identifier, description: about, rights } = found ?? NOTHING;

  const files = filesOf(mets);
  const scopes = scopesOf(mets, own, files);
  const { resource, access, other, notes } = conditionsIn(scopes.ofRecord);
  const objectId = objectIdOf(mets);
  const persistent = [...idsIn(own, 'CONTENTIDS'), objectId]
    .filter(isDefined)
    .map((value) => ({ value }))
    .filter(persistentIdentifier);
  const links = [...about.links, ...linksOf(mets)];
  const structureType = attribute(own, 'TYPE');
  const whole = filesAsMedia({
    ...about,
    // The DFG's profile gives the kind of work here, such as `monograph`.
    types:
      structureType && !/dspace/i.test(structureType)
        ? distinct([...about.types, { value: structureType }], ({ value }) => value.toLowerCase())
        : about.types,
    identifiers: distinct(
      [...about.identifiers, ...persistent],
      (each) => persistentIdentifier(each)?.name ?? each.value,
    ),
    links: distinct([...links.filter((link) => link.isLandingPage), ...links], ({ url }) => url),
    rightsNotes: distinctData([...about.rightsNotes, ...notes]),
    media: mediaOf(mets, files, scopes, about.media),
    dataProvider: (found?.mods && holderOf(found.mods)) ?? ownerOf(mets) ?? about.dataProvider,
  });
  const isPublic = (key: string | undefined): boolean =>
    key !== undefined && !whole.media.some(({ url }) => url === key);
  return {
    identifier: identifierOfDublinCore(mets) ?? [identifier, objectId].find(isPublic),
    namespace: NAMESPACE,
    internal: found?.internal,
    warnings: found?.warnings,
    content: { kind: 'resource', description: whole },
    rights: {
      ...rights,
      resource: [...rights.resource, ...resource],
      access: [...(rights.access ?? []), ...access],
      other: [...rights.other, ...other],
    },
  };
}

const EMBEDDING = embedding(identifierOfDublinCore);

export const metsReader: XmlReader = {
  name: 'mets',
  version: 1,
  kind: 'resource',
  roots: ['mets'],
  matches: ({ namespace, parent }) =>
    /mets|^$|openarchives\.org/i.test(namespace) || namespace === parent?.namespace,
  isForStaff,
  mayWrap: true,
  embeds: {
    ...EMBEDDING,
    // With no description of its own, the document is only a wrapper.
    recordsAmong: (root, inner, hasHeader) =>
      sectionsOf(root, ownDivOf(root)).some(isRead)
        ? EMBEDDING.recordsAmong(root, inner, hasHeader)
        : inner,
  },
  read,
};
