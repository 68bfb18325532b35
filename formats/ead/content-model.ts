import { wordSet } from '../../model/lists.js';
import { COMPONENT, EAD3, type Dialect } from './dialect.js';

// As much of the two schemas as it takes to remove an element and leave the rest valid.

/** Sections of prose: an optional `head`, then at least one block. */
export const NOTES = wordSet(`
  accessrestrict accruals acqinfo altformavail appraisal arrangement bibliography bioghist
  blockquote controlaccess controlnote custodhist daodesc descgrp descriptivenote fileplan footnote
  note odd originalsloc otherfindaid phystech prefercite processinfo relatedmaterial scopecontent
  separatedmaterial userestrict`);

/** Access points. In EAD3 each is a list of `part`s. */
export const ACCESS_POINTS = wordSet(`
  corpname famname function genreform geogname name occupation persname subject title`);

const WRAPPERS = wordSet(`
  address change chronitem chronitemset chronlist control conventiondeclaration daogrp daoset
  dateset defitem did eadheader editionstmt eventgrp filedesc index indexentry languagedeclaration
  languageset linkgrp list localtypedeclaration maintenanceagency maintenanceevent
  maintenancehistory namegrp notestmt objectxmlwrap physdescset physdescstructured ptrgrp
  publicationstmt relations revisiondesc rightsdeclaration row seriesstmt sources table tbody
  tgroup thead titlepage titlestmt unitdatestructured`);

/** Text in EAD 2002. */
const EAD3_WRAPPERS = wordSet('langmaterial legalstatus origination repository');

const MAY_BE_EMPTY = wordSet(`
  archdesc dao daoloc daterange div dsc ead frontmatter listhead localcontrol profiledesc relation
  source`);

/** These only introduce or annotate their siblings, so they cannot stand alone. */
export const ACCESSORIES = wordSet('colspec daodesc descriptivenote head listhead thead');

/** These need two members. */
export const SETS = wordSet('daoset dateset physdescset');

/** It holds elements, no text, and is invalid when empty. */
export function isWrapper(name: string, dialect: Dialect): boolean {
  if (NOTES.has(name) || WRAPPERS.has(name)) return true;
  return dialect === EAD3 && (EAD3_WRAPPERS.has(name) || ACCESS_POINTS.has(name));
}

export function holdsNoText(name: string, dialect: Dialect): boolean {
  return isWrapper(name, dialect) || MAY_BE_EMPTY.has(name) || COMPONENT.test(name);
}

type Requirements = Record<string, string>;

/** The children that an element must have, in order. `a|b` is a choice, best filled with `a`. */
const COMMON: Requirements = {
  archdesc: 'did',
  c: 'did',
  filedesc: 'titlestmt',
  titlestmt: 'titleproper',
  defitem: 'label item',
  index: 'indexentry|index',
  indexentry: `name|namegrp|${[...ACCESS_POINTS].join('|')}`,
};

const IN_EAD_2002: Requirements = {
  ead: 'eadheader archdesc',
  eadheader: 'eadid filedesc',
  change: 'date item',
  chronitem: 'date event|eventgrp',
};

const IN_EAD3: Requirements = {
  ...Object.fromEntries([...ACCESS_POINTS].map((name) => [name, 'part'])),
  ead: 'control archdesc',
  control: 'recordid filedesc maintenancestatus maintenanceagency maintenancehistory',
  maintenanceagency: 'agencyname',
  maintenancehistory: 'maintenanceevent',
  maintenanceevent: 'eventtype eventdatetime agenttype agent',
  languagedeclaration: 'language script',
  languageset: 'language script',
  conventiondeclaration: 'citation',
  localtypedeclaration: 'citation',
  rightsdeclaration: 'citation',
  chronitem: 'datesingle|daterange|dateset event|chronitemset',
  chronitemset: 'event',
  physdescstructured: 'quantity unittype',
  repository: 'corpname|famname|name|persname',
};

function table(own: Requirements): ReadonlyMap<string, string[][]> {
  const rows = Object.entries({ ...COMMON, ...own });
  return new Map(rows.map(([name, all]) => [name, all.split(' ').map((one) => one.split('|'))]));
}

const REQUIRED_IN_EAD_2002 = table(IN_EAD_2002);
const REQUIRED_IN_EAD3 = table(IN_EAD3);

export function requiredChildren(name: string, dialect: Dialect): string[][] {
  const required = dialect === EAD3 ? REQUIRED_IN_EAD3 : REQUIRED_IN_EAD_2002;
  return required.get(COMPONENT.test(name) ? 'c' : name) ?? [];
}

/** Values for the required attributes of an element that we have to supply. */
export const NEUTRAL_ATTRIBUTES: Record<string, Record<string, string>> = {
  agenttype: { value: 'unknown' },
  archdesc: { level: 'otherlevel' },
  eventtype: { value: 'unknown' },
  maintenancestatus: { value: 'derived' },
};
