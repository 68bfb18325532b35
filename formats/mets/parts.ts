// Which files the restrictions of a chapter or a page reach.
import { Repeats } from '../../model/expansion.js';
import { appendTo, distinct, distinctData, groupBy, isDefined } from '../../model/lists.js';
import type { DetailedClaim } from '../../model/rights/claims.js';
import { attribute, children, select, type XmlElement } from '../../xml/tree.js';
import { byId, fileIdsOf } from './structure.js';

/** The `div`s that point to a file, or have one below them that does. */
function divsWithFiles(divs: XmlElement[]): Set<XmlElement | undefined> {
  const found = new Set<XmlElement | undefined>();
  // A `div` stands before those inside it.
  for (const div of divs.toReversed()) {
    if (found.has(div) || fileIdsOf(div).length > 0) found.add(div).add(div.parent);
  }
  return found;
}

/** The IDs of the files of these `div`s and of all below them. Each `div` is visited once. */
function fileIdsWithin(tops: XmlElement[], repeats: Repeats): string[] {
  const reached = new Set(tops);
  // A set that grows is iterated to its new end.
  for (const div of reached) for (const inner of children(div, 'div')) reached.add(inner);
  return distinct(repeats.counted(repeats.counted([...reached]).flatMap(fileIdsOf)));
}

/** Gives, for a file's ID, the restrictions of the `parts` that it shows. `divs` are all there are. */
export function restrictionsByFile(
  mets: XmlElement,
  divs: XmlElement[],
  parts: XmlElement[],
  restrictionsOf: (part: XmlElement) => DetailedClaim[],
): (id: string) => DetailedClaim[] {
  const restricted = parts
    .map((part) => ({ part, claims: restrictionsOf(part) }))
    .filter(({ claims }) => claims.length > 0);
  if (restricted.length === 0) return () => [];

  const links = groupBy(select(mets, 'structLink/smLink'), (link) => attribute(link, 'from'));
  const divsById = byId(divs);
  const withPages = (part: XmlElement): XmlElement[] => [
    part,
    ...(links.get(attribute(part, 'ID')) ?? [])
      .map((link) => divsById.get(attribute(link, 'to')))
      .filter(isDefined),
  ];
  const withFiles = divsWithFiles(divs);
  const [visits, repeats] = [new Repeats(), new Repeats()];
  const byFile = new Map<string, DetailedClaim[]>();
  const [ofAnyPart, ofUnplacedParts]: [DetailedClaim[][], DetailedClaim[][]] = [[], []];
  // Thousands of parts may say the same and link to the same pages, so those are taken together.
  for (const alike of groupBy(restricted, ({ claims }) => JSON.stringify(claims)).values()) {
    const claims = alike[0]?.claims ?? [];
    const covered = alike.map(({ part }) => withPages(part));
    const isPlaced = covered.map((tops) => tops.some((div) => withFiles.has(div)));
    if (isPlaced.includes(true)) ofAnyPart.push(claims);
    if (isPlaced.includes(false)) ofUnplacedParts.push(claims);
    for (const id of fileIdsWithin(covered.flat(), visits)) {
      for (const claim of repeats.counted(claims)) appendTo(byFile, id, claim);
    }
  }
  const everywhere = distinctData(ofUnplacedParts.flat());
  const offPages = [...distinctData(ofAnyPart.flat()), ...everywhere];
  const onPages = new Set(
    parts.filter((div) => children(div, 'div').length === 0).flatMap(fileIdsOf),
  );
  // A file that is no page, such as a book's PDF, holds every chapter.
  return (id) =>
    onPages.has(id) ? repeats.joined(distinctData(byFile.get(id) ?? []), everywhere) : offPages;
}
