import type { Title } from '../../model/description.js';
import { phrase } from './punctuation.js';
import { fieldsOf, subfieldsOf, type Field, type MarcRecord, type Subfield } from './record.js';

const MARKS = { a: ' ;', b: ' :', n: '.', p: '.', f: ',', k: '.', l: '.', s: '.', m: ',', r: ',' };

/** The medium in `$h` is no part of the title, but the mark after it introduces the next part. */
function withoutMedium(subfields: Subfield[]): Subfield[] {
  const kept: Subfield[] = [];
  for (const { code, value } of subfields) {
    const last = kept.at(-1);
    if (code !== 'h') kept.push({ code, value });
    else if (last) last.value += /(?: ?[:;=]|[.,])$/.exec(value)?.[0] ?? '';
  }
  return kept;
}

/** The title with its subtitle and parts, and without the statement of responsibility. */
const titleIn = (field: Field): string =>
  phrase(withoutMedium(subfieldsOf(field, field.tag === '245' ? 'abfghknps' : 'abhnp')), MARKS);

/** The title of a work, as a uniform title gives it. */
export const workIn = (field: Field): string => phrase(subfieldsOf(field, 'adfklmnoprs'), MARKS);

function otherTitle(field: Field): Title {
  const { tag, ind2 } = field;
  if (tag === '130' || tag === '240') return { value: workIn(field), type: 'Other' };
  const isTranslated = tag === '242' || (tag === '246' && ind2 === '1');
  return { value: titleIn(field), type: isTranslated ? 'TranslatedTitle' : 'AlternativeTitle' };
}

/** None without a 245: a variant or a uniform title does not name the item. */
export function titlesOf(record: MarcRecord): Title[] {
  const [main, ...repeats] = fieldsOf(record, '245').filter((field) => titleIn(field) !== '');
  if (!main) return [];
  const others = [
    ...repeats,
    ...fieldsOf(record, '242', '246', '247'),
    ...fieldsOf(record, '130', '240'),
  ];
  return [{ value: titleIn(main) }, ...others.map(otherTitle)];
}
