import type { SetSelection } from '../model/filter.js';
import type { Header } from '../model/record.js';
import type { SetDefinition, SetValues } from '../model/set.js';

/** The built-in sets and those of the set files, as they are at this moment. */
export interface Sets {
  /** For ListSets: parents too. */
  list(values: SetValues): SetDefinition[];
  /** Leaf specs only, in the order of a header. */
  specsOf(header: Header): string[];
  /** The definition of a spec that `specsOf` gave. */
  define(spec: string): SetDefinition;
  /** An unknown set selects nothing. */
  select(spec: string, values: () => Promise<SetValues>): Promise<SetSelection>;
  /** The `source` that the sources file gives this base URL. */
  sourceNameOf(baseUrl: string): string | undefined;
}
