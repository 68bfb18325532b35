import type { MetadataTier, Requirement } from '../../model/report.js';
import type { ReportedRecord } from '../input.js';

export interface Portal {
  label: string;
  /** The requirements that a record fails. None if the portal would accept it. */
  unmet(record: ReportedRecord): Requirement[];
  /** For a portal that grades what it accepts. A record's tier is the lowest of these. */
  measure?(record: ReportedRecord): { measure: string; mend: string; tier: MetadataTier }[];
}

export interface Check<Facts> extends Requirement {
  passes(facts: Facts): boolean;
}

export const failed = <Facts>(checks: readonly Check<Facts>[], facts: Facts): Requirement[] =>
  checks.filter((check) => !check.passes(facts));
