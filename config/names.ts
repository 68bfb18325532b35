import { OPTIONS, type Option, type OptionKey } from './options.js';

export const OPTION_KEYS = Object.keys(OPTIONS) as OptionKey[];

export const optionOf = (key: OptionKey): Option => OPTIONS[key];

export const kebabCase = (key: string): string =>
  key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export const isSwitch = (key: OptionKey): boolean => optionOf(key).type.placeholder === undefined;

export function canBe(place: 'flag' | 'variable' | 'file', key: OptionKey): boolean {
  return optionOf(key).only?.some((each) => each === place) ?? true;
}

/** The option's name as a flag without dashes or as a key in a file, then its other spellings. */
export const spellingsOf = (key: OptionKey): string[] => [
  kebabCase(key),
  ...(optionOf(key).aliases ?? []),
];

export const optionSpelled = (name: string): OptionKey | undefined =>
  OPTION_KEYS.find((key) => spellingsOf(key).includes(name));

/** The flag that undoes what a source may have remembered. */
export function negationOf(key: OptionKey): string | undefined {
  return optionOf(key).remembered ? `no-${kebabCase(key)}` : undefined;
}

/** The first of these that is set wins. */
export function variablesOf(key: OptionKey): string[] {
  if (!canBe('variable', key)) return [];
  const { handler } = optionOf(key);
  const name = kebabCase(key).replaceAll('-', '_').toUpperCase();
  const handlerNames = handler === undefined ? [] : handler === true ? [name] : [handler, name];
  return [`SHEAF_${name}`, ...handlerNames.map((each) => `CDCAGG_${each}`)];
}
