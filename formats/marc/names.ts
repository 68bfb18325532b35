import type { Agent, Description, Text } from '../../model/description.js';
import { distinct, isDefined } from '../../model/lists.js';
import { isCreatorRole, relatorTerm } from '../relators.js';
import { phrase, trimmed } from './punctuation.js';
import { fieldsOf, subfieldsOf, uriOf, valuesOf, type Field, type MarcRecord } from './record.js';

/** By the tag's last two digits: a person, a body, a meeting, and a name of no stated kind. */
const NAMES: Partial<Record<string, { codes: string; marks: Record<string, string> }>> = {
  '00': { codes: 'abcdq', marks: { c: ',', d: ',' } },
  '10': { codes: 'abcdn', marks: { b: '.', c: ',', d: ',', n: ',' } },
  '11': { codes: 'acdenq', marks: { c: ',', d: ',', e: '.', n: ',' } },
  '20': { codes: 'a', marks: {} },
};

/** What cataloguers write where the item names nobody. */
const NOT_IDENTIFIED =
  /^\[?(?:s\. ?n\.?|sine nomine|\w+ not identified|verlag nicht ermittelbar)\]?$/i;

/** By the second indicator of 264. */
const IMPRINT_ROLES: Partial<Record<string, string>> = {
  0: 'producer',
  2: 'distributor',
  3: 'manufacturer',
};

/** Where the title of a work begins in a heading, or its end if it names no work. */
function titleStart({ subfields }: Field): number {
  const at = subfields.findIndex(({ code }) => code === 't');
  return at < 0 ? subfields.length : at;
}

export const namesWork = (field: Field): boolean => titleStart(field) < field.subfields.length;

function nameIn(field: Field): string {
  const { codes = '', marks } = NAMES[field.tag.slice(1)] ?? {};
  const subfields = field.subfields.slice(0, titleStart(field));
  return phrase(subfieldsOf({ ...field, subfields }, codes), marks);
}

/** The name, followed by the work if the heading has one. */
export function headingIn(field: Field): string {
  const subfields = field.subfields.slice(titleStart(field));
  const work = subfieldsOf({ ...field, subfields }, 'tdfklmnoprs');
  return phrase([{ code: 'a', value: nameIn(field) }, ...work], { t: '.', n: '.', p: '.', l: '.' });
}

/** Older rules abbreviate these roles. */
const ABBREVIATED_ROLES = new Map([
  ['ed.', 'editor'],
  ['comp.', 'compiler'],
  ['tr.', 'translator'],
  ['ill.', 'illustrator'],
  ['illus.', 'illustrator'],
]);

/** Words and codes mostly say the same, and codes say it in one language. */
function rolesIn(field: Field): string[] {
  const coded = valuesOf(field, '4').map(relatorTerm).filter(isDefined);
  const written = valuesOf(field, field.tag.endsWith('11') ? 'j' : 'e').map(trimmed);
  return distinct(
    coded.length > 0
      ? coded
      : written.map((role) => ABBREVIATED_ROLES.get(role) ?? relatorTerm(role) ?? role),
  );
}

function agentIn(field: Field): Agent {
  const [qualifier] = field.tag.endsWith('00') ? valuesOf(field, 'j').map(trimmed) : [];
  return {
    value: nameIn(field),
    role: rolesIn(field).join(', ') || undefined,
    qualifier,
    // `$u` may also hold an address.
    affiliation: valuesOf(field, 'u')
      .map(trimmed)
      .find((value) => !value.includes('@')),
    uri: uriOf(field),
  };
}

const namesInImprint = (field: Field): string[] =>
  valuesOf(field, 'b')
    .map(trimmed)
    .filter((name) => !NOT_IDENTIFIED.test(name));

export const isPublication = ({ tag, ind2 }: Field): boolean =>
  tag === '260' || (tag === '264' && (ind2 === '1' || ind2 === ''));

export function agentsOf(
  record: MarcRecord,
): Pick<Description, 'creators' | 'contributors' | 'publishers'> {
  const creators = fieldsOf(record, '100', '110', '111').map(agentIn);
  const contributors: Agent[] = [];
  const publishers: Text[] = [];
  for (const field of fieldsOf(record, '700', '710', '711', '720')) {
    if (namesWork(field)) continue;
    (rolesIn(field).some(isCreatorRole) ? creators : contributors).push(agentIn(field));
  }
  for (const field of fieldsOf(record, '260', '264')) {
    const role = IMPRINT_ROLES[field.ind2];
    for (const value of namesInImprint(field)) {
      if (isPublication(field)) publishers.push({ value });
      else if (role) contributors.push({ value, role });
    }
  }
  return { creators, contributors, publishers };
}

/** The holder in 852 or 535. Most libraries give only a code there, which names nobody to a reader. */
export function holderOf(record: MarcRecord): string | undefined {
  const originals = fieldsOf(record, '535').filter(({ ind1 }) => ind1 === '1');
  return [...fieldsOf(record, '852'), ...originals]
    .flatMap((field) => valuesOf(field, 'a'))
    .map(trimmed)
    .find((name) => /\p{Ll} \p{L}|^\p{Lu}\p{Ll}{8}|\p{Lo}{4}/u.test(name));
}
