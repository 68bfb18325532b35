import type { Content } from '../../model/content.js';
import type { DateText } from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import type { Study, StudySupplement } from '../../model/study.js';
import { COVERAGE } from '../dc/terms.js';

/** The date type under which a description keeps DataCite's `publicationYear`. */
export const PUBLICATION_YEAR = 'PublicationYear';

const PREFERRED = [PUBLICATION_YEAR, 'Issued', 'Available', 'Created'];

/** Four digits on their own, or at the start of `YYYYMMDD`. */
const YEAR = /(?<!\d)\d{4}(?=(?:[01]\d[0-3]\d)?(?!\d))/;

const yearIn = (date: string | undefined): string | undefined => YEAR.exec(date ?? '')?.[0];

function datesOfStudy(study: Study, supplement?: StudySupplement): (string | undefined)[] {
  return [
    ...study.publicationYears.flatMap((item) => [item.distributionDate, item.value]),
    ...study.distributionDates.flatMap((item) => [item.value, item.description]),
    ...study.publicationDates.map((item) => item.value),
    ...(supplement?.documentDates ?? []).map((item) => item.value),
    // Data cannot have been published before their collection ended.
    ...study.collectionPeriods
      .flatMap((item) => yearIn(item.value) ?? [])
      .sort()
      .reverse(),
  ];
}

function datesOfDescription(dates: DateText[]): string[] {
  const preferred = PREFERRED.flatMap((type) => dates.filter((date) => date.type === type));
  return [...preferred, ...dates.filter(({ type }) => type !== COVERAGE)].map(({ value }) => value);
}

/** The stated year of publication, else the year of the nearest other date. */
export function publicationYear(content: Content): string | undefined {
  const dates =
    content.kind === 'study'
      ? datesOfStudy(content.study, content.supplement)
      : datesOfDescription(content.description.dates);
  return dates.map(yearIn).find(isDefined);
}

/** DataCite demands a year and has no placeholder for one, so such a record fails its schema. */
export function lacksPublicationYear(content: Content): boolean {
  return publicationYear(content) === undefined;
}
