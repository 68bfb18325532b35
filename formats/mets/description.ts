import { describe } from '../../model/content.js';
import { distinct, isDefined } from '../../model/lists.js';
import { attribute, children, outermost, select, type XmlElement } from '../../xml/tree.js';
import { dublinCoreReader } from '../dc/read.js';
import { dimReader } from '../dspace/dim.js';
import type { Reading, ReadOptions } from '../format.js';
import { marcReader } from '../marc/read.js';
import { readMods, type Described } from '../mods/read.js';
import { qualifiedDcReader } from '../qdc/read.js';
import { byId, idsIn, nested } from './structure.js';

/** The `dmdSec`s that describe the whole: those that its `div` names, then those that no `div` names. */
export function sectionsOf(mets: XmlElement, own: XmlElement | undefined): XmlElement[] {
  const all = children(mets, 'dmdSec');
  const sections = byId(all);
  const divs = select(mets, 'structMap').flatMap((map) => nested(map, 'div'));
  const named = new Set(divs.flatMap((div) => idsIn(div, 'DMDID')));
  return [
    ...distinct(idsIn(own, 'DMDID'))
      .map((id) => sections.get(id))
      .filter(isDefined),
    ...all.filter((section) => !named.has(attribute(section, 'ID') ?? '')),
  ];
}

const isDublinCore = ({ namespace }: XmlElement): boolean =>
  /purl\.org\/dc\/(?:elements|terms)/.test(namespace);

/** Some leave out the `mods` element, and put its children straight into `xmlData`. */
export function modsIn(section: XmlElement): XmlElement | undefined {
  const data = select(section, 'mdWrap/xmlData');
  const [mods] = data.flatMap((each) => outermost(each, ({ local }) => local === 'mods'));
  return mods ?? data.find((each) => children(each, 'titleInfo').length > 0);
}

/** The first element of a section's data that passes the test. */
const dataIn = (
  section: XmlElement,
  test: (element: XmlElement) => boolean,
): XmlElement | undefined =>
  select(section, 'mdWrap/xmlData').flatMap((data) => outermost(data, test))[0];

const dimIn = (section: XmlElement): XmlElement | undefined =>
  dataIn(section, ({ local }) => local === 'dim');

/** The element that holds the values of Dublin Core, which may be `xmlData` itself. */
function dublinCoreIn(section: XmlElement): XmlElement | undefined {
  const found = dataIn(section, (each) => dublinCoreReader.matches(each) || isDublinCore(each));
  return found && children(found).length === 0 ? found.parent : found;
}

const marcIn = (section: XmlElement): XmlElement | undefined =>
  dataIn(section, (each) => children(each).some((child) => marcReader.identifiesParent?.(child)));

/** The richest first. */
const OTHER_FORMATS = [
  { rootIn: dimIn, reader: dimReader },
  { rootIn: dublinCoreIn, reader: qualifiedDcReader },
  { rootIn: marcIn, reader: marcReader },
];

/** Whether a section has a description in a format that is read. */
export const isRead = (section: XmlElement): boolean =>
  modsIn(section) !== undefined || OTHER_FORMATS.some(({ rootIn }) => rootIn(section));

export type Found = Described & Pick<Reading, 'internal' | 'warnings'> & { mods?: XmlElement };

/** The first MODS among these sections, else the first description in another format. */
export function readSections(sections: XmlElement[], options: ReadOptions): Found | undefined {
  const mods = sections.map(modsIn).find(isDefined);
  if (mods) return { ...readMods(mods, options), mods };
  for (const { rootIn, reader } of OTHER_FORMATS) {
    const root = sections.map(rootIn).find(isDefined);
    if (!root) continue;
    const { content, identifier, rights, internal, warnings } = reader.read(root, options);
    return { description: describe(content), identifier, rights, internal, warnings };
  }
  return undefined;
}
