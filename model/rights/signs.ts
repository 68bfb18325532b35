import { isDefined } from '../lists.js';
import { memoize } from '../memoize.js';
import { recogniseStatement, type RightsStatement } from './statements.js';
import type { Seconds } from '../time.js';
import { accessTermsIn, type AccessTerm } from './access-terms.js';
import { periodOf } from './validity.js';
import { conditionsIn, foldWording, reservesRights, saysClosed, saysOpen } from './wordings.js';

/** All that one text says about rights, before any policy. */
interface Signs {
  /** The statements that stand alone in it. */
  stated: RightsStatement[];
  /** The statements whose addresses stand inside its sentences. */
  cited: RightsStatement[];
  terms: readonly AccessTerm[];
  embargoEnd?: Seconds;
  reservesRights?: boolean;
  saysClosed?: boolean;
  saysOpen?: boolean;
  /** Those of the licences that it names, such as `nc`. */
  conditions: string[];
}

const ADDRESS =
  /(?:https?:\/\/|\b(?:(?:creativecommons|rightsstatements|spdx)\.org|europeana\.eu|deutsche-digitale-bibliothek\.de)\/)[^\s<>"'()[\]|;,&]+/gi;
const PUNCTUATION = /^[\s([<"'“‘«]{1,8}|[\s.,;:!)\]>"'”’»]{1,8}$/g;
const EMBARGO_END = /eu-repo\/date\/embargoEnd\/(\d[\d-]*)/i;
/** Only as the whole text, since more words may close it for longer. */
const EMBARGOED_UNTIL = /^(?:under )?embargo(?:ed)? (?:until|till):? ([\d.-]+\d)\.?$/i;

const withoutPunctuation = (text: string): RightsStatement | undefined =>
  recogniseStatement(text.replace(PUNCTUATION, ''));

const HTML_BLOCK = /<\/?(?:p|div|li)(?:\s[^<>]*)?>/i;
const HTML_LINK = /<a\s([^<>]*)>(?:[^<]|<(?!\/?a[\s>]))*<\/a>/gi;
const HTML_TAG = /<\/?[a-z][^<>]*>/gi;
const HREF = /(?:^|\s)href\s*=\s*["']?([^\s"']+)/i;
const LONGEST_LINKED_PARAGRAPH = 2000;

/** Dataverse and others put escaped HTML into a text. A paragraph of it may be one link or address. */
function statedInHtml(paragraph: string): RightsStatement | undefined {
  if (paragraph.length > LONGEST_LINKED_PARAGRAPH) return undefined;
  const rest = paragraph.replace(HTML_LINK, '').replace(HTML_TAG, '');
  const targets = Array.from(paragraph.matchAll(HTML_LINK), ([, tag = '']) => HREF.exec(tag)?.[1]);
  if (targets.length === 0) return withoutPunctuation(rest);
  const isOneLink = new Set(targets).size === 1 && !/[\p{L}\p{N}]/u.test(rest);
  return isOneLink ? recogniseStatement(targets[0] ?? '') : undefined;
}

/** The statements whose addresses stand anywhere in a text. */
export function citedIn(text: string): { address: string; statement: RightsStatement }[] {
  return (text.match(ADDRESS) ?? []).flatMap((found) => {
    const address = found.replace(PUNCTUATION, '');
    const statement = recogniseStatement(address);
    return statement ? [{ address, statement }] : [];
  });
}

/** In prose, "until 2030" includes that year. */
function embargoEndIn(text: string): Seconds | undefined {
  const stated = periodOf(EMBARGO_END.exec(text)?.[1] ?? '');
  return stated?.[0] ?? periodOf(EMBARGOED_UNTIL.exec(text)?.[1] ?? '')?.[1];
}

function read(text: string): Signs {
  const whole = withoutPunctuation(text);
  if (whole) return { stated: [whole], cited: [], terms: [], conditions: [] };
  const folded = foldWording(text);
  const paragraphs = text.includes('</') ? text.split(HTML_BLOCK) : [];
  return {
    stated: paragraphs.map(statedInHtml).filter(isDefined),
    cited: citedIn(text).map(({ statement }) => statement),
    terms: accessTermsIn(text),
    embargoEnd: embargoEndIn(text),
    reservesRights: reservesRights(folded),
    saysClosed: saysClosed(folded),
    saysOpen: saysOpen(folded),
    conditions: conditionsIn(folded),
  };
}

/** Memoized, since a partner's records mostly repeat a few paragraphs. */
export const signsIn: (text: string) => Readonly<Signs> = memoize(read, {
  most: 1000,
  longest: 5000,
});
