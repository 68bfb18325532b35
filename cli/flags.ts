import { Option as Flag, type Command as Parser } from 'commander';
import type { Layer } from '../config/given.js';
import { canBe, isSwitch, kebabCase, negationOf, optionOf, spellingsOf } from '../config/names.js';
import type { OptionKey } from '../config/options.js';

function helpOf(key: OptionKey, required: boolean): string {
  const { help, aliases = [], list, default: preset } = optionOf(key);
  const negation = negationOf(key);
  const notes = [
    required && 'required',
    list && 'repeatable',
    ...aliases.map((alias) => `also --${alias}`),
    negation !== undefined && `--${negation} undoes it`,
    preset !== undefined && !isSwitch(key) && `default: ${JSON.stringify(preset)}`,
  ].filter((note) => typeof note === 'string');
  return notes.length > 0 ? `${help} (${notes.join('; ')})` : help;
}

/** Declares the options to commander. The layer fills as it parses; values are checked later. */
export function declareFlags(
  parser: Parser,
  keys: readonly OptionKey[],
  required: readonly OptionKey[],
): Layer {
  const layer: Layer = new Map();
  for (const key of keys.filter((each) => canBe('flag', each))) {
    const { type, short, list } = optionOf(key);
    const negation = negationOf(key);
    for (const name of [...spellingsOf(key), ...(negation === undefined ? [] : [negation])]) {
      const main = name === kebabCase(key);
      const negated = name === negation;
      const value = negated || type.placeholder === undefined ? '' : ` <${type.placeholder}>`;
      const forms = `${main && short !== undefined ? `-${short}, ` : ''}--${name}${value}`;
      parser.addOption(new Flag(forms, helpOf(key, required.includes(key))).hideHelp(!main));
      parser.on(`option:${name}`, (text?: string) => {
        const earlier = (list && layer.get(key)?.texts) ?? [];
        const texts = [...earlier, text ?? 'true'];
        layer.set(key, { texts, place: `--${name}`, folder: process.cwd(), negated });
      });
    }
  }
  return layer;
}
