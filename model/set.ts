export interface SetDefinition {
  spec: string;
  name: string;
  description?: string;
}

/** One of a partner's own sets. */
export interface PartnerSet {
  /** The source's name. */
  source: string;
  spec: string;
}

/** The values that the built-in sets are listed from. Deleted records count. */
export interface SetValues {
  languages: string[];
  /** Those that some record came from directly. */
  baseUrls: string[];
  /** Source names; empty for a DocStore, which has no `source:*` sets without a sources file. */
  sources: string[];
  /** Of the sources that keep them, parents included. */
  partnerSets?: PartnerSet[];
}
