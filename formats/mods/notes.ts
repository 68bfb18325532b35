import type { Abstract, Form } from '../../model/description.js';
import { distinctValues, wordSet } from '../../model/lists.js';
import { attribute, children, select, text, type XmlElement } from '../../xml/tree.js';
import { isDepositLog } from '../dc/staff-text.js';
import { valueOf } from '../dc/text.js';
import { holderOf, isInstitution } from './holder.js';
import { asText, isForStaff, keyword } from './values.js';

/**
 * The Library of Congress's note types that are meant for readers, and a few more that are common.
 * Any other type is the partner's own, and may be for its staff.
 */
const PUBLIC_NOTES = wordSet(
  `accrualmethod additionalform additionalphysicalform bibliography biographicalhistorical
  biographical historical citation citationreference content contents creationproductioncredits
  credits creatorinfo date description exhibitions funding general inscription language
  numbering originallocation originalversion other ownership performers preferredcitation public
  publications reproduction restriction scopeandcontent sourcecharacteristics sourcedimensions
  sourcenote sponsorship statementofresponsibility subjectcompleteness systemdetails thesis venue
  versionidentification`,
);

function isPublicNote(note: XmlElement): boolean {
  const type = keyword(note, 'type');
  // In the hubs of DPLA, this note is only the name of the holder.
  if (type === 'ownership' && isInstitution(text(note) ?? '')) return false;
  return type === '' || PUBLIC_NOTES.has(type);
}

const publicAt = (mods: XmlElement, path: string): XmlElement[] =>
  select(mods, path).filter((each) => !isForStaff(each));

const isSize = (note: XmlElement): boolean =>
  /dimension|size/.test(keyword(note, 'type') + keyword(note, 'displayLabel'));

/** EAD's level of description, such as `item`. */
const isLevel = (note: XmlElement): boolean =>
  keyword(note, 'type') === 'organization' && !text(note)?.includes(' ');

/** A note such as `220` means nothing without its label. */
function labelled(note: XmlElement): string {
  const [label, value] = [attribute(note, 'displayLabel'), text(note) ?? ''];
  return label && value ? `${label.replace(/:$/, '')}: ${value}` : value;
}

/** Abstracts, then tables of contents, then notes. */
export function abstractsOf(mods: XmlElement): Abstract[] {
  const whole = (path: string): Abstract[] =>
    publicAt(mods, path).flatMap((each) => asText(each, valueOf({ ...each, local: 'abstract' })));
  const holder = holderOf(mods);
  const notes = [
    ...publicAt(mods, 'note').filter(isPublicNote),
    ...publicAt(mods, 'physicalDescription/note').filter((note) => !isSize(note) && !isLevel(note)),
  ];
  return distinctValues([
    ...whole('abstract'),
    ...whole('tableOfContents').map((each) => ({ ...each, type: 'TableOfContents' })),
    ...notes
      .filter((note) => !isDepositLog(text(note) ?? '') && text(note) !== holder)
      .flatMap((note) => asText(note, labelled(note)))
      .map((each) => ({ ...each, type: 'Other' })),
  ]).filter(({ value }) => !isDepositLog(value));
}

function extentOf(extent: XmlElement): string {
  const [value, unit] = [text(extent) ?? '', attribute(extent, 'unit')];
  return unit && /\d$/.test(value) ? `${value} ${unit}` : value;
}

export function formatsOf(mods: XmlElement): Form[] {
  const parts = children(mods, 'physicalDescription').flatMap((each) => children(each));
  const forms = parts.flatMap((part): Form[] => {
    if (part.local === 'form' || part.local === 'internetMediaType') return asText(part);
    const isNote = part.local === 'note' && isSize(part) && !isForStaff(part);
    if (part.local !== 'extent' && !isNote) return [];
    const value = isNote ? labelled(part) : extentOf(part);
    return asText(part, value).map((each) => ({ ...each, isExtent: true }));
  });
  const scales = select(mods, 'subject/cartographics/scale').flatMap((scale) => asText(scale));
  return distinctValues([...forms, ...scales]);
}
