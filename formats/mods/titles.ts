import type { Title } from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import { attribute, children, first, text, type XmlElement } from '../../xml/tree.js';
import { valueOf } from '../dc/text.js';
import { asText, joined, keyword, textsAt } from './values.js';

const TYPES = new Map([
  ['translated', 'TranslatedTitle'],
  ['uniform', 'UniformTitle'],
  ['abbreviated', 'AbbreviatedTitle'],
]);

/** Such as `L'`, `al-` or `[`. The space after any other `nonSort` is often lost in an export. */
const TAKES_NO_SPACE = /['’ʼ"“«([¿¡-]$/;

function titleProper(info: XmlElement): string {
  const title = joined(children(info, 'title').map(valueOf), '.');
  const nonSort = textsAt(info, 'nonSort').join(' ');
  if (title === '' || nonSort === '') return title;
  const space = TAKES_NO_SPACE.test(nonSort) ? '' : ' ';
  return title.startsWith(nonSort + space) ? title : nonSort + space + title;
}

/** The numbers and names of parts alternate, so their order is kept. */
const partsOf = (info: XmlElement): string[] =>
  children(info)
    .filter(({ local }) => local === 'partNumber' || local === 'partName')
    .map(text)
    .filter(isDefined);

/** All of a `titleInfo` as one text. It is empty if there is no `title`. */
export function wholeTitle(info: XmlElement): string {
  const title = titleProper(info);
  return (
    title && joined([joined([title, ...textsAt(info, 'subTitle')], ':'), ...partsOf(info)], '.')
  );
}

const isPrimary = (info: XmlElement): boolean => keyword(info, 'usage') === 'primary';

function typeOf(info: XmlElement): string | undefined {
  const type = keyword(info, 'type');
  if (isPrimary(info) || !(type || attribute(info, 'otherType'))) return undefined;
  return TYPES.get(type) ?? 'AlternativeTitle';
}

/** The `titleInfo`s that have a title, the main one first. */
export function titleInfosOf(item: XmlElement): XmlElement[] {
  const rank = (info: XmlElement): number => (isPrimary(info) ? 0 : typeOf(info) ? 2 : 1);
  return children(item, 'titleInfo')
    .filter((info) => titleProper(info) !== '')
    .sort((a, b) => rank(a) - rank(b));
}

/** A main title's subtitle is a title of its own, as in the other formats. */
export function titlesOf(mods: XmlElement): Title[] {
  return titleInfosOf(mods).flatMap((info): Title[] => {
    const title = first(info, 'title') ?? info;
    const inLanguage = (value: string): Title[] =>
      asText(attribute(title, 'lang') ? title : info, value);
    const type = typeOf(info);
    if (type) return inLanguage(wholeTitle(info)).map((each) => ({ ...each, type }));
    // A record made from MARC keeps the mark that led to the next subfield.
    const proper = titleProper(info).replace(/ [/:;=]$/, '');
    const subtitles = textsAt(info, 'subTitle').map((each) => each.replace(/^: | [/:;=]$/g, ''));
    return [
      ...inLanguage(joined([proper, ...partsOf(info)], '.')),
      ...subtitles.flatMap(inLanguage).map((each) => ({ ...each, type: 'Subtitle' })),
    ];
  });
}
