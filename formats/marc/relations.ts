import type { Relation } from '../../model/description.js';
import { headingIn, namesWork } from './names.js';
import { phrase } from './punctuation.js';
import { subfieldsOf, type Field, type MarcRecord } from './record.js';
import { workIn } from './titles.js';

/** The linking entries, with DataCite's word for each where it has one. */
const LINKING_ENTRIES = new Map([
  ['760', 'IsPartOf'],
  ['762', 'HasPart'],
  ['765', 'IsTranslationOf'],
  ['767', 'HasTranslation'],
  ['770', 'IsSupplementedBy'],
  ['772', 'IsSupplementTo'],
  ['773', 'IsPartOf'],
  ['774', 'HasPart'],
  ['775', 'HasVersion'],
  ['776', 'IsVariantFormOf'],
  ['777', undefined],
  ['780', 'Continues'],
  ['785', 'IsContinuedBy'],
  ['786', 'IsDerivedFrom'],
  ['787', undefined],
]);

const MARKS = { t: '.', b: '.', c: '.', d: '.', g: ',', n: '.', p: '.', v: ' ;' };

function relationIn(field: Field): Relation | undefined {
  const { tag, ind2 } = field;
  const joined = (codes: string): string => phrase(subfieldsOf(field, codes), MARKS);
  if (LINKING_ENTRIES.has(tag)) return { value: joined('astbdg'), type: LINKING_ENTRIES.get(tag) };
  if (tag === '440' || tag === '490' || tag === '830')
    return { value: joined('anpv'), type: 'IsPartOf' };
  if (/^8(?:00|10|11)$/.test(tag)) return { value: headingIn(field), type: 'IsPartOf' };
  if (tag === '534') return { value: joined('atbc'), type: 'IsDerivedFrom' };
  // An added entry that names a work is about that work, and its author is not this one's.
  const type = ind2 === '2' ? 'HasPart' : undefined;
  if (tag === '730' || tag === '740') return { value: workIn(field), type };
  return /^7(?:00|10|11)$/.test(tag) && namesWork(field)
    ? { value: headingIn(field), type }
    : undefined;
}

export function relationsOf({ fields }: MarcRecord): Relation[] {
  // An 8XX gives the series of a traced 490 again, in its established form.
  const isTraced = fields.some(({ tag }) => /^8(?:00|10|11|30)$/.test(tag));
  return fields
    .filter(({ tag, ind1 }) => !(isTraced && tag === '490' && ind1 === '1'))
    .flatMap((field) => relationIn(field) ?? []);
}
