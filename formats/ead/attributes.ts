import { NC_NAME_RE } from 'xmlchars/xmlns/1.0/ed3.js';
import { compareText, wordSet } from '../../model/lists.js';
import { collapse, type XmlElement } from '../../xml/tree.js';
import { uriReference } from '../../xml/uri.js';
import { EAD3, type Dialect } from './dialect.js';
import { LOCATORS } from './media.js';

// Files written to the DTD, or to no grammar, break the schema in a few common ways. A valid
// value is never changed; an invalid one is mended where its meaning is clear, or else left out.

const LINKS = wordSet(`
  arc archref bibref dao daogrp extptr extref linkgrp ptr ref resource title ${[...LOCATORS].join(' ')}`);
const LINK_ATTRIBUTES = wordSet('actuate arcrole from href label role show title to');

const EAD3_LINK_NAMES = new Map([
  ['role', 'linkrole'],
  ['title', 'linktitle'],
]);

/** `entityref` needs the DOCTYPE. The others are from version 1.0. */
const OBSOLETE = wordSet(`
  entityref xlink:form content-role content-title behavior inline langmaterial legalstatus
  otherlegalstatus othersource systemid`);

const LEVELS = wordSet(`
  class collection file fonds item otherlevel recordgrp series subfonds subgrp subseries`);

const DAY = String.raw`(?:0[1-9]|[12]\d|3[01])`;
const MONTH = '(?:0[1-9]|1[0-2])';
const DATE = String.raw`-?[0-2]\d{3}(?:${MONTH}${DAY}|-${MONTH}(?:-${DAY})?)?`;
const NORMAL_DATE = new RegExp(`^${DATE}(?:/${DATE})?$`);
const AGENCY_CODE = /^(?:[A-Z]{2}|[a-zA-Z]|[a-zA-Z]{3,4})-[a-zA-Z\d:/-]{1,11}$/;

type Mender = (value: string, element: XmlElement) => string | undefined;

const matching = (pattern: RegExp, value: string): string | undefined =>
  pattern.test(value) ? value : undefined;

/** The DTD spells some of XLink's values `actuateother` and `shownone`. */
function oneOf(...values: string[]): Mender {
  return (value) => {
    const wanted = value.toLowerCase().replace(/^(?:actuate|show)/, '');
    return values.find((each) => each.toLowerCase() === wanted);
  };
}

const agencyCode: Mender = (value, { attributes: { countrycode = '' } }) =>
  matching(AGENCY_CODE, value) ?? matching(AGENCY_CODE, `${countrycode.toUpperCase()}-${value}`);

const normalDate: Mender = (value) =>
  matching(NORMAL_DATE, value.replace(/^(\d{4}) ?- ?(\d{4})$/, '$1/$2'));

const token: Mender = (value) => value.replaceAll(' ', '-') || undefined;

/** By attribute, or by `element@attribute`. */
const COMMON: [string, Mender][] = [
  ['id', (value) => matching(NC_NAME_RE, value)],
  ['target', (value) => value || undefined],
  ['parent', (value) => value || undefined],
  ['audience', oneOf('external')],
];

const MENDERS_FOR_EAD3 = new Map<string, Mender>([
  ...COMMON,
  ['actuate', oneOf('onload', 'onrequest', 'other', 'none')],
]);

const MENDERS_FOR_EAD_2002 = new Map<string, Mender>([
  ...COMMON,
  ['xlink:href', uriReference],
  ['xlink:actuate', oneOf('onLoad', 'onRequest', 'other', 'none')],
  ['xlink:show', oneOf('new', 'replace', 'embed', 'other', 'none')],
  ['date@normal', normalDate],
  ['unitdate@normal', normalDate],
  ['unitdate@type', oneOf('bulk', 'inclusive')],
  ['eadid@source', () => undefined],
  ['eadid@type', () => undefined],
  ['countrycode', (value) => matching(/^[A-Z]{2}$/, value.toUpperCase())],
  ['mainagencycode', agencyCode],
  ['repositorycode', agencyCode],
  ['langcode', (value) => matching(/^[a-z]{3}$/, value.toLowerCase())],
  ['langencoding', token],
  ['otherlevel', token],
  ['container@type', token],
  ['source', token],
  ['rules', token],
]);

function nameIn(dialect: Dialect, element: string, name: string): string | undefined {
  if (OBSOLETE.has(name)) return undefined;
  if (dialect !== EAD3) {
    if (name === 'xml:lang') return undefined;
    if (name === 'linktype') return 'xlink:type';
    return LINKS.has(element) && LINK_ATTRIBUTES.has(name) ? `xlink:${name}` : name;
  }
  if (name === 'xml:lang') return 'lang';
  if (name === 'xlink:type') return undefined;
  if (!name.startsWith('xlink:')) return name;
  const local = name.slice('xlink:'.length);
  return EAD3_LINK_NAMES.get(local) ?? local;
}

function withKnownLevel({ local, attributes }: XmlElement): Record<string, string> {
  const written = attributes.level?.trim();
  if (written === undefined && local !== 'archdesc') return attributes;
  const level = written?.toLowerCase() ?? '';
  if (LEVELS.has(level)) return { ...attributes, level };
  return { ...(written && { otherlevel: written }), ...attributes, level: 'otherlevel' };
}

/** An EAD element's attributes as the dialect's schema wants them, in one order. */
export function attributesFor(element: XmlElement, dialect: Dialect): Record<string, string> {
  const menders = dialect === EAD3 ? MENDERS_FOR_EAD3 : MENDERS_FOR_EAD_2002;
  const entries: [string, string][] = [];
  for (const [written, value] of Object.entries(withKnownLevel(element))) {
    const name = nameIn(dialect, element.local, written);
    if (name === undefined) continue;
    const mend = menders.get(`${element.local}@${name}`) ?? menders.get(name);
    const mended = mend ? mend(collapse(value), element) : collapse(value);
    if (mended !== undefined) entries.push([name, mended]);
  }
  return Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b)));
}
