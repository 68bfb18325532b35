/**
 * One hop of a provenance chain (OAI-PMH provenance guidelines). Dates are text, because they keep
 * the partner's granularity. A part that the partner left out is the empty string.
 */
export interface OriginDescription {
  baseUrl: string;
  identifier: string;
  datestamp: string;
  metadataNamespace: string;
  harvestDate: string;
  altered: boolean;
}

/** Nearest hop first. Empty for a bare file whose source has no base URL. */
export type Provenance = OriginDescription[];
