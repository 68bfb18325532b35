import type { Cause } from '../model/quarantine.js';
import type { PortalReport } from '../model/report.js';
import type { Source } from '../model/source.js';
import { currentTime, formatTime } from '../model/time.js';
import type { Output, RecordHead, Tables } from '../store/backend.js';

/** A record as it is published, or would be. A report quotes nothing else, and so leaks nothing. */
export interface ReportedRecord {
  head: RecordHead;
  output: Output;
  withheld: string[];
  /** These may quote a withheld address. */
  rightsWarnings: string[];
  /** The public is given another source's version of it. */
  isDuplicate: boolean;
}

/** What a report is made from. */
export interface ReportInput {
  tables: Tables;
  source: Source;
  records: AsyncIterable<ReportedRecord[]>;
}

/** How the partner knows a record. */
export const exampleOf = ({ head }: ReportedRecord): string => head.sourceIdentifier ?? head.id;

type Heading = Pick<PortalReport, 'source' | 'draft' | 'madeAt' | 'quarantined' | 'causes'>;

/** Of the source it has only the name. Its address, headers and contact are not for a partner's eyes. */
export async function headingOf({ tables, source }: ReportInput): Promise<Heading> {
  const groups = await tables.quarantineGroups({ sourceId: source.id, status: 'open' });
  const causes: Partial<Record<Cause, number>> = {};
  for (const { cause, count } of groups) causes[cause] = count;
  return {
    source: source.name,
    draft: source.isDraft ?? false,
    madeAt: formatTime(currentTime()),
    quarantined: groups.reduce((sum, { count }) => sum + count, 0),
    causes,
  };
}
