import { languageName, languageOf } from './language.js';

/** Harvesters know a language's set as "Language de", and that name has to stay for them. */
export function setName({ spec, name }: { spec: string; name: string }): string {
  const tag = /^language:(.+)$/.exec(spec)?.[1] ?? '';
  const language = languageOf(tag);
  if (!language) return name;
  // `de` and `ger` are two sets.
  return `Titled in ${languageName(tag)}${language === tag ? '' : ` (${tag})`}`;
}
