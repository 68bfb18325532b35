import type { Seconds } from '../../model/time.js';
import type { ListProgress } from '../run/resume.js';

/** An OAI-PMH list, as far as it has been committed. Stores hold these keys, so they must stay. */
export interface ListPosition extends ListProgress {
  until?: string;
  /** For the next page; absent before the first. */
  token?: string;
  /** The first page's. */
  responseDate?: Seconds;
  /** The most records that the partner has advertised. */
  expected?: number;
  /** The name of the reader of its first record. */
  format?: string;
  /** What to tell the operator, once a record has come in a format that was not asked for. */
  formatChange?: string;
}
