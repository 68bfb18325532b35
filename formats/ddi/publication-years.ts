import { groupBy } from '../../model/lists.js';
import type { Study, StudyItem } from '../../model/study.js';

/** Gives each production date the next distribution date in its language. The rest stand alone. */
export function publicationYears(
  produced: StudyItem[],
  distributed: StudyItem[],
): Study['publicationYears'] {
  const dated = distributed.filter((date) => date.value);
  const waiting = groupBy(dated.toReversed(), (date) => date.language);
  const alone = new Set(dated);
  const paired = produced.map((year) => {
    const date = waiting.get(year.language)?.pop();
    if (!date) return year;
    alone.delete(date);
    return { ...year, distributionDate: date.value };
  });
  return [
    ...paired,
    ...Array.from(alone, ({ value, language }) => ({ distributionDate: value, language })),
  ];
}
