import type { Description, Term } from '../../model/description.js';
import { distinct, distinctValues, isDefined } from '../../model/lists.js';
import { attribute, children, select, text, type XmlElement } from '../../xml/tree.js';
import { COVERAGE } from '../dc/terms.js';
import { datesIn } from './dates.js';
import { nameOf } from './names.js';
import { wholeTitle } from './titles.js';
import { addressIn, asTerm, asText, keyword, withoutStop } from './values.js';

const NARROWEST_FIRST = `extraterrestrialArea area citySection city island county territory province
  state region country`.split(/\s+/);

/** Other schemes are mostly a partner's own codes for its collections. */
const CLASSIFICATIONS = /^(?:ddc|lcc|udc|nlm|sudocs|rvk|bk|bkl|msc|jel|jelc|sdnb|ykl|iconclass)$/;

/** Such as `Springfield, Hampden, Massachusetts, United States`. A continent counts only alone. */
function placeName(hierarchy: XmlElement): string | undefined {
  const levels = NARROWEST_FIRST.flatMap((level) => children(hierarchy, level).reverse());
  return levels.map(text).filter(isDefined).join(', ') || text(hierarchy);
}

function termText(part: XmlElement): string | undefined {
  switch (part.local) {
    case 'name':
      return nameOf(part);
    case 'titleInfo':
      return wholeTitle(part);
    case 'hierarchicalGeographic':
      return placeName(part);
    case 'topic':
    case 'occupation':
    case 'genre':
    case 'geographic':
    case 'temporal':
      return text(part);
    default:
      return undefined;
  }
}

/**
 * An authority's heading with its subdivisions. With no authority, or with an address on a part,
 * partners use one `subject` to hold a list of separate terms.
 */
function isHeading(subject: XmlElement, parts: XmlElement[]): boolean {
  if (parts.length < 2) return false;
  if (addressIn(subject, 'valueURI')) return true;
  const hasAuthority = !/^(?:|local|keywords?|none)$/.test(keyword(subject, 'authority'));
  return hasAuthority && !parts.some((part) => attribute(part, 'valueURI'));
}

/** A part stands under the authority of its `subject`, and under its address if it is alone there. */
function termOf(part: XmlElement, subject: XmlElement, isAlone: boolean): Term[] {
  const value = termText(part) ?? '';
  const [outer] = asTerm(subject, value);
  return asTerm(part, value).map((term) => ({
    ...term,
    ...((term.language ?? outer?.language) && { language: term.language ?? outer?.language }),
    uri: term.uri ?? (isAlone ? outer?.uri : undefined),
    scheme: term.scheme ?? outer?.scheme,
    schemeUri: term.schemeUri ?? outer?.schemeUri,
  }));
}

const isPlace = ({ local }: XmlElement): boolean => /geographic$/i.test(local);

/** `dates` are the periods covered, and `types` the genres that stand outside a heading. */
export function subjectsOf(
  mods: XmlElement,
): Pick<Description, 'subjects' | 'places' | 'dates' | 'types'> {
  const all = children(mods, 'subject').map((subject) => {
    const parts = children(subject).filter((part) => termText(part));
    const terms = (test: (part: XmlElement) => boolean): Term[] =>
      parts.filter(test).flatMap((part) => termOf(part, subject, parts.length === 1));
    const places = parts
      .filter(isPlace)
      .flatMap((part) => asText(part, withoutStop(termText(part) ?? '')));
    const dates = datesIn(children(subject, 'temporal'), () => COVERAGE);
    if (children(subject).length === 0)
      return { subjects: asTerm(subject), places, dates, types: [] };
    if (isHeading(subject, parts)) {
      const heading = distinct(parts.map(termText)).join('--');
      return { subjects: asTerm(subject, heading), places, dates, types: [] };
    }
    const subjects = terms((part) => !isPlace(part) && !/^(?:temporal|genre)$/.test(part.local));
    return { subjects, places, dates, types: terms(({ local }) => local === 'genre') };
  });
  const classes = select(mods, 'classification')
    .filter((each) => CLASSIFICATIONS.test(keyword(each, 'authority')))
    .flatMap((each) => asTerm(each));
  return {
    subjects: distinctValues([...all.flatMap(({ subjects }) => subjects), ...classes]),
    places: distinctValues(all.flatMap(({ places }) => places)),
    dates: distinctValues(all.flatMap(({ dates }) => dates)),
    types: all.flatMap(({ types }) => types),
  };
}
