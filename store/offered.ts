import { WRITERS } from '../formats/registry.js';
import type { MetadataFormat } from '../model/record.js';

/** A page ends early once the finding aids put together for it reach this size. */
export const ASSEMBLED_BYTES = 16 * 1024 * 1024;

/** A format that is written from originals is offered once some record has used it. */
export function formatsOffered(used: readonly string[]): MetadataFormat[] {
  return WRITERS.filter((writer) => !writer.fromOriginal || used.includes(writer.prefix)).map(
    ({ prefix, namespace, schema }) => ({ prefix, namespace, schema }),
  );
}
