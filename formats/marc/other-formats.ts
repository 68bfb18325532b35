import { fieldsOf, valuesOf, type MarcRecord } from './record.js';

const HOLDINGS = /[uvxy]/;

/** By position 06 of the leader. They describe no resource. */
const OTHER_RECORDS: [types: RegExp, name: string][] = [
  [/z/, 'MARC 21 authority data'],
  [HOLDINGS, 'MARC 21 holdings data'],
  [/w/, 'MARC 21 classification data'],
  [/q/, 'MARC 21 community information'],
];

/** Holdings with terms of access or use are not plain: a curator must see those. */
export const isPlainHoldings = (record: MarcRecord): boolean =>
  HOLDINGS.test(record.leader.charAt(6)) &&
  !record.fields.some(({ tag }) => /506|540|845/.test(tag));

/** UNIMARC has its title in 200, and coded data in 100, where MARC 21 has a name. */
function isUnimarc(record: MarcRecord): boolean {
  const has = (tag: string): boolean => fieldsOf(record, tag).length > 0;
  const isCoded = fieldsOf(record, '100').some((field) =>
    /^\d{8}[a-z|]/.test(valuesOf(field, 'a')[0] ?? ''),
  );
  if (has('245')) return isCoded && has('200');
  const hasItsLeader = /^.{20}450 ?$/.test(record.leader) && !record.control.has('008');
  return isCoded || has('200') || hasItsLeader;
}

/** The name of the format, if a record has MARC's structure and is not MARC 21 bibliographic data. */
export function otherFormatOf(record: MarcRecord): string | undefined {
  const { statedFormat, leader, fields } = record;
  if (statedFormat !== undefined && !/^(?:marc[ _-]?21|usmarc|marc(?:xml)?$)/i.test(statedFormat)) {
    return /unimarc/i.test(statedFormat) ? 'UNIMARC' : statedFormat.slice(0, 40);
  }
  if (isUnimarc(record)) return 'UNIMARC';
  const tags = new Set(fields.map(({ tag }) => tag));
  if (tags.has('003@') || tags.has('021A')) return 'PICA';
  if (tags.has('331') && !tags.has('245')) return 'MAB2';
  // Its control fields have subfields.
  if (tags.has('001') && (tags.has('004') || tags.has('008'))) return 'danMARC2';
  return OTHER_RECORDS.find(([types]) => types.test(leader.charAt(6)))?.[1];
}
