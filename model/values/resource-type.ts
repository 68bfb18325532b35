import type { Content } from '../content.js';

/** A value of DataCite's `resourceTypeGeneral`. */
export function resourceTypeOf(content: Content): string | undefined {
  if (content.kind === 'study') return 'Dataset';
  return content.kind === 'dataset' ? content.resourceTypeGeneral : undefined;
}
