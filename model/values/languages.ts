import type { Description } from '../description.js';
import { normaliseLanguage } from './language-tags.js';
import { distinct, gather } from '../lists.js';
import { memoize } from '../memoize.js';
import { codeForName, isKnownCode } from './language-names.js';

/** A tag of BCP 47, or a locale such as `en_US.UTF-8`. */
const TAG = /^(?:[a-z]{2}(?:[-_][\w.@-]+)?|[a-z]{3}(?:[-_](?:[a-z]{2,4}|\d{3}))*)$/i;
/** The Library of Congress, Lexvo and the EU all end a language's address with its code. */
const ADDRESS = /^(?:https?:\/\/|info:|urn:)\S*[/:#]([a-z]{2,3})(?:\.html|\/)?$/i;
const CONJUNCTION = / (?:and|with|in|und|et|och|og|ja|y|e|i) /i;

export const isLanguageTag = (value: string): boolean => TAG.test(value);

function codeOfTag(tag: string): string | undefined {
  const code = normaliseLanguage(tag);
  // Unicode's data have every code of two letters, but few of the thousands in ISO 639-3.
  return code && (code.length > 2 || isKnownCode(code)) ? code : undefined;
}

/** Codes with spaces between them, or with nothing as in older MARC: `eng fre`, `engfre`. */
function codesInRow(text: string): string[] {
  const tags = /^(?:[a-z]{3}){2,}$/.test(text) ? (text.match(/.../g) ?? []) : text.split(' ');
  const codes = tags.map((tag) => (tags.length > 1 ? codeOfOne(tag) : undefined));
  const isSure = (code?: string): code is string => code?.length === 2;
  return codes.every(isSure) ? codes : [];
}

function codeOfOne(text: string): string | undefined {
  if (isLanguageTag(text)) return codeOfTag(text);
  // Libraries invert names: "Greek, Ancient".
  const name = text.replace(/^([^,]+), ([^,]+)$/, '$2 $1');
  return text.length > 3 ? normaliseLanguage(codeForName(name)) : undefined;
}

/** Each way to divide an element, tried only on what is no language as a whole. */
const SEPARATORS = [/[;|/+&=\n]/, /[,:]/, CONJUNCTION];

function codesIn(written: string, separators: RegExp[]): string[] {
  const text = written.trim().replace(/(?<!\.\w)\.$/, '');
  const code = codeOfOne(text);
  if (code !== undefined) return [code];
  const [separator, ...finer] = separators;
  if (!separator) return codesInRow(text);
  const parts = text.split(separator);
  // In a sentence, a short word such as "all" is not the code that it looks like.
  const isWord = (part: string): boolean =>
    parts.length > 1 && /^[a-z]{3}$/i.test(part.trim()) && !isKnownCode(part.trim());
  return gather(parts, (part) => (isWord(part) ? [] : codesIn(part, finer)));
}

/** Anything longer is a note. */
const LONGEST_VALUE = 1000;

/** The codes of the languages that one element names, by code, name or address. */
export const languageCodesIn = memoize((value): readonly string[] => {
  if (value.length > LONGEST_VALUE) return [];
  const text = value
    .replace(/[[\]"']/g, '')
    .replace(/[^\s;|,]+/g, (word) => ADDRESS.exec(word)?.[1] ?? word);
  const outside = codesIn(text.replace(/ ?\([^()]*\)/g, ''), SEPARATORS);
  if (outside.length > 0) return distinct(outside);
  // The code may stand in brackets after a name that is not known.
  const code = codeOfTag(/\(([a-z]{2,3})\)/.exec(text)?.[1] ?? '');
  return code === undefined ? [] : [code];
});

/** The languages of the resource, each once, with the shortest code that ISO 639 has for it. */
export function languageCodesOf({ languages }: Description): string[] {
  return distinct(gather(languages, languageCodesIn));
}
