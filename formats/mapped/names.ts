// What a column's heading, or a key of JSON, says by its name alone.
import { FIELDS, type Field } from '../../model/fields.js';
import { memoize } from '../../model/memoize.js';

const singular = (name: string): string => name.replace(/s$/, '');

/** Dublin Core's own words for our fields. */
const SYNONYMS: Record<string, Field> = {
  description: 'abstracts',
  format: 'forms',
  coverage: 'places',
};

/** These count only after a prefix such as `dc:`. A bare "Source" is often the donor. */
const TERMS: Record<string, Field> = {
  source: 'relations',
  alternative: 'titles',
  titlealternative: 'titles',
  contributorauthor: 'creators',
  descriptionabstract: 'abstracts',
  created: 'dates',
  issued: 'dates',
  datecreated: 'dates',
  dateissued: 'dates',
  spatial: 'places',
  coveragespatial: 'places',
  extent: 'forms',
  formatextent: 'forms',
  medium: 'forms',
  identifieruri: 'identifiers',
  languageiso: 'languages',
  license: 'rights',
  rightsuri: 'rights',
};

const BARE = new Map<string, Field>([
  ...FIELDS.map((field) => [singular(field.toLowerCase()), field] as const),
  ...Object.entries(SYNONYMS),
]);
const PREFIXED = new Map([...BARE, ...Object.entries(TERMS)]);

const PREFIX = /^(?:dc|dct|dcterms|dublin core)\s?[:._ -]/i;
/** DSpace's language tag, as in `dc.title[en]`, and the plural of `Title(s)`. */
const SUFFIX = /\[[\w-]*\]$|\(s\)$/i;

/** Without letter case, spaces and the marks that stand in for spaces. */
export const looseName = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s\p{Cf}._:-]+/gu, '');

export interface Meaning {
  /** The field that it names. */
  field?: Field;
  /** It is `id`, which identifies a record and is no field. */
  isId: boolean;
  /** Its values can restrict, whether or not they are mapped. */
  restricts?: 'use' | 'access';
}

const ABOUT_USE = /rights|copyright|licen[cs]e|restrict|terms of use/;
const ABOUT_ACCESS = /(?<![a-z])access(?:rights|restrict\w*)?(?![a-z])|embargo/;

function meaningOfName(name: string): Meaning {
  const word = singular(looseName(name.replace(PREFIX, '').replace(SUFFIX, '')));
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const use = ABOUT_USE.test(words) ? 'use' : undefined;
  return {
    field: (PREFIX.test(name) ? PREFIXED : BARE).get(word),
    isId: looseName(name) === 'id',
    restricts: ABOUT_ACCESS.test(words) ? 'access' : use,
  };
}

export const meaningOf = memoize(meaningOfName);
