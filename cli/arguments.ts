import {
  isSwitch,
  negationOf,
  OPTION_KEYS,
  optionOf,
  optionSpelled,
  spellingsOf,
} from '../config/names.js';
import { SheafError } from '../app/model.js';

const HANDLER_FLAGS = [
  ['help'],
  ...OPTION_KEYS.filter((key) => optionOf(key).handler !== undefined).map(spellingsOf),
];

/** Only the repo handler's flags take part, so that a new flag never breaks an old command line. */
function unabbreviated(name: string): string {
  if (optionSpelled(name) !== undefined) return name;
  const matches = HANDLER_FLAGS.filter((flags) => flags.some((flag) => flag.startsWith(name)));
  if (matches.length < 2) return matches[0]?.[0] ?? name;
  const flags = matches.map(([flag = '']) => `--${flag}`).join(', ');
  throw new SheafError('USAGE', `--${name} is ambiguous: it could be ${flags}`);
}

/** Undefined for a flag that is not in the table. */
function takesValue(flag: string): boolean | undefined {
  if (flag.includes('=')) return false;
  const name = flag.slice(2);
  if (OPTION_KEYS.some((each) => negationOf(each) === name)) return false;
  const key = flag.startsWith('--')
    ? optionSpelled(name)
    : OPTION_KEYS.find((each) => optionOf(each).short === flag.slice(1));
  return key && !isSwitch(key);
}

/**
 * The command line as commander needs it: the command first, `serve` if none is named, and the
 * flags of `serve` in full.
 */
export function normaliseArguments(words: readonly string[]): string[] {
  const queue = [...words];
  const operands: string[] = [];
  const flags: string[] = [];
  for (let word = queue.shift(); word !== undefined; word = queue.shift()) {
    if (word === '--') {
      flags.push(word, ...queue.splice(0));
    } else if (!/^-./.test(word)) {
      operands.push(word);
    } else {
      const serving = (operands[0] ?? 'serve') === 'serve';
      const flag = serving ? word.replace(/(?<=^--)[^=]+/, unabbreviated) : word;
      flags.push(flag);
      const needsValue = takesValue(flag);
      // The word after a mistyped flag is no command: the flag is the mistake to report.
      if (needsValue === undefined && /^[^-]/.test(queue[0] ?? ''))
        flags.push(...queue.splice(0, 1));
      if (!needsValue) continue;
      const value = queue.shift();
      // Commander would take the next flag for the value: `--source --json` would name a source.
      if (value === undefined || /^--[a-z]\S*$/.test(value)) {
        throw new SheafError('USAGE', `${flag} needs a value`);
      }
      flags.push(value);
    }
  }
  const aboutSheaf = /^(-h|--help|-V|--version)$/.test(flags[0] ?? '');
  if (operands.length === 0 && !aboutSheaf) operands.push('serve');
  return [...operands, ...flags];
}
