// The words that cataloguers put in dates, as sources of regular expressions. They are written in
// lower case and without accents, as `fold` leaves a text.

const anyOf = (...lines: string[]): string => `(?:${lines.join('|')})`;

/** One of these, with no letter on either side. */
const word = (...lines: string[]): string => String.raw`(?<!\p{L})${anyOf(...lines)}(?!\p{L})`;

/** An abbreviation with or without its stops and spaces: `v chr` also stands for `v.Chr.`. */
const abbreviation = (list: string): string => `${word(list.replaceAll(' ', '[. -]{0,3}'))}\\.?`;

export const BCE = abbreviation(
  'b c e|b c|v chr|v u z|v c|av j c|avant j c|a c|a de c|a e c|f kr|f v t|ekr|eaa|p n e|pr n l|i hr|до н э|π χ',
);

export const CE = abbreviation('a d|c e|n chr|u z|apr? j c|d c|d de c|jkr|н э|μ χ');

/** Islamic, Persian, Hebrew, Buddhist, Indian and Ethiopian years, and years before the present. */
export const OTHER_CALENDAR = abbreviation(
  'a h|h|h s|s h|h q|hijr[ai]h?|hegir[ae]|hicri|rumi|ه ش|ه ق|هـ?|a m|b e|พ ศ|v s|b s|samvat|saka|e c|b p',
);

export const CENTURY = word(
  'centur(?:y|ies)|cent|c|jahrhunderts?|jh|jhd?t?|siecles?|s|eeuw|secol(?:o|ul|ului)?|sec|siglos?|seculos?|wieku?|w|век[а]?|в',
);

/** Words for the second half of a century, or for a part of that. */
export const LATE = word(
  'late|end|second half|2nd half|ende|spates|(?:2\\.|zweite) halfte|fin|fine|finales|(?:2e|seconde) moitie|eind|segunda mitad|seconda meta|sfarsitul|a doua jumatate',
);

/** What follows the number in `19th`, `19e` and `19.`. */
export const ORDINAL = anyOf('st|nd|rd|th|eme|ste|de|e|o|°|\\.');

/** What follows the number in `1920s` and `1920er`. */
export const DECADE = anyOf("'?s|er|-?tal(?:et|let)?|-?luku|-?luvu\\p{L}+|-?erne|-?е");

/** What stands before it in `années 1920`. */
export const DECADE_BEFORE = word('annees|anni|anos|jaren|decada de|lata');

export const RANGE = anyOf('[-/]|\\.\\.', word('to|bis|tot|till?|a|al|au|through'));

/** The date after one of these is not when the work was made, or is only a limit of that. */
export const NOT_THE_DATE = word(
  'before|after|until|pre|post|ante|prior|earlier|later|vor|nach|avant|apres|voor|na|prima|dopo|antes|despues|ennen|fore|efter|przed',
  '(?:embargo|updat|modif|revis|digiti[sz]|digitalis|scann|access|retriev|reprint|withheld|aktualis|geandert)\\p{L}*|rev|repr',
  // DataCite's own `oai_dc` puts a date's type before it.
  '(?:collected|available|valid|coverage|withdrawn)(?=:)',
);

/** What a cataloguer writes where the date is not known. */
export const UNDATED = abbreviation(
  'n d|s d|s a|s f|o j|o d|z j|u a|undated|no date|(?:date )?unknown|undatiert|unbekannt|sans date|sin fecha|senza data',
);

/** Words that leave no doubt that a number beside them is a year. Months go by their start. */
export const DATE_WORD = word(
  'c|ca|cca|circa|approx|approximately|about|around|probably|um|etwa|vers|env|hacia|omstreeks|rond|omkring|noin|n|ok|ок',
  'between|from|and|or|in|of|the|zwischen|von|und|oder|entre|et|ou|tussen|en|de|del|y|e|anno|year|not|ad|ce',
  'early|mid|late|spring|summer|autumn|fall|winter|bulk|inclusive|undated|dated|created|made|written|printed|published|copyright|cop',
  '(?:jan|gen|ene|fe[bv]|ma[aryig]|mei|a[pvb]r|ju[nil]|giu|lug|a[uog][gou]|se[pt]|o[ckt]t|nov|d[ei][cz])\\p{L}{0,6}',
);
