import { describe, type Content } from '../../model/content.js';
import type { Description } from '../../model/description.js';
import type { Body, PublicRecord } from '../../model/record.js';
import { resourceStatementOf } from '../../model/rights/tier.js';
import { landingPageOf } from '../../model/values/landing-page.js';
import { resourceTypeOf } from '../../model/values/resource-type.js';
import type { ResourceType } from '../../model/values/type-vocabulary.js';
import { yearsOf } from '../../model/values/date-years.js';

export type PublishedRecord = Pick<PublicRecord, 'sourceIdentifier' | 'parentId'> & { body: Body };

/** A study from a DocStore has its date of distribution only beside that of its production. */
function descriptionOf(content: Content): Description {
  const about = describe(content);
  if (content.kind !== 'study' || about.dates.some(({ type }) => type === 'Issued')) return about;
  const issued = content.study.publicationYears.flatMap(({ distributionDate: value }) =>
    value === undefined ? [] : [{ value, type: 'Issued', ...yearsOf(value) }],
  );
  return { ...about, dates: [...about.dates, ...issued] };
}

/**
 * A record as the portals' checks and writers see it. It has only the public body, in which no
 * withheld address is left. Each clean value is worked out once, and only if it is asked for.
 */
export class PortalRecord {
  readonly body: Body;
  readonly content: Content;
  readonly about: Description;
  private page: [string | undefined] | undefined;
  private type: [ResourceType | undefined] | undefined;

  constructor(readonly stored: PublishedRecord) {
    this.body = stored.body;
    this.content = stored.body.content;
    this.about = descriptionOf(this.content);
  }

  get landingPage(): string | undefined {
    return (this.page ??= [landingPageOf(this.stored, this.about)])[0];
  }

  get resourceType(): ResourceType | undefined {
    return (this.type ??= [resourceTypeOf(this.content)])[0];
  }

  get statement(): string | undefined {
    return resourceStatementOf(this.body.tier);
  }
}

/** More than white space and the control characters that XML cannot hold. */
export const isWritten = (value: string | undefined): value is string =>
  value !== undefined && /[^\s\p{Cc}\p{Cs}\uFFFE\uFFFF]/u.test(value);

export const hasText = (items: readonly { value: string }[]): boolean =>
  items.some(({ value }) => isWritten(value));
