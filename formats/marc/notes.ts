import type { Abstract } from '../../model/description.js';
import { trimmed } from './punctuation.js';
import { fieldsOf, valuesOf, type Field, type MarcRecord } from './record.js';

/** The notes that are published, with their subfields. Any other may be for staff. */
const NOTES: Partial<Record<string, string>> = {
  250: 'ab',
  255: 'abc',
  362: 'a',
  500: 'a',
  501: 'a',
  502: 'abcdg',
  504: 'a',
  508: 'a',
  511: 'a',
  518: 'adop',
  545: 'ab',
  546: 'ab',
  561: 'a',
  586: 'a',
};

/** The custodial history is published only where its first indicator says "not private". */
const isPublic = ({ tag, ind1 }: Field): boolean => tag !== '561' || ind1 === '1';

const textOf = (field: Field, codes: string): string => valuesOf(field, codes).join(' ');

function noteIn(field: Field): string {
  const text = textOf(field, NOTES[field.tag] ?? '');
  return field.tag === '250' ? trimmed(text) : text;
}

/** Summaries, then contents, then notes. These are sentences, and keep their punctuation. */
export function abstractsOf(record: MarcRecord): Abstract[] {
  const notes = record.fields.filter((field) => Object.hasOwn(NOTES, field.tag) && isPublic(field));
  return [
    ...fieldsOf(record, '520').map((field) => ({ value: textOf(field, 'ab') })),
    ...fieldsOf(record, '505').map((field) => ({
      value: textOf(field, 'agrt'),
      type: 'TableOfContents',
    })),
    ...notes.map((field) => ({ value: noteIn(field), type: 'Other' })),
  ];
}
