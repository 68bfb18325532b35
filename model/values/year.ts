import { describe, type Content } from '../content.js';
import type { Description } from '../description.js';
import { isDefined } from '../lists.js';

/** When the work was made or issued. Negative years are BCE. */
export function yearOf(
  content: Content,
  { dates }: Description = describe(content),
): number | undefined {
  return dates
    .filter(({ type }) => type !== 'Updated' && type !== 'Coverage')
    .map(({ fromYear, toYear }) => fromYear ?? toYear)
    .find(isDefined);
}
