import { memoize } from '../memoize.js';

const NOT_A_LANGUAGE = new Set(['und', 'zxx', 'mis']);

let codesByName: Map<string, string> | undefined;

function codeForName(name: string): string | undefined {
  if (!codesByName) {
    codesByName = new Map();
    const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
    const letters = 'abcdefghijklmnopqrstuvwxyz'.split('');
    for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
      const english = names.of(code);
      if (english) codesByName.set(english.toLowerCase(), new Intl.Locale(code).language);
    }
  }
  return codesByName.get(name);
}

function canonical(tag: string): string | undefined {
  const lower = tag.trim().toLowerCase();
  const primary = /^([a-z]{2,3})(?:[-_]|$)/.exec(lower)?.[1];
  if (primary === undefined) return codeForName(lower);
  return NOT_A_LANGUAGE.has(primary) ? undefined : new Intl.Locale(primary).language;
}

const codeOf = memoize(canonical);

/** One code for each language, so that `de`, `ger`, `deu`, `de-AT` and `German` group together. */
export function normaliseLanguage(tag: string | undefined): string | undefined {
  return tag ? codeOf(tag) : undefined;
}
