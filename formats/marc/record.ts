import { isWebAddress } from '../../model/values/addresses.js';
import { attribute, children, collapse, rawText, type XmlElement } from '../../xml/tree.js';

export const MARCXML = 'http://www.loc.gov/MARC21/slim';

export interface Subfield {
  code: string;
  value: string;
}

export interface Field {
  /** An 880 has the tag of the field that it repeats. */
  tag: string;
  /** A blank indicator is the empty string. */
  ind1: string;
  ind2: string;
  subfields: Subfield[];
  /** It is an 880: another field's text in its original script. */
  isOtherScript: boolean;
}

export interface MarcRecord {
  leader: string;
  /** The first control field of each tag, with its blanks in place. */
  control: Map<string, string>;
  fields: Field[];
  /** MarcXchange's `format`, such as `UNIMARC`. */
  statedFormat?: string;
}

/** Marks around words that do not sort, and marks of writing direction. */
const MARKS = /[\u0088\u0089\u0098\u009C\u200E\u200F\u202A-\u202E]|<<([^<>]{1,30})>>/g;

/**
 * MARC writes an accent apart from its letter. Composed, a name is equal to that from any other
 * format.
 */
const tidy = (value: string): string => collapse(value.replace(MARKS, '$1')).normalize('NFC');

/** An editor that wraps lines breaks them at a blank. */
const unwrapped = (value: string): string =>
  value
    .split(/[\r\n]/)
    .map((line, index) => (index === 0 ? line : line.trimStart()))
    .filter((line) => line !== '')
    .join(' ');

function leaderOf(element: XmlElement): string {
  const leader = unwrapped(rawText(element));
  // Where the length was left blank, trimming takes it away.
  return /^[a-z]{2}/.test(leader) ? `     ${leader}` : leader;
}

function fieldOf(element: XmlElement, tag: string): Field {
  const subfields = children(element, 'subfield')
    .map((each) => ({ code: attribute(each, 'code') ?? '', value: tidy(rawText(each)) }))
    .filter(({ value }) => value !== '');
  const indicator = (name: string): string => /\d/.exec(attribute(element, name) ?? '')?.[0] ?? '';
  const isOtherScript = tag === '880';
  const linked = isOtherScript ? subfields.find(({ code }) => code === '6') : undefined;
  return {
    tag: linked?.value.slice(0, 3) ?? tag,
    ind1: indicator('ind1'),
    ind2: indicator('ind2'),
    subfields,
    isOtherScript,
  };
}

export function recordOf(root: XmlElement): MarcRecord {
  const statedFormat = attribute(root, 'format');
  const record: MarcRecord = { leader: '', control: new Map(), fields: [], statedFormat };
  for (const child of children(root)) {
    const tag = attribute(child, 'tag') ?? '';
    if (child.local === 'leader') record.leader = leaderOf(child);
    else if (child.local === 'datafield') record.fields.push(fieldOf(child, tag));
    else if (child.local === 'controlfield' && !record.control.has(tag)) {
      record.control.set(tag, unwrapped(rawText(child)));
    }
  }
  // Some systems sort their fields otherwise, and an 880 must follow the field that it repeats.
  record.fields.sort((a, b) => Number(a.isOtherScript) - Number(b.isOtherScript));
  return record;
}

export const fieldsOf = ({ fields }: MarcRecord, ...tags: string[]): Field[] =>
  fields.filter(({ tag }) => tags.includes(tag));

/** `codes` are single characters, such as `abn`. */
export const subfieldsOf = ({ subfields }: Field, codes: string): Subfield[] =>
  subfields.filter(({ code }) => code.length === 1 && codes.includes(code));

export const valuesOf = (field: Field, codes: string): string[] =>
  subfieldsOf(field, codes).map(({ value }) => value);

/** Positions `from` to `to` of 008. Empty if blanks were lost before them, which shifts the rest. */
export function fixedData({ control }: MarcRecord, from: number, to = from): string {
  const data = control.get('008') ?? '';
  const isInPlace = to < 15 || (data.length >= 38 && data.length <= 41);
  return isInPlace ? data.slice(from, to + 1) : '';
}

/** The address in `$1` or `$0` of what a heading names. */
export function uriOf(field: Field): string | undefined {
  return [...valuesOf(field, '1'), ...valuesOf(field, '0')]
    .map((value) => value.replace(/^\(uri\) ?/i, ''))
    .find(isWebAddress);
}
