import { loadConfiguration, type Configuration } from '../config/configuration.js';
import { mistake, type Layer } from '../config/given.js';
import { suggestion } from '../model/nearest.js';
import type { OptionKey } from '../config/options.js';

/** A program's options are checked as flags are, and likewise beat variables and `sheaf.yaml`. */
export function configure<Key extends OptionKey>(
  keys: readonly Key[],
  given: Partial<Record<Key, string | number | boolean | readonly string[]>>,
): Promise<Configuration<Key>> {
  const folder = process.cwd();
  const flags: Layer = new Map();
  for (const name of Object.keys(given)) {
    const key = keys.find((each) => each === name);
    if (!key) throw mistake(name, `unknown option.${suggestion(name, [...keys])}`);
    const value = given[key];
    if (value !== undefined)
      flags.set(key, { texts: [value].flat().map(String), place: key, folder });
  }
  return loadConfiguration(keys, { flags, environment: process.env, cwd: folder });
}
