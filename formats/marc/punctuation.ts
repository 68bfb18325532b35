// Cataloguers end each subfield with the ISBD mark that introduces the next one.
import type { Subfield } from './record.js';

const SEPARATORS = ' /:;,=+،؛，：；／';

/** Also one that is romanised with a ligature, and the last letter of `U.S.` or `339 p.` */
const INITIAL =
  /(?:(?:^|[\s.,([-])(?:\p{Lu}\p{M}*|\p{L}\uFE20\p{L}\uFE21)|(?:[\d.,\]] |\.)\p{Ll})\.$/u;
const ABBREVIATION = new RegExp(
  String.raw`(?:^|[\s.([])(?:${[
    'Jr|Sr|Dr|Mrs?|Ms|St|Prof|Esq|Th|Ch|Ph|Inc|inc|Ltd|ltd|[Cc]o|Corp|Bros|Cie|Dept|Univ|Pub|Publ',
    'etc|al|tr|eds?|rev|enl|comp|vols?|pp|ca|ill|illus|col|ports?|facsims?|fig|min|sec|cent',
    '\\d+(?:/\\d+)? (?:in|ft)|Aufl|Ausg|Hrsg|Bd|Verl|Ill|izd|Calif|Conn|Fla|Md|Mich|Minn|Pa|Va|Wis',
  ].join('|')})\.$`,
);

function withoutSeparators(value: string): string {
  let end = value.length;
  // "C++" keeps its signs.
  while (end > 0 && SEPARATORS.includes(value.charAt(end - 1))) {
    if (value[end - 1] === '+' && value[end - 2] !== ' ') break;
    end--;
  }
  return value.slice(0, end);
}

/** A bracket may open in one subfield and close in another. */
function withoutLoneBrackets(value: string): string {
  return value.includes('[') === value.includes(']') ? value : value.replace(/[[\]]/g, '');
}

/** Without closing punctuation, but with the full stop of an initial, an abbreviation or "...". */
export function trimmed(value: string): string {
  const text = withoutSeparators(withoutLoneBrackets(value).replace(/\. ?--?$/, '.'));
  const end = text.slice(-16);
  const keepsStop = end.endsWith('...') || INITIAL.test(end) || ABBREVIATION.test(end);
  return (keepsStop ? text : withoutSeparators(text.replace(/\.$/, ''))).trim();
}

/**
 * Subfields as one phrase. `marks` gives the punctuation before each code, for records that are
 * catalogued without any.
 */
export function phrase(subfields: Subfield[], marks: Partial<Record<string, string>> = {}): string {
  const parts = subfields.map(({ code, value }, index) => {
    const before = subfields[index - 1]?.value;
    if (before === undefined) return value;
    const isMarked = /[.,:;=/+(،؛-]$/.test(before) || /^[(:;=]/.test(value);
    return `${isMarked ? '' : (marks[code] ?? '')} ${value}`;
  });
  return trimmed(parts.join(''));
}
