import type { RightsNote } from '../../model/description.js';
import type { Repeats } from '../../model/expansion.js';
import { distinctData, groupBy } from '../../model/lists.js';
import { restrictingOnly, type Claim, type RightsClaims } from '../../model/rights/claims.js';
import { periodOf } from '../../model/rights/validity.js';
import { latestOf, type Seconds } from '../../model/time.js';
import { fieldsOf, valuesOf, type Field, type MarcRecord } from './record.js';

const ABOUT_METADATA =
  /^\W*(?:the )?(?:m[eé]ta-?(?:dat|donn)|(?:catalog(?:ue)?|bibliographic|marc) (?:record|data))/i;
/** The Standardized Terminology for Access Restriction, where its words alone would not close. */
const LIMITED_ACCESS = /with authori[sz]ation|preview only|no online access/i;

/** The words of a field, which its address stands for if it has just one. */
function claimsIn(field: Field, codes: string): Claim[] {
  const [texts, uris] = [valuesOf(field, codes), valuesOf(field, 'u')];
  const [text, ...others] = texts;
  return text !== undefined && uris.length === 1
    ? [{ text, uri: uris[0] }, ...others]
    : [...texts, ...uris];
}

const termsOfUse = (field: Field): Claim[] => claimsIn(field, 'abcdf');

/** `$g` is the day from which the resource is available, as `yyyymmdd` with zeros for what is unknown. */
function availableFrom(field: Field): Seconds[] {
  return valuesOf(field, 'g').flatMap((value) => {
    const period = periodOf(value.replace(/\.$/, ''));
    // Of a year or a month, only its end is sure.
    const isDay = /^\d{4}-?\d\d-?(?!00)\d\d/.test(value);
    return period ? period[isDay ? 0 : 1] : [];
  });
}

function accessIn(field: Field): Claim[] {
  const claims = claimsIn(field, 'af');
  const isLimited =
    field.ind1 === '1' || valuesOf(field, 'f').some((term) => LIMITED_ACCESS.test(term));
  if (!isLimited) return claims;
  return [...claims, availableFrom(field).length > 0 ? 'embargoed' : 'restricted'];
}

/** The terms in the 540s, by the materials (`$3`) that they are for. */
export function termsByMaterials(record: MarcRecord): Map<string | undefined, Claim[]> {
  const groups = groupBy(fieldsOf(record, '540'), (field) => valuesOf(field, '3')[0]);
  const terms = new Map<string | undefined, Claim[]>();
  for (const [materials, fields] of groups) {
    if (materials !== undefined) terms.set(materials, distinctData(fields.flatMap(termsOfUse)));
  }
  return terms;
}

/** What is said of one 856: in the field itself, and in a 540 for the same materials (`$3`). */
export function rightsOfLocation(
  terms: Map<string | undefined, Claim[]>,
  location: Field,
  repeats: Repeats,
): Claim[] {
  const [materials] = valuesOf(location, '3');
  const access = valuesOf(location, 'ln');
  const isLimited =
    valuesOf(location, '7').includes('1') || access.some((term) => LIMITED_ACCESS.test(term));
  return repeats.joined(terms.get(materials) ?? [], [
    ...valuesOf(location, 'rt'),
    ...[...access, ...(isLimited ? ['restricted'] : [])].map(restrictingOnly),
  ]);
}

export function rightsOf(record: MarcRecord): RightsClaims {
  const access = fieldsOf(record, '506').flatMap(accessIn);
  const copyright = fieldsOf(record, '542').flatMap((field) => claimsIn(field, 'fl'));
  const resource: Claim[] = [];
  const other: Claim[] = [];
  for (const field of fieldsOf(record, '540')) {
    const claims = termsOfUse(field);
    if (valuesOf(field, '3a').some((text) => ABOUT_METADATA.test(text))) other.push(...claims);
    // Terms for a part of the materials do not open the rest.
    else resource.push(...(valuesOf(field, '3').length > 0 ? claims.map(restrictingOnly) : claims));
  }
  const ends = fieldsOf(record, '506', '540').flatMap(availableFrom);
  return {
    resource: [...resource, ...[...access, ...copyright].map(restrictingOnly)],
    access: access.length > 0 ? access : undefined,
    other,
    required: false,
    embargoEnd: latestOf(ends),
  };
}

function noteIn(field: Field): RightsNote {
  const [materials] = valuesOf(field, '3');
  const [uri] = valuesOf(field, 'u');
  const [stated, standard] = field.tag === '542' ? ['f', 'l'] : ['abcd', 'f'];
  const text = valuesOf(field, stated).join(' ') || valuesOf(field, standard).join('; ') || uri;
  if (text === undefined) return { value: '' };
  return { value: materials ? `${materials.replace(/ ?:$/, '')}: ${text}` : text, uri };
}

/** A 542 with the first indicator 0 is private. It can still restrict. */
export function rightsNotesOf(record: MarcRecord): RightsNote[] {
  const copyright = fieldsOf(record, '542').filter(
    ({ ind1, isOtherScript }) => ind1 !== '0' && !isOtherScript,
  );
  return [...fieldsOf(record, '540'), ...fieldsOf(record, '506'), ...copyright].map(noteIn);
}
