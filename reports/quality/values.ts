import { describe } from '../../model/content.js';
import type { DateText, Description, Term, Text } from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import type { ReportedField } from '../../model/report.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import { accessTermsIn } from '../../model/rights/access-terms.js';
import type { RightsRule, Tier } from '../../model/rights/tier.js';
import { dataProviderOf } from '../../model/values/data-provider.js';
import { landingPageOf } from '../../model/values/landing-page.js';
import { languageCodesIn } from '../../model/values/languages.js';
import { resourceTypeOf } from '../../model/values/resource-type.js';
import { thumbnailOf } from '../../model/values/thumbnail.js';
import { typeNamedBy } from '../../model/values/type-names.js';
import { yearOf } from '../../model/values/year.js';
import { yearsOf } from '../../model/values/date-years.js';
import type { ReportedRecord } from '../input.js';

export interface RecordValues {
  /** As GraphQL gives them. */
  values: Record<ReportedField, string[]>;
  /** Those that Sheaf could make nothing of. */
  inDoubt: Partial<Record<ReportedField, string[]>>;
}

const texts = (items: Text[]): string[] => items.map(({ value }) => value);
const one = (value: string | number | undefined): string[] => [value].filter(isDefined).map(String);

/** Under these rules no statement of the record's own was recognised. */
const WITHOUT_STATEMENT: RightsRule[] = ['unstated', 'source-default', 'reserved'];

function unrecognisedRights({ rightsNotes }: Description, { rule }: Tier): string[] {
  if (!WITHOUT_STATEMENT.includes(rule)) return [];
  return texts(
    rightsNotes.filter(
      ({ value, uri = value }) => !recogniseStatement(uri) && accessTermsIn(uri).length === 0,
    ),
  );
}

const hasNoYear = (date: DateText): boolean =>
  (date.fromYear ?? date.toYear ?? yearsOf(date.value, date).fromYear) === undefined;

export function recordValuesOf({ head, output: { body } }: ReportedRecord): RecordValues {
  const { content, tier } = body;
  const description = describe(content);
  const { dates, languages, types, rightsNotes } = description;
  const isUnknown = ({ value, uri }: Term): boolean =>
    !typeNamedBy(value) && !(uri !== undefined && typeNamedBy(uri));
  // A museum's object and a study get their type from their format, whatever words they use.
  const needsKnownType = content.kind !== 'museum-object' && content.kind !== 'study';
  return {
    values: {
      titles: texts(description.titles),
      creators: texts(description.creators),
      contributors: texts(description.contributors),
      subjects: texts(description.subjects),
      abstracts: texts(description.abstracts),
      publishers: texts(description.publishers),
      dates: texts(dates),
      places: texts(description.places),
      types: texts(types),
      forms: texts(description.formats),
      languages,
      identifiers: texts(description.identifiers),
      links: description.links.map(({ url }) => url),
      relations: texts(description.relations),
      dataProvider: one(dataProviderOf(content, description)),
      landingPage: one(landingPageOf({ ...head, body }, description)),
      thumbnail: one(thumbnailOf(content)),
      media: description.media.map(({ url }) => url),
      rights: rightsNotes.length > 0 ? texts(rightsNotes) : one(tier.statement),
      year: one(yearOf(content, description)),
      resourceType: one(resourceTypeOf(content)),
    },
    inDoubt: {
      dates: texts(dates.filter(hasNoYear)),
      languages: languages.filter((value) => languageCodesIn(value).length === 0),
      types: needsKnownType ? texts(types.filter(isUnknown)) : [],
      rights: unrecognisedRights(description, tier),
    },
  };
}
