import type { Content } from '../content.js';
import type { Description } from '../description.js';
import { mainTitleFirst } from './titles.js';

/** Each step gives back the very description that it was handed if it has nothing to change. */
type Step = (description: Description) => Description;

const STEPS: Step[] = [mainTitleFirst];

/**
 * Cleans what a reader and a source's rules gave, before rights are decided. It never changes its
 * argument, and content that is clean already is returned as it is, since any change to a
 * published record gives it a new datestamp.
 */
export function cleanContent(content: Content): Content {
  if (content.kind === 'study') return content;
  let { description } = content;
  for (const step of STEPS) description = step(description);
  return description === content.description ? content : { ...content, description };
}
