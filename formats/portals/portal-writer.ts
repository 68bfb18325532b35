import type { MetadataFormat } from '../../model/record.js';
import type { PortalRecord } from './portal-record.js';

/** One of a portal's rules. */
export interface Check {
  /** Names the rule in reports. Never change it. */
  rule: string;
  /** What is wrong with a record that fails. */
  message: string;
  /** The source's rule or key that would mend it. */
  mend: string;
  passes(record: PortalRecord): boolean;
}

/** What the server knows of a record, beside what is stored. */
export interface Serving {
  /** The record's identifier, as OAI-PMH serves it. */
  identifier: string;
  /** The aggregator's name. */
  provider: string;
}

/** A format that is written on request from the public body. Only whether a record qualifies is stored. */
export interface PortalWriter extends MetadataFormat {
  /** Raise it with any change to the checks. Stored records are then checked again. */
  version: number;
  /** A record is offered when it passes all. They run at each import, so the cheapest come first. */
  checks: Check[];
  /** For a record that is offered. One root element that declares its namespaces and its schema. */
  write(record: PortalRecord, serving: Serving): string;
}

export const offers = ({ checks }: PortalWriter, record: PortalRecord): boolean =>
  checks.every((check) => check.passes(record));
