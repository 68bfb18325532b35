import type { Seconds } from '../../../model/time.js';
import type { ListProgress } from '../../run/resume.js';
import type { PagePlace } from './paging.js';

/** An API's list, as far as it has been committed. Stores hold these keys, so they must stay. */
export interface ListPosition extends ListProgress {
  /** By the partner's clock, when the first page was sent. */
  startedAt?: Seconds;
  place: PagePlace;
  /** Why its end may not have been the true one. */
  doubt?: string;
}
