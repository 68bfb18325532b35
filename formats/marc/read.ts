import { description, type Description, type Text } from '../../model/description.js';
import { distinct } from '../../model/lists.js';
import { UnreadableRecord } from '../../model/quarantine.js';
import { attribute, collapse, type XmlElement } from '../../xml/tree.js';
import type { XmlReader, Reading, ReadOptions } from '../format.js';
import { filesAsMedia } from '../media.js';
import { datesOf } from './dates.js';
import { identifiersOf } from './identifiers.js';
import { locationsOf } from './locations.js';
import { agentsOf, holderOf } from './names.js';
import { abstractsOf } from './notes.js';
import { isPlainHoldings, otherFormatOf } from './other-formats.js';
import { phrase } from './punctuation.js';
import {
  fieldsOf,
  fixedData,
  MARCXML,
  recordOf,
  subfieldsOf,
  valuesOf,
  type MarcRecord,
} from './record.js';
import { relationsOf } from './relations.js';
import { rightsNotesOf, rightsOf } from './rights.js';
import { isForStaff } from './staff.js';
import { placesOf, subjectsOf } from './subjects.js';
import { titlesOf } from './titles.js';
import { typesOf } from './types.js';

const NAMESPACES = /loc\.gov\/(?:MARC21|standards\/marcxml)|marcxchange/i;

/** Undetermined, several, and no language at all. */
const NO_LANGUAGE = /^(?:und|mul|zxx|xxx)$/;

function languagesOf(record: MarcRecord): string[] {
  const listed = fieldsOf(record, '041').flatMap((field) =>
    // Older records run their codes together. With a second indicator of 7, they are not MARC's.
    valuesOf(field, 'ad').flatMap((codes) =>
      field.ind2 !== '7' && /^(?:[a-z]{3})+$/.test(codes) ? (codes.match(/.../g) ?? []) : codes,
    ),
  );
  const main = /^[a-z]{3}$/.exec(fixedData(record, 35, 37)) ?? [];
  return distinct([...main, ...listed]).filter((code) => !NO_LANGUAGE.test(code));
}

/** Without empty and repeated values. */
function tidied<Item extends Text>(items: Item[], language?: string): Item[] {
  const byValue = new Map<string, Item>();
  for (const item of items) {
    const key = 'role' in item ? `${item.value} ${String(item.role)}` : item.value;
    if (item.value !== '' && !byValue.has(key))
      byValue.set(key, language ? { ...item, language } : item);
  }
  return [...byValue.values()];
}

function describe(record: MarcRecord, language: string | undefined): Description {
  const { creators, contributors, publishers } = agentsOf(record);
  const { links, media, relations } = locationsOf(record);
  const extents = fieldsOf(record, '300').map((field) => ({
    value: phrase(subfieldsOf(field, 'abcefg'), { b: ' :', c: ' ;', e: ' +' }),
    isExtent: true as const,
  }));
  return description({
    titles: tidied(titlesOf(record), language),
    creators: tidied(creators),
    contributors: tidied(contributors),
    publishers: tidied(publishers),
    subjects: tidied(subjectsOf(record), language),
    abstracts: tidied(abstractsOf(record), language),
    dates: tidied(datesOf(record)),
    places: tidied(placesOf(record), language),
    types: tidied(typesOf(record)),
    formats: tidied(extents),
    languages: languagesOf(record),
    identifiers: tidied(identifiersOf(record)),
    links,
    relations: tidied([...relationsOf(record), ...relations]),
    rightsNotes: tidied(rightsNotesOf(record)),
    media,
    dataProvider: holderOf(record),
  });
}

function read(root: XmlElement, { defaultLanguage }: ReadOptions): Reading {
  const record = recordOf(root);
  const other = otherFormatOf(record);
  if (other !== undefined) {
    const message = `the record is ${other}, a format that is not read; Sheaf reads MARC 21 bibliographic records`;
    throw new UnreadableRecord({ cause: 'unsupported-format', message });
  }
  return {
    identifier: collapse(record.control.get('001') ?? '') || undefined,
    namespace: MARCXML,
    content: { kind: 'resource', description: filesAsMedia(describe(record, defaultLanguage)) },
    rights: rightsOf(record),
    isDeleted: record.leader[5] === 'd',
  };
}

/** ISO 2709 comes here too, as MARCXML. */
export const marcReader: XmlReader = {
  name: 'marc21',
  version: 1,
  kind: 'resource',
  roots: ['record'],
  matches: (root) => NAMESPACES.test(root.namespace),
  identifiesParent: (child) =>
    (child.local === 'controlfield' || child.local === 'datafield') &&
    attribute(child, 'tag') !== undefined,
  isForStaff,
  isAttachment: (root) => isPlainHoldings(recordOf(root)),
  read,
};
