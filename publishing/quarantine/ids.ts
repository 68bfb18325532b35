import { sha256 } from '../../model/hash.js';
import type { Rejection } from '../../model/quarantine.js';
import { rawHashOf, textHashOf } from './raw-hash.js';

/** The id of the entry that a source's record has under this identifier, if it has one. */
export const entryIdFor = (sourceId: number, key: string): string =>
  sha256(`${sourceId} ${key}`).slice(0, 12);

export const idByBytes = (sourceId: number, raw: string): string =>
  entryIdFor(sourceId, `\0${rawHashOf(raw)}`);

/** The id that format version 1 gave an entry without an identifier. */
export const formerId = (sourceId: number, raw: string): string =>
  entryIdFor(sourceId, `\0${textHashOf(raw)}`);

/** A record that keeps failing is one entry: by its identifier, or else by its bytes. */
export function quarantineId(sourceId: number, { identifier, raw }: Rejection): string {
  return identifier === undefined ? idByBytes(sourceId, raw) : entryIdFor(sourceId, identifier);
}
