import type { Reader } from '../../formats/format.js';
import { PORTAL_WRITERS } from '../../formats/portals/index.js';
import { readerNamed, READERS, WRITERS } from '../../formats/registry.js';
import { sha256 } from '../../model/hash.js';
import type { NumberRange, RecordHead } from '../../store/backend.js';

// Each record stores one number for the code that made its output, so that an index finds the
// records that an upgrade has outdated. Every reader has a range of numbers of its own. A record's
// place in that range is the sum of the versions that bear on it, which can only grow.

/** Raise it with a change that bears on every format: the publishing rule, clean values, search. */
const PUBLISHING_VERSION = 2;

const RANGE_SIZE = 2 ** 16;

/** The range from zero is for records that have no output, and for all of store format 1. */
const rangeStart = ({ name }: Reader): number =>
  (parseInt(sha256(name).slice(0, 7), 16) + 1) * RANGE_SIZE;

const STARTS = new Map(READERS.map((reader) => [reader, rangeStart(reader)]));

/** The number for a record that is published today from an original of this reader, or from none. */
export function outputVersion(readerName?: string): number {
  const reader = readerName === undefined ? undefined : readerNamed(readerName);
  if (!reader) return PUBLISHING_VERSION;
  let version = (STARTS.get(reader) ?? 0) + PUBLISHING_VERSION + reader.version;
  for (const writer of WRITERS) {
    if (writer.kinds?.includes(reader.kind) !== false) version += writer.version;
  }
  for (const writer of PORTAL_WRITERS) version += writer.version;
  return version;
}

/** The numbers of all that earlier releases published. */
export const OUTDATED_VERSIONS: NumberRange[] = [
  [0, PUBLISHING_VERSION],
  ...Array.from(STARTS, ([{ name }, start]): NumberRange => [start, outputVersion(name)]),
];

/** Whether it is still as the first release published it. */
export const isOfStoreFormat1 = ({ renderer }: RecordHead): boolean => renderer < 2;

/** Whether an earlier release published this record. */
export function isOutdated(head: RecordHead | undefined): boolean {
  if (!head) return false;
  const { renderer } = head;
  return OUTDATED_VERSIONS.some(([from, below]) => from <= renderer && renderer < below);
}
