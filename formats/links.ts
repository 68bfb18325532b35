import type { Link } from '../model/description.js';
import { distinct } from '../model/lists.js';
import { isWebAddress } from '../model/values/addresses.js';

/** The values that are web addresses, each once. */
export function linksAmong(values: string[]): Link[] {
  return distinct(values.filter(isWebAddress)).map((url) => ({ url }));
}
