import type { Abstract, Description } from '../description.js';

const DATACITE_TYPE =
  /^(?:Abstract|Methods|SeriesInformation|TableOfContents|TechnicalInfo|Other)$/;

const isType = ({ value }: Abstract): boolean => DATACITE_TYPE.test(value);

/**
 * DataCite's own `oai_dc` gives the type of each description as a description before it. That word
 * is no abstract, so it becomes the type and the heading of the next one.
 */
export function withDescriptionTypes(description: Description): Description {
  const all = description.abstracts;
  const headsNext = (at: number): boolean => {
    const [word, next] = [all[at], all[at + 1]];
    return word !== undefined && next !== undefined && isType(word) && !isType(next);
  };
  if (!all.some((_, at) => headsNext(at))) return description;
  const abstracts = all.flatMap((each, at): Abstract[] => {
    if (headsNext(at)) return [];
    const heading = headsNext(at - 1) ? all[at - 1] : undefined;
    if (!heading) return [each];
    return [{ ...each, heading, type: heading.value === 'Abstract' ? undefined : heading.value }];
  });
  return { ...description, abstracts };
}
