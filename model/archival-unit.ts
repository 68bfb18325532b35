import type { Text } from './description.js';

export interface Container {
  /** Such as `box` or `folder`. */
  type?: string;
  value: string;
}

/** What EAD says of a finding aid or one of its components, beyond the common description. */
export interface ArchivalUnit {
  /** Such as `fonds`, `series`, `file` or `item`. */
  level?: string;
  unitIds: string[];
  containers: Container[];
  /** `bioghist` */
  history: Text[];
  arrangement: Text[];
  /** `accessrestrict` */
  accessRestrictions: Text[];
  /** `physloc` */
  locations: Text[];
}
