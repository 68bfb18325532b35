import { RENDERER_VERSION } from '../../formats/render.js';
import { currentTime, type Seconds } from '../../model/time.js';
import type { Tables } from '../../store/backend.js';

/** A writer takes a moment to start, so it starts this long before an embargo ends. */
const HEAD_START: Seconds = 2;

export async function isAnythingDue(tables: Tables): Promise<boolean> {
  return (await tables.dueIds(currentTime() + HEAD_START, RENDERER_VERSION, 1)).length > 0;
}
