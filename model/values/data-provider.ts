import { describe, type Content } from '../content.js';
import type { Description } from '../description.js';

/** DataCite's general types whose publisher is a press or a journal, and not a repository. */
const LITERATURE = /^(?:Text|Book|Conference|Journal|DataPaper|literature)/i;

/** The institution that holds the item. A Dublin Core publisher is seldom that, so it never counts. */
export function dataProviderOf(
  content: Content,
  { dataProvider, contributors, publishers }: Description = describe(content),
): string | undefined {
  if (dataProvider !== undefined || content.kind === 'resource') return dataProvider;
  // The publishers of an object or an archival unit are its holders, and of a study its archives.
  if (content.kind !== 'dataset') return publishers[0]?.value;
  const host = contributors.find(({ role }) => role === 'HostingInstitution');
  const isLiterature = LITERATURE.test(content.resourceTypeGeneral ?? '');
  return (host ?? (isLiterature ? undefined : publishers[0]))?.value;
}
