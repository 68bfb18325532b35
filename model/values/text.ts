import type { Content } from '../content.js';
import type { Description } from '../description.js';
import { plainText } from './html.js';

const STUDY_TITLES = ['studyTitles', 'parallelStudyTitles', 'documentTitles'] as const;

interface Item {
  value?: string;
}

/** Gives back the same list if no item changes. An item that was nothing but markup is left out. */
function cleaned(items: Item[], clean: (text: string) => string): Item[] {
  if (items.every(({ value }) => value === undefined || clean(value) === value)) return items;
  return items
    .map((item) => (item.value === undefined ? item : { ...item, value: clean(item.value) }))
    .filter(({ value }) => value !== '');
}

function oneLine(title: string): string {
  const plain = plainText(title);
  return plain === title ? title : plain.replace(/\n+/g, ' ');
}

/** A record needs a title, so its last one stays even if it is nothing but markup. */
function plainTitles(titles: Item[]): Item[] {
  const plain = cleaned(titles, oneLine);
  return plain.length > 0 ? plain : titles;
}

const plainAbstracts = (abstracts: Item[]): Item[] => cleaned(abstracts, plainText);

/** Gives back the same object if none of these lists changes. */
function withLists<Field extends string, Lists extends Record<Field, Item[]>>(
  lists: Lists,
  fields: readonly Field[],
  clean: (items: Item[]) => Item[],
): Lists {
  let result = lists;
  for (const field of fields) {
    const items = clean(lists[field]);
    if (items !== lists[field]) result = { ...result, [field]: items };
  }
  return result;
}

/** Turns HTML in titles and abstracts into plain text. */
export function withoutHtml(description: Description): Description {
  return withLists(withLists(description, ['titles'], plainTitles), ['abstracts'], plainAbstracts);
}

/** The same for a study, which has fields of its own. */
export function studyWithoutHtml(content: Content & { kind: 'study' }): Content {
  const titled = withLists(content.study, STUDY_TITLES, plainTitles);
  const study = withLists(titled, ['abstracts'], plainAbstracts);
  const supplement =
    content.supplement &&
    withLists(content.supplement, ['subtitles', 'alternativeTitles'], plainTitles);
  if (study === content.study && supplement === content.supplement) return content;
  return { ...content, study, supplement };
}
