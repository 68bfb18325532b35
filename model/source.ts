import { SET_SPEC_PART } from './record.js';
import type { RightsPolicy } from './rights.js';

/** How a source's records are read and published. */
export interface Policy extends RightsPolicy {
  /** The language of text that names none. */
  defaultLanguage?: string;
  /** Recognise a study's DOI by its value, whatever agency it is given under. */
  recogniseDois?: boolean;
}

/** What a source remembers between runs, from the command line or from `sheaf.yaml`. */
export interface SourceSettings extends Policy {
  /** The partner's OAI-PMH base URL. With `paths`, it only gives bare files a provenance. */
  url?: string;
  prefix?: string;
  set?: string;
  /** Absolute paths of the files and folders that together are the whole collection. */
  paths?: string[];
  /** Seconds between scheduled runs. */
  every?: number;
  /** Seconds between scheduled runs that reconcile against the full list. */
  fullEvery?: number;
}

/** What the public may know of a source. */
export interface PublicSource {
  name: string;
  baseUrl?: string;
}

/** A setSpec part for any name: legal, stable, and distinct for distinct names. */
export function specPartFor(name: string): string {
  if (SET_SPEC_PART.test(name) && !name.includes('~')) return name;
  const escapeBytes = (character: string): string =>
    Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '~$&');
  return name.replace(/[^A-Za-z0-9\-_.!*'()]/gu, escapeBytes);
}

/** The name of a DocStore's endpoint that no sources file names. Distinct for distinct URLs. */
export function nameForBaseUrl(baseUrl: string): string {
  return baseUrl.replace(/^https:\/\//, '');
}
