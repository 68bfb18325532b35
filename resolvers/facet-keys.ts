import type { Context } from '../loaders/context.js';
import { memoize } from '../model/memoize.js';
import { recogniseStatement } from '../model/rights/statements.js';
import type { Facet } from '../search/facets.js';
import { enumName } from '../schema/enum-members.js';
import type { GroupKey } from '../schema/facets.js';

const LANGUAGES = new Intl.DisplayNames('en', { type: 'language' });
const languageName = memoize((tag) => LANGUAGES.of(tag) ?? tag);

/** `MUSEUM_OBJECT` as "Museum object". */
const inWords = (name: string): string =>
  name.charAt(0) + name.slice(1).toLowerCase().replaceAll('_', ' ');

/** A store's value as the filter takes it, with a name for people. */
export function groupKey(facet: Facet, value: string | null, { catalogue }: Context): GroupKey {
  if (value === null) return { value, label: facet === 'set' ? 'In no set' : 'Unknown' };
  switch (facet) {
    case 'kind':
    case 'access': {
      const name = enumName(value);
      return { value: name, label: inWords(name) };
    }
    case 'language':
    case 'descriptionLanguage':
      return { value, label: languageName(value) };
    case 'type':
      return { value, label: inWords(value.replace(/\B[A-Z]/g, ' $&')) };
    case 'rights':
      return { value, label: recogniseStatement(value)?.label ?? value };
    case 'set':
      return { value, label: catalogue.defineSet(value).name };
    case 'year':
      return { value, label: value.replace(/^-(.*)/, '$1 BCE') };
    default:
      return { value, label: value };
  }
}
