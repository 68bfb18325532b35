import { description, type Description, type Term, type Text } from '../../model/description.js';
import { distinct, distinctValues, isDefined } from '../../model/lists.js';
import { restrictingOnly, type RightsClaims } from '../../model/rights/claims.js';
import { MODS_TYPES } from '../../model/values/resource-type.js';
import { attribute, children, select, text, type XmlElement } from '../../xml/tree.js';
import { embargoEndInRepository } from '../dc/embargo.js';
import { isDepositLog } from '../dc/staff-text.js';
import { embeddedIdentifier, embedding } from '../embedded.js';
import type { Reading, ReadOptions, XmlReader } from '../format.js';
import { linksAmong } from '../links.js';
import { filesAsMedia } from '../media.js';
import { holderOf, sourceOf } from './holder.js';
import { identifiersOf, ownIdentifiersOf } from './identifiers.js';
import { linksOf, mediaOf } from './locations.js';
import { namesOf } from './names.js';
import { abstractsOf, formatsOf } from './notes.js';
import { originOf } from './origin.js';
import { relationsOf } from './related.js';
import { conditionsOf } from './rights.js';
import { subjectsOf } from './subjects.js';
import { titlesOf } from './titles.js';
import { asTerm, isForStaff, keyword, textsAt } from './values.js';

const NAMESPACE = 'http://www.loc.gov/mods/v3';

/** A description before it is wrapped as content, so that METS can add to it. */
export interface Described {
  identifier?: string;
  description: Description;
  rights: RightsClaims;
}

/** A code and a name in one `language` are the same language, so the code is enough. */
function languagesOf(mods: XmlElement): string[] {
  const languages = children(mods, 'language').flatMap((language) => {
    const terms = children(language).length > 0 ? children(language, 'languageTerm') : [language];
    const codes = terms.filter((term) => keyword(term, 'type') === 'code' && text(term));
    return (codes.length > 0 ? codes : terms).map(text);
  });
  return distinct(languages.filter(isDefined));
}

function typesOf(mods: XmlElement): Term[] {
  const general = children(mods, 'typeOfResource');
  const termOf = (each: XmlElement): Term[] =>
    asTerm(each, text(each) ?? attribute(each, 'valueURI'));
  const marked = ['collection', 'manuscript'].filter((name) =>
    general.some((each) => keyword(each, name) === 'yes'),
  );
  return [
    ...general.flatMap(termOf).map((term) => ({ ...term, scheme: term.scheme ?? MODS_TYPES })),
    ...children(mods, 'genre').flatMap(termOf),
    ...marked.map((value) => ({ value })),
  ];
}

function withLanguage(about: Description, language: string | undefined): Description {
  if (language === undefined) return about;
  const tagged = <Item extends Text>(items: Item[]): Item[] =>
    items.map((item) => ({ language, ...item }));
  const { titles, abstracts, subjects, places, rightsNotes } = about;
  return {
    ...about,
    titles: tagged(titles),
    abstracts: tagged(abstracts),
    subjects: tagged(subjects),
    places: tagged(places),
    rightsNotes: tagged(rightsNotes),
  };
}

export function readMods(mods: XmlElement, { defaultLanguage }: ReadOptions): Described {
  const [origin, about, identifiers] = [originOf(mods), subjectsOf(mods), identifiersOf(mods)];
  const { notes, resource, access, other } = conditionsOf(children(mods, 'accessCondition'));
  const links = [...linksOf(mods), ...linksAmong(identifiers.map(({ value }) => value))];
  const found = filesAsMedia(
    description({
      ...namesOf(mods),
      titles: distinctValues(titlesOf(mods)),
      subjects: about.subjects,
      abstracts: abstractsOf(mods),
      publishers: origin.publishers,
      dates: [...origin.dates, ...about.dates],
      places: about.places,
      types: distinctValues([...typesOf(mods), ...about.types]),
      formats: formatsOf(mods),
      languages: languagesOf(mods),
      identifiers,
      links: distinct(links, ({ url }) => url),
      relations: relationsOf(mods),
      rightsNotes: notes,
      media: mediaOf(mods),
      dataProvider: holderOf(mods) ?? sourceOf(mods),
    }),
  );
  // A record's identifier is always public, so it cannot be the address of a medium.
  const files = new Set(found.media.map(({ url }) => url));
  const keys = [
    ...textsAt(mods, 'recordInfo/recordIdentifier'),
    ...ownIdentifiersOf(mods).map(({ value }) => value),
  ];
  // DSpace says here when an embargo ends.
  const available = textsAt(mods, 'extension/dateAvailable').map((value) => ({
    value,
    type: 'Available',
  }));
  // MARC's field 506 becomes such a note.
  const restrictions = select(mods, 'note')
    .filter((note) => keyword(note, 'type').startsWith('restriction'))
    .map(text)
    .filter(isDefined)
    .map(restrictingOnly);
  return {
    identifier: keys.find((key) => !files.has(key)),
    description: withLanguage(found, defaultLanguage),
    rights: {
      resource,
      access: [...access, ...restrictions],
      other,
      required: false,
      embargoEnd: embargoEndInRepository({ ...found, dates: available }, [...resource, ...access]),
    },
  };
}

const identifierInExtension = (mods: XmlElement): string | undefined =>
  embeddedIdentifier(children(mods, 'extension'));

function read(root: XmlElement, options: ReadOptions): Reading {
  const found = readMods(root, options);
  return {
    identifier: identifierInExtension(root) ?? found.identifier,
    namespace: NAMESPACE,
    content: { kind: 'resource', description: found.description },
    rights: found.rights,
  };
}

export const modsReader: XmlReader = {
  name: 'mods',
  version: 1,
  kind: 'resource',
  roots: ['mods'],
  // Some declare no namespace, and so have none or that of their wrapper.
  matches: ({ local, namespace, parent }) =>
    local === 'mods' &&
    (/mods|^$|openarchives\.org|loc\.gov\/METS/i.test(namespace) ||
      namespace === parent?.namespace),
  isForStaff: (element) =>
    isForStaff(element) ||
    (/^(?:note|abstract|provenance)$/.test(element.local) && isDepositLog(text(element) ?? '')),
  mayWrap: true,
  embeds: embedding(identifierInExtension),
  read,
};
