import type { Agent, DateText, Identifier, Place, Term, Text } from './description.js';

/** Something that happened to an object: its making, finding, use or acquisition. */
export interface ObjectEvent {
  types: Term[];
  names: Text[];
  actors: Agent[];
  dates: DateText[];
  places: Place[];
  /** Materials and techniques. */
  materials: Term[];
  cultures: Term[];
  periods: Term[];
}

export interface Measurement {
  /** The statement as displayed, such as `24 × 30 cm`. */
  display?: string;
  type?: string;
  value?: string;
  unit?: string;
  /** The part that was measured. */
  extent?: string;
}

/** What LIDO says beyond the common description. Object types are the description's `types`. */
export interface MuseumObject {
  recordIds: Identifier[];
  inventoryNumbers: Identifier[];
  classifications: Term[];
  events: ObjectEvent[];
  materials: Term[];
  measurements: Measurement[];
  inscriptions: Text[];
  /** The holding institution. */
  repositories: Agent[];
  /** Rights in the record (`recordRights`), as written. They never open a medium. */
  metadataRights: string[];
  /** Rights in the object (`rightsWorkSet`), as written. They never open a medium. */
  objectRights: string[];
}
