import { createRequire } from 'node:module';
import type * as Snowball from 'snowball-stemmers';

type Stem = (word: string) => string;

/** One of Snowball's algorithms, and what it takes to use it on words that have lost their accents. */
export interface Stemmer {
  /** The records' languages that it is for. Undefined when it is for all. */
  codes?: string[];
  script: RegExp;
  stem: Stem;
  /** In a record of unknown language, a shorter stem would join too many unrelated words. */
  shortestGuess: number;
  /** Another spelling to stem too, such as with the accents by which the algorithm knows an ending. */
  respell?: (word: string) => string;
  /** How a form may start, besides with the stem. */
  starts?: (stem: string) => string[];
}

// Both packages are builds of Snowball. Orama's is four times as fast and has more languages, but
// lacks four that the other has. Each is loaded on first use, as most processes never search.
const load = createRequire(import.meta.url);

function lazily(open: () => Stem): Stem {
  let stem: Stem | undefined;
  return (word) => (stem ??= open())(word);
}

const orama = (name: string): Stem =>
  lazily(() => (load(`@orama/stemmers/${name}`) as { stemmer: Stem }).stemmer);

const snowball = (name: string): Stem =>
  lazily(() => {
    const stemmer = (load('snowball-stemmers') as typeof Snowball).newStemmer(name);
    return (word) => stemmer.stem(word);
  });

const LATIN = /^[a-z]+$/;

function latin(codes: string[], stem: Stem, more?: Partial<Stemmer>): Stemmer {
  return { codes, script: LATIN, stem, shortestGuess: 4, ...more };
}

/** A script of its own tells the language, whatever the record states. */
function inScript(script: RegExp, stem: Stem, more?: Partial<Stemmer>): Stemmer {
  return { script, stem, shortestGuess: 0, ...more };
}

/** These take a last consonant for an ending, and would make "plan" of "plant". */
const STRIPS_MUCH = { shortestGuess: 5 };

const withoutLast = (letter: RegExp) => (stem: string) => [stem.replace(letter, '')];
/** Snowball's Finnish gives "vaal", "vaali" and "vaale" for three cases of one word. */
const withoutLastVowel =
  (stem: Stem): Stem =>
  (word) =>
    stem(word).replace(/(?<=.{4})[ei]$/, '');
const after = (prefixes: string) => (stem: string) => prefixes.split(' ').map((p) => p + stem);

/** For a stemmer whose endings have accents, given here as they are written. */
function endings(written: string): (word: string) => string {
  const accented = new Map(
    written.split(' ').map((ending) => [ending.normalize('NFD').replace(/\p{M}/gu, ''), ending]),
  );
  const pattern = new RegExp(`(?:${[...accented.keys()].join('|')})$`);
  return (word) => word.replace(pattern, (ending) => accented.get(ending) ?? ending);
}

export const STEMMERS: Stemmer[] = [
  inScript(LATIN, snowball('english'), {
    // "Digitized" also has the stem of "digitised", so either spelling finds both.
    respell: (word) => word.replace(/(?<=.{3})iz(?=(?:e[drs]?|ers|ing|ations?)$)/, 'is'),
    // "Library" and "libraries" have the stem "librari".
    starts: (stem) => [stem.replace(/[eil]$/, ''), stem.replace(/is$/, 'iz')],
  }),
  latin(['eu'], snowball('basque'), STRIPS_MUCH),
  latin(['ca'], snowball('catalan'), { ...STRIPS_MUCH, respell: endings('ció') }),
  latin(['cs'], snowball('czech'), {
    ...STRIPS_MUCH,
    respell: endings('ách ám ých ým ími ého ému ové ům'),
  }),
  latin(['da'], orama('danish')),
  latin(['nl'], orama('dutch'), {
    // "Boot" and "boten" have the stem "bot".
    starts: (stem) => [stem.replace(/([aeou])([^aeiou])$/, '$1$1$2')],
  }),
  latin(['fi'], withoutLastVowel(orama('finnish'))),
  latin(['fr'], orama('french'), {
    respell: endings('ité ités ée ées ière ières'),
    starts: withoutLast(/l$/),
  }),
  latin(['de'], orama('german')),
  latin(['hu'], orama('hungarian'), {
    ...STRIPS_MUCH,
    respell: endings('ból ról tól ért nál nél ák ék át ét ában ében ának ének'),
  }),
  latin(['id'], orama('indonesian'), {
    ...STRIPS_MUCH,
    starts: after('ber di ke me mem men meng pe pem pen peng per ter'),
  }),
  latin(['ga'], orama('irish'), STRIPS_MUCH),
  latin(['it'], orama('italian'), { respell: endings('ità') }),
  latin(['lt'], orama('lithuanian'), STRIPS_MUCH),
  latin(['no', 'nb', 'nn'], orama('norwegian')),
  latin(['pt'], orama('portuguese'), { respell: endings('ção ções ência ências ável ível') }),
  latin(['ro'], orama('romanian'), STRIPS_MUCH),
  latin(['sr', 'hr', 'bs'], orama('serbian'), STRIPS_MUCH),
  latin(['sl'], snowball('slovene'), STRIPS_MUCH),
  latin(['es'], orama('spanish'), { respell: endings('ación ución logía logías') }),
  latin(['sv'], orama('swedish')),
  latin(['tr'], orama('turkish'), {
    ...STRIPS_MUCH,
    // After a back vowel, an ending's "i" is dotless.
    respell: (word) => word.replace(/(?<=a[^eou]*)i/g, 'ı'),
    starts: withoutLast(/[cktp]$/),
  }),
  inScript(/^\p{sc=Arabic}+$/u, orama('arabic'), { starts: after('ال وال بال كال لل و ب ل') }),
  inScript(/^\p{sc=Armenian}+$/u, orama('armenian')),
  inScript(/^\p{sc=Greek}+$/u, orama('greek')),
  inScript(/^\p{sc=Devanagari}+$/u, orama('nepali')),
  inScript(/^\p{sc=Cyrillic}+$/u, orama('russian'), {
    respell: (word) => word.replace(/(?<=[аеиоуыэюя])и/g, 'й'),
  }),
  inScript(/^\p{sc=Tamil}+$/u, orama('tamil')),
];
