// Before Sheaf read METS and MODS, it took them for wrappers and accepted the Dublin Core, LIDO, EAD,
// DDI and DataCite inside them. Such a record keeps its identifier, or its links and rulings would break.
import { outermost, type XmlElement } from '../xml/tree.js';
import { dublinCoreReader } from './dc/read.js';
import type { Embedding } from './format.js';

/** The readers of XML that the first release had. */
export const FIRST_READERS = ['oai_dc', 'datacite', 'ddi-codebook', 'ddi-lifecycle', 'lido', 'ead'];

/** The identifier under which this Dublin Core is accepted as a record of its own, if it is. */
function acceptedAs(root: XmlElement): string | undefined {
  const { identifier, content } = dublinCoreReader.read(root, {});
  return content.kind !== 'study' && content.description.titles.length > 0 ? identifier : undefined;
}

/** The identifier of the first acceptable Dublin Core record inside these elements. */
export function embeddedIdentifier(elements: XmlElement[]): string | undefined {
  return elements
    .flatMap((element) => outermost(element, (inner) => dublinCoreReader.matches(inner)))
    .map(acceptedAs)
    .find((identifier) => identifier !== undefined);
}

/** `identifierOf` gives the identifier that the outer record takes from its embedded Dublin Core. */
export function embedding(identifierOf: (root: XmlElement) => string | undefined): Embedding {
  return {
    readers: FIRST_READERS,
    recordsAmong(root, inner, hasHeader) {
      if (inner.some((each) => !dublinCoreReader.matches(each))) return inner;
      if (hasHeader) return [root];
      const taken = [undefined, identifierOf(root)];
      return [root, ...inner.filter((each) => !taken.includes(acceptedAs(each)))];
    },
  };
}
