import type { Content } from '../content.js';
import type { Description } from '../description.js';
import { addressesAsRelations } from './address-abstracts.js';
import { withDescriptionTypes } from './description-types.js';
import { previewsAsMedia } from './previews.js';
import { studyWithoutHtml, withoutHtml } from './text.js';
import { mainTitleFirst } from './titles.js';
import { withYears } from './year.js';

/** Each step gives back the same object if it has nothing to change. */
type Step = (description: Description, kind: Content['kind']) => Description;

/** DataCite cannot write a relation that has no type, and `References` claims the least. */
const withoutAddressAbstracts: Step = (description, kind) =>
  addressesAsRelations(description, kind === 'dataset' ? 'References' : undefined);

const STEPS: Step[] = [
  withoutHtml,
  mainTitleFirst,
  withYears,
  previewsAsMedia,
  withoutAddressAbstracts,
  (description, kind) => (kind === 'resource' ? withDescriptionTypes(description) : description),
];

/**
 * Cleans what a reader and a source's rules gave, before rights are decided. It never changes its
 * argument, and content that is clean already is returned as it is, since any change to a
 * published record gives it a new datestamp.
 */
export function cleanContent(content: Content): Content {
  if (content.kind === 'study') return studyWithoutHtml(content);
  let { description } = content;
  for (const step of STEPS) description = step(description, content.kind);
  return description === content.description ? content : { ...content, description };
}
