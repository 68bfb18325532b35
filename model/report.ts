import { FIELDS } from './fields.js';
import type { Cause } from './quarantine.js';

// What `sheaf report` finds. It is plain data, and `--json` prints it as it is.

export const PORTALS = ['europeana', 'dpla', 'openaire', 'cessda', 'google'] as const;

export type PortalName = (typeof PORTALS)[number];

/** The fields that rules can name, and the two that Sheaf works out from them. */
export const REPORTED_FIELDS = [...FIELDS, 'year', 'resourceType'] as const;

export type ReportedField = (typeof REPORTED_FIELDS)[number];

export interface ValueCount {
  value: string;
  /** Of records. */
  count: number;
  /** The true count may be higher: the field has more distinct values than are kept in memory. */
  atLeast?: true;
  /** The partner's identifiers of the first few records. */
  examples: string[];
}

export interface FieldReport {
  /** Records that have the field. */
  count: number;
  top: ValueCount[];
  /** Records with a value that Sheaf could not read, and the commonest of those values. */
  inDoubt: { count: number; top: ValueCount[] };
}

export interface Suggestion {
  /** A sentence. */
  problem: string;
  count: number;
  /** What to do, ending in a colon if `yaml` follows. */
  advice: string;
  /** For the source's entry in `sheaf.yaml`. Words in capitals are for the operator to fill in. */
  yaml?: string;
}

interface ReportHeading {
  source: string;
  draft: boolean;
  madeAt: string;
  /** Those that are public, or would be. None that a ruling hides is counted or quoted. */
  records: number;
  /** Open quarantine entries, in all and by cause. They are not among `records`. */
  quarantined: number;
  causes: Partial<Record<Cause, number>>;
}

export interface SourceReport extends ReportHeading {
  fields: Record<ReportedField, FieldReport>;
  /** What is most worth mending comes first. */
  suggestions: Suggestion[];
}

/** One of a portal's requirements, as it is told when a record fails it. */
export interface Requirement {
  /** A short name that never changes. */
  rule: string;
  message: string;
  /** The rule or key that would mend it. */
  mend: string;
}

export interface Reason extends Requirement {
  count: number;
  examples: string[];
}

export interface PortalReport extends ReportHeading {
  portal: PortalName;
  portalLabel: string;
  accepted: number;
  /** The commonest first. A record may be counted under several. */
  reasons: Reason[];
  /** For Europeana: the accepted records by metadata tier, and by each of its three measures. */
  tiers?: TierCounts;
  tierMeasures?: { measure: string; mend: string; tiers: TierCounts }[];
}

export const METADATA_TIERS = ['0', 'A', 'B', 'C'] as const;

export type MetadataTier = (typeof METADATA_TIERS)[number];

export type TierCounts = Record<MetadataTier, number>;

export type Report = SourceReport | PortalReport;
