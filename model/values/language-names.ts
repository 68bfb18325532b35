import { fold } from './fold.js';

/** The languages in which a language's name is recognised, besides English and its own. */
const NAMING_LANGUAGES = 'de fr es it pt nl sv da nb fi pl cs sk sl hr hu ro el tr ca ru uk'.split(
  ' ',
);

/** Names in ISO 639-2 and in common use that Unicode's data lack. */
const OTHER_NAMES = {
  castilian: 'es',
  castellano: 'es',
  flemish: 'nl',
  farsi: 'fa',
  bengali: 'bn',
  slovene: 'sl',
  valencian: 'ca',
  mandarin: 'zh',
  'modern greek': 'el',
  'bahasa indonesia': 'id',
};

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');
const longerByOne = (codes: string[]): string[] =>
  codes.flatMap((code) => LETTERS.map((letter) => code + letter));

const namesIn = (language: string): Intl.DisplayNames =>
  new Intl.DisplayNames(language, { type: 'language', fallback: 'none' });

let english: Intl.DisplayNames | undefined;

export function isKnownCode(code: string): boolean {
  return (english ??= namesIn('en')).of(code) !== undefined;
}

const twoLetterCodes = (): string[] => longerByOne(LETTERS).filter(isKnownCode);

type Named = [name: string | undefined, code: string];

function named(codes: string[], language: string): Named[] {
  const names = namesIn(language);
  return codes.map((code) => [names.of(code), code]);
}

/** Each takes some milliseconds, so it is read only when those before it lack a name. */
const unread: (() => Named[])[] = [
  () => [...named(twoLetterCodes(), 'en'), ...Object.entries(OTHER_NAMES)],
  () =>
    Intl.DisplayNames.supportedLocalesOf(twoLetterCodes()).flatMap((code) => named([code], code)),
  () => {
    const codes = twoLetterCodes();
    return NAMING_LANGUAGES.flatMap((language) => named(codes, language));
  },
  () => named(longerByOne(longerByOne(LETTERS)), 'en'),
];

/**
 * Common values that name no language, such as DSpace's `other`. Looking them up would load every
 * list.
 */
const NO_NAME = /^(?:other|unknown|undefined|none)$/;

const codesByName = new Map<string, string>();

/** A code for `German`, `Deutsch` or `allemand`. */
export function codeForName(name: string): string | undefined {
  const key = fold(name);
  if (NO_NAME.test(key)) return undefined;
  while (!codesByName.has(key) && unread.length > 0) {
    for (const [each, code] of unread.shift()?.() ?? []) {
      if (each && !codesByName.has(fold(each))) codesByName.set(fold(each), code);
    }
  }
  return codesByName.get(key);
}
