// Writes docs/reference/options.md from the table of options and the list of commands.
import { COMMON_OPTIONS } from '../dist/cli/command.js';
import { COMMANDS } from '../dist/cli/commands.js';
import * as names from '../dist/config/names.js';
import { RIGHTS_KEYS, SOURCE_KEYS } from '../dist/config/source-keys.js';
import { code, table, writePage } from './markdown.js';

function flagsOf(key) {
  if (!names.canBe('flag', key)) return '';
  const { type, short } = names.optionOf(key);
  const [name, ...others] = [...names.spellingsOf(key), names.negationOf(key)].filter(Boolean);
  const main = type.placeholder ? `--${name} <${type.placeholder}>` : `--${name}`;
  return [main, ...others.map((other) => `--${other}`), ...(short ? [`-${short}`] : [])]
    .map(code)
    .join(', ');
}

function optionTable(keys) {
  const rows = keys.map((key) => {
    const { help, list, default: preset } = names.optionOf(key);
    return [
      flagsOf(key),
      preset === undefined || names.isSwitch(key) ? '' : code(preset),
      list ? `${help}. Repeatable` : help,
      names.variablesOf(key).map(code).join(', '),
    ];
  });
  const head = ['Flag', 'Default', 'Meaning', 'Variables'];
  const used = (cells) => cells.filter((_, at) => rows.some((each) => each[at] !== ''));
  return table(used(head), rows.map(used));
}

function sectionsOf(command, parent) {
  const name = `${parent} ${command.name}`;
  if (command.commands) return command.commands.flatMap((each) => sectionsOf(each, name));
  const operands = Object.entries(command.arguments ?? {});
  const required = (command.required ?? []).map((key) => code(`--${names.kebabCase(key)}`));
  return [
    `## ${code([name, ...operands.map(([form]) => form)].join(' '))}`,
    `${command.summary}.${required.length > 0 ? ` Needs ${required.join(' and ')}.` : ''}`,
    ['```sh', ...command.examples, '```'].join('\n'),
    operands.map(([form, help]) => `- ${code(form)}: ${help}`).join('\n'),
    command.options.length > 0 ? optionTable(command.options) : '',
  ];
}

const keyTable = (keys) =>
  table(
    ['Key', 'Meaning'],
    Object.entries(keys).map(([name, { help }]) => [code(name), help]),
  );

await writePage('options.md', 'config/options.ts and cli/commands/', [
  '# Commands and options',
  `An option that has variables is also a key of \`sheaf.yaml\`, spelled as its flag without the dashes
(but not \`--config\`, nor one that has no flag). Of several variables, the first that is set wins.
[Configuration](configuration.md) has the syntax and the order of precedence.`,
  '## Options of every command',
  optionTable(COMMON_OPTIONS),
  ...COMMANDS.flatMap((command) => sectionsOf(command, 'sheaf')),
  '## Keys of a source in `sheaf.yaml`',
  keyTable(SOURCE_KEYS),
  '## Keys under `rights`',
  keyTable(RIGHTS_KEYS),
]);
