import { firstOf } from '../../model/lists.js';
import type { Study, StudyItem } from '../../model/study.js';

function bare({ value, language }: StudyItem): StudyItem {
  return { value, language };
}

/**
 * `oai_dc` takes the publisher, the date and the subjects from one field each, which Nesstar and
 * DDI 3 files often leave empty. Each is then filled from a related field. DDI 2.5 is left as it is, so that it
 * reads as the CESSDA aggregator reads it.
 */
export function completeForPortals(study: Study): Study {
  const distributors = study.distributors
    .filter((item) => item.value)
    .map((item) => ({ ...bare(item), abbreviation: item.abbreviation }));
  return {
    ...study,
    publishers: firstOf(study.publishers, distributors),
    publicationYears: firstOf(study.publicationYears, study.publicationDates.slice(0, 1).map(bare)),
    keywords: firstOf(study.keywords, study.classifications),
  };
}
