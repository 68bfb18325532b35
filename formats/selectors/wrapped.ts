import { mediaOf } from '../../model/content.js';
import { filesOf } from '../../model/files.js';
import { UnreadableRecord } from '../../model/quarantine.js';
import { restrictingOnly } from '../../model/rights/claims.js';
import { latestOf } from '../../model/time.js';
import { cleanContent } from '../../model/values/clean.js';
import { outermost, type XmlElement } from '../../xml/tree.js';
import type { Reading } from '../format.js';
import { readerOf } from './view.js';

function readingsOf(element: XmlElement): Reading[] {
  try {
    return [readerOf(element)?.read(element, {}) ?? []].flat();
  } catch (error) {
    // It only looks like that format, as UNIMARC looks like MARC 21.
    if (error instanceof UnreadableRecord && error.fault.cause !== 'limit') return [];
    throw error;
  }
}

/** XML of no known format may hold records of a known one. Their restrictions then count for it. */
export function withWrappedRestrictions(reading: Reading, root: XmlElement): Reading {
  const roots = readerOf(root)
    ? [root]
    : outermost(root, (element) => readerOf(element) !== undefined);
  const inner = roots.flatMap(readingsOf);
  if (inner.length === 0) return reading;
  const contents = inner.map(({ content }) => cleanContent(content));
  const claims = inner.map(({ rights }) => rights);
  const ends = claims.map(({ embargoEnd }) => embargoEnd);
  return {
    ...reading,
    internal: inner.find(({ internal }) => internal)?.internal,
    rights: {
      resource: claims.flatMap(({ resource }) => resource.map(restrictingOnly)),
      access: claims.flatMap(({ access = [] }) => access),
      other: claims.flatMap(({ other }) => other),
      required: false,
      embargoEnd: latestOf(ends),
    },
    alteration: {
      changes: [],
      readMedia: [],
      removedMedia: contents.flatMap(mediaOf),
      files: contents.flatMap(filesOf),
    },
  };
}
