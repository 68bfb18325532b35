import type { Term } from '../../model/description.js';
import { fieldsOf, fixedData, valuesOf, type MarcRecord } from './record.js';
import { termIn } from './subjects.js';

/** By position 06 of the leader. */
const TYPES: Partial<Record<string, string>> = {
  a: 'Text',
  c: 'Notated music',
  d: 'Notated music',
  e: 'Map',
  f: 'Map',
  g: 'Moving image',
  i: 'Sound recording',
  j: 'Sound recording',
  k: 'Still image',
  m: 'Computer file',
  o: 'Kit',
  p: 'Mixed material',
  r: 'Three dimensional object',
  t: 'Manuscript',
};

/** By position 26 of a computer file's 008. */
const COMPUTER_FILES: Partial<Record<string, string>> = { a: 'Dataset', b: 'Software', d: 'Text' };

/** By position 07 of the leader. The host's ISSN or ISBN tells what a component part is. */
function kindOfText(record: MarcRecord): string | undefined {
  const level = record.leader.charAt(7);
  const hostHas = (code: string): boolean =>
    fieldsOf(record, '773').some((field) => valuesOf(field, code).length > 0);
  if (level === 's') return 'Serial';
  if (level === 'b' || (level === 'a' && hostHas('x'))) return 'Article';
  if (level === 'a' && hostHas('z')) return 'Book chapter';
  // Repositories that write no 008 give all their records a book's leader.
  const isCatalogued = record.control.has('008') || fieldsOf(record, '020').length > 0;
  return level === 'm' && isCatalogued ? 'Book' : undefined;
}

function generalType(record: MarcRecord): string | undefined {
  const type = record.leader.charAt(6);
  // Filmstrips, slides and transparencies are projected too.
  if (type === 'g' && /[fst]/.test(fixedData(record, 33))) return TYPES.k;
  return (type === 'm' ? COMPUTER_FILES[fixedData(record, 26)] : undefined) ?? TYPES[type];
}

export function typesOf(record: MarcRecord): Term[] {
  const { leader } = record;
  const isText = /[at]/.test(leader.charAt(6));
  const isThesis =
    isText && (fieldsOf(record, '502').length > 0 || fixedData(record, 24, 27).includes('m'));
  const names = [
    generalType(record),
    leader[6] === 'a' ? kindOfText(record) : undefined,
    isThesis ? 'Thesis' : undefined,
    leader[7] === 'c' ? 'Collection' : undefined,
  ];
  return [
    ...names.flatMap((value) => (value ? { value } : [])),
    ...fieldsOf(record, '655').map(termIn),
  ];
}
