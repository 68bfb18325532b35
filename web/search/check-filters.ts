import type { Access, RecordKind } from '../api/operations.generated.js';
import type { Address } from '../state/address.js';

export interface CheckedFilters {
  /** The address without the filters that cannot be used. */
  usable: Address;
  /** A sentence for each of those, by its parameter. Both years share `years`. */
  mistakes: Map<string, string>;
}

const KINDS: Record<RecordKind, true> = {
  ARCHIVAL_UNIT: true,
  DATASET: true,
  MUSEUM_OBJECT: true,
  RESOURCE: true,
  STUDY: true,
};
const ACCESS: Record<Access, true> = { METADATA_ONLY: true, OPEN: true };

const isYes = (value: string): boolean => /^(?:yes|true|on|1)$/i.test(value);
const isYear = (value: string): boolean => /^-?\d{1,4}$/.test(value);

type Rule = [name: string, isValid: (value: string) => boolean, complaint: string];

const RULES: Rule[] = [
  ['kind', (value) => Object.hasOwn(KINDS, value), 'is not one of the choices here'],
  ['access', (value) => Object.hasOwn(ACCESS, value), 'is not one of the choices here'],
  ['media', isYes, 'is not “yes”, the only value of this filter'],
  ['top', isYes, 'is not “yes”, the only value of this filter'],
  ['yearFrom', isYear, 'is not a year of up to four digits'],
  ['yearTo', isYear, 'is not a year of up to four digits'],
];

/** With no value they select nothing. For the other facets, an empty value is "unknown". */
const NEVER_EMPTY = ['source', 'kind', 'access', 'yearFrom', 'yearTo', 'set', 'within'];
const SWITCHES = ['media', 'top'];
/** Only the first value of each counts. */
const SINGLE = ['yearFrom', 'yearTo', 'set', 'within', ...SWITCHES];

const LONGEST_QUOTED = 40;

/** People edit addresses and mistype years. The rest of the search goes on without what is wrong. */
export function checkFilters(address: Address): CheckedFilters {
  const usable = new URLSearchParams();
  const mistakes = new Map<string, string>();
  for (const [name, given] of address) {
    const value = given === '' && SWITCHES.includes(name) ? 'yes' : given;
    const isRepeat = SINGLE.includes(name) ? usable.has(name) : usable.getAll(name).includes(value);
    if (isRepeat || (value === '' && NEVER_EMPTY.includes(name))) continue;
    const [, isValid, complaint = ''] = RULES.find(([each]) => each === name) ?? [];
    if (!isValid || isValid(value)) usable.append(name, value);
    else {
      const field = name.startsWith('year') ? 'years' : name;
      mistakes.set(field, `“${value.slice(0, LONGEST_QUOTED)}” ${complaint}, so it is left out.`);
    }
  }
  const [from, to] = [usable.get('yearFrom'), usable.get('yearTo')];
  if (from && to && Number(from) > Number(to)) {
    usable.delete('yearFrom');
    usable.delete('yearTo');
    mistakes.set(
      'years',
      `The first year, ${from}, is later than the last, ${to}, so both are left out.`,
    );
  }
  return { usable, mistakes };
}
