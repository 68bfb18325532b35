import type { SetSelection } from '../model/filter.js';
import type { Header } from '../model/record.js';
import type { SetDefinition, SetValues } from '../model/set.js';

/** A top-level set with its children. `child` is the part of a spec after the first colon. */
export interface SetFamily {
  spec: string;
  list(values: SetValues): SetDefinition[];
  /** Appends the specs of this family that a header shows. */
  collect(header: Header, specs: string[]): void;
  define(child?: string): SetDefinition | undefined;
  select(
    child: string | undefined,
    values: () => Promise<SetValues>,
  ): SetSelection | Promise<SetSelection>;
}

export const NO_RECORDS: SetSelection = { by: 'identifiers', ids: [] };
