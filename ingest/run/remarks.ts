import { lacksPublicationYear } from '../../formats/datacite/publication-year.js';
import type { Interpreted } from '../../formats/interpret.js';
import { mediaOf } from '../../model/content.js';
import { filesOf } from '../../model/files.js';
import { isOpenaireData, recogniseDoi } from '../../model/openaire.js';
import type { Policy } from '../../model/source.js';
import { currentTime, earliestAfter, type Seconds } from '../../model/time.js';

/** What one record adds to a run's summary, beside its outcome. */
export interface Remarks {
  warnings: string[];
  withheldMedia: number;
  hasUnrecognisedDoi: boolean;
  /** When the date alone may change these remarks. */
  until?: Seconds;
  /** The XPath selectors that found nothing in it, if the source has any. */
  idleSelectors?: string[];
}

const NO_YEAR = 'the record has no year, so its oai_datacite does not meet that schema';

export function remarksOn(
  { reading, decision }: Interpreted,
  policy: Policy,
  isAccepted: boolean,
): Remarks {
  const { content, rights, warnings = [], idleSelectors } = reading;
  const remarks: Remarks = {
    warnings: [],
    withheldMedia: 0,
    hasUnrecognisedDoi: false,
    idleSelectors,
  };
  if (reading.skippedBy !== undefined) return remarks;
  remarks.warnings = [...warnings, ...decision.warnings];
  const now = currentTime();
  remarks.until = earliestAfter(now, rights.embargoEnd, decision.nextChange);
  if (!isAccepted) return remarks;
  const isEmbargoed = rights.embargoEnd !== undefined && rights.embargoEnd > now;
  const listed = decision.media.slice(0, mediaOf(content).length);
  const gated = listed.filter((tier) => isEmbargoed || tier.access !== 'OPEN');
  remarks.withheldMedia =
    gated.length + (isEmbargoed || decision.isClosed ? filesOf(content).length : 0);
  const recognised = recogniseDoi(content);
  if (!isOpenaireData(policy.recogniseDois ? recognised : content)) {
    remarks.hasUnrecognisedDoi = recognised !== content;
  } else if (lacksPublicationYear(content)) remarks.warnings.push(NO_YEAR);
  return remarks;
}
