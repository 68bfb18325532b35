import type { Curation } from '../../curation/operations.js';
import type { Context } from '../../loaders/context.js';

export interface AdminContext extends Context {
  curation: Curation;
  /** The name that the request's token stands for. */
  author: string;
}
