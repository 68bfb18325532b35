import { SheafError } from '../model/errors.js';
import { redactValue } from '../telemetry/secrets.js';
import { canBe, isSwitch, kebabCase, OPTION_KEYS, optionOf, optionSpelled } from './names.js';
import { suggestion } from '../model/nearest.js';
import type { OptionKey } from './options.js';
import type { ValueType } from './values.js';

/** An option as someone wrote it, not yet checked. */
export interface Given {
  texts: string[];
  /** For messages: a flag, a variable, or a file with its line. */
  place: string;
  /** Relative paths start here. */
  folder: string;
  /** The `--no-` form was used. An empty value cannot mean that, since an unset shell variable gives one. */
  negated?: boolean;
}

/** What one of the command line, the environment and the files gives. */
export type Layer = Map<OptionKey, Given>;

export function mistake(place: string, cause: string): SheafError {
  return new SheafError('USAGE', `${place}: ${cause}`);
}

export function quoted(text: string): string {
  const safe = redactValue(text);
  return JSON.stringify(safe.length > 200 ? `${safe.slice(0, 200)}…` : safe);
}

export function readValue<T>(type: ValueType<T>, text: string, place: string, folder: string): T {
  const value = type.parse(text.trim(), folder);
  if (value !== undefined) return value;
  throw mistake(place, `expected ${type.expected}, got ${text === '' ? 'nothing' : quoted(text)}`);
}

export function readOption(key: OptionKey, { texts, place, folder, negated }: Given): unknown {
  if (negated) return isSwitch(key) ? false : '';
  const option = optionOf(key);
  const read = (text: string): unknown => readValue(option.type, text, place, folder);
  if (option.list) return texts.filter((text) => text.trim() !== '').map(read);
  const [text = ''] = texts;
  // An empty value counts as given, so that a variable can undo what a file says.
  const undoes = text.trim() === '' && !('default' in option) && canBe('variable', key);
  return undoes ? undefined : read(text);
}

const unquote = (text: string): string => /^(["'])(.*)\1$/s.exec(text)?.[2] ?? text;

/** In variables and in the repo handler's file `[a, b]` is a list, and `a,b` is one value. */
export function textsOf(key: OptionKey, text: string): string[] {
  const inside = optionOf(key).list && /^\[(.*)\]$/s.exec(text.trim())?.[1];
  if (inside === undefined) return [text];
  const items = inside.match(/\s*(?:"[^"]*"|'[^']*')\s*|[^,]+/g) ?? [];
  return items.map((item) => unquote(item.trim()));
}

export const FILE_KEYS = OPTION_KEYS.filter((key) => canBe('file', key));

/** The option that a key of a file names. `others` are the file's keys that are not options. */
export function optionInFile(name: string, place: string, others: string[] = []): OptionKey {
  const key = optionSpelled(name);
  if (key !== undefined && canBe('file', key)) return key;
  const hint = suggestion(name, [...FILE_KEYS.map(kebabCase), ...others]);
  if (key === undefined) throw mistake(place, `unknown key ${quoted(name)}.${hint}`);
  const places = (optionOf(key).only ?? []).map((each) => `a ${each}`).join(' or ');
  throw mistake(place, `${name} cannot be set in a file, only by ${places}${hint && `.${hint}`}`);
}
