import { studyRights } from '../../model/describe-study.js';
import { distinct, isDefined } from '../../model/lists.js';
import { recogniseStatement } from '../../model/rights-statements.js';
import type { RightsClaims } from '../../model/rights.js';
import type { Study } from '../../model/study.js';
import { attribute, children, type XmlElement } from '../../xml/tree.js';

/** Dataverse and others put HTML into the text, escaped. */
const ESCAPED_LINK = /\shref\s*=\s*["']?([^\s"'<>]+)/gi;

/** An address in running prose is left alone: the sentence may say that it does not apply. */
function links(element: XmlElement): string[] {
  const own = element.children.filter((node) => typeof node === 'string').join('');
  return [
    attribute(element, 'URI'),
    attribute(element, 'href'),
    own.trim(),
    ...Array.from(own.matchAll(ESCAPED_LINK), (match) => match[1]),
    ...children(element).flatMap(links),
  ].filter(isDefined);
}

/** The study's own notes, and the licences that the terms for its data link to. */
export function rightsOf(study: Study, terms: XmlElement[]): RightsClaims {
  const claims = studyRights(study);
  const licences = terms.flatMap(links).filter((link) => recogniseStatement(link));
  return { ...claims, resource: distinct([...claims.resource, ...licences]) };
}
