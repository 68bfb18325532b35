import type { ArchivalUnit } from './archival-unit.js';
import { describeStudy } from './describe-study.js';
import type { Description, Medium, Text } from './description.js';
import { normaliseLanguage } from './values/language-tags.js';
import type { MuseumObject } from './museum-object.js';
import type { Study, StudySupplement } from './study.js';

/**
 * A record's metadata, by kind. `resource` is Dublin Core and `dataset` is DataCite. A study's
 * `altered` has the fields that a source's rules changed and that DDI cannot hold in full.
 */
export type Content =
  | { kind: 'study'; study: Study; supplement?: StudySupplement; altered?: Partial<Description> }
  | { kind: 'resource'; description: Description }
  | { kind: 'dataset'; description: Description; resourceTypeGeneral?: string; version?: string }
  | { kind: 'museum-object'; description: Description; object: MuseumObject }
  | { kind: 'archival-unit'; description: Description; unit: ArchivalUnit };

export type Kind = Content['kind'];

export function describe(content: Content): Description {
  if (content.kind !== 'study') return content.description;
  return Object.assign(describeStudy(content.study, content.supplement), content.altered);
}

export function mediaOf(content: Content): Medium[] {
  return content.kind === 'study' ? [] : content.description.media;
}

export function withMedia(content: Content, media: Medium[]): Content {
  if (content.kind === 'study' || mediaOf(content).length + media.length === 0) return content;
  return { ...content, description: { ...content.description, media } };
}

/** A study as a DocStore would have it, unless its supplement says something that would be lost. */
export function withoutEmptySupplement(content: Content): Content {
  if (content.kind !== 'study') return content;
  const isEmpty = Object.values({ ...content.supplement }).every((items) => items.length === 0);
  return isEmpty ? { ...content, supplement: undefined } : content;
}

/** The text in that language, else the first. */
export function inLanguage(texts: Text[], language?: string): Text | undefined {
  const wanted = normaliseLanguage(language);
  const match = wanted && texts.find((text) => normaliseLanguage(text.language) === wanted);
  return match || texts[0];
}

export function titleOf(content: Content): string | undefined {
  if (content.kind !== 'study') return content.description.titles[0]?.value;
  const { studyTitles, parallelStudyTitles } = content.study;
  return [...studyTitles, ...parallelStudyTitles].find((title) => title.value)?.value;
}

/** Inventory numbers, record IDs and reference codes. */
export function localIdentifiers(content: Content): string[] {
  if (content.kind === 'archival-unit') return content.unit.unitIds;
  if (content.kind !== 'museum-object') return [];
  return [...content.object.inventoryNumbers, ...content.object.recordIds].map(
    ({ value }) => value,
  );
}
