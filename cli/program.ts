import { Command as Parser, Help } from 'commander';
import type { Layer } from '../config/given.js';
import { kebabCase } from '../config/names.js';
import { describeConfiguration } from '../config/print.js';
import { SheafError } from '../app/model.js';
import { createLogger } from '../telemetry/logger.js';
import { version } from '../telemetry/version.js';
import { normaliseArguments } from './arguments.js';
import { COMMON_OPTIONS, type AnyCommand, type CommandGroup, type Outcome } from './command.js';
import { configureCommand } from './configure.js';
import { declareFlags } from './flags.js';

type Registered = readonly (AnyCommand | CommandGroup)[];

/** The repo handler's flags are too long to leave room beside them, so their help goes below. */
function formatItem(term: string, termWidth: number, description: string, help: Help): string {
  if (termWidth <= 36)
    return Help.prototype.formatItem.call(help, term, termWidth, description, help);
  const indent = '\n      ';
  const lines = help.boxWrap(description, (help.helpWidth ?? 80) - indent.length).split('\n');
  return [`  ${term}`, ...lines].join(indent);
}

async function execute(command: AnyCommand, args: string[], flags: Layer): Promise<Outcome> {
  const configuration = await configureCommand(command, flags);
  const logger = createLogger(configuration.options.loglevel);
  for (const warning of configuration.warnings) logger.warn(warning);
  command.applyDefaults?.(configuration);
  if (configuration.options.printConfiguration) {
    process.stdout.write(describeConfiguration(configuration));
    return 'complete';
  }
  const missing = command.required?.find((key) => configuration.options[key] === undefined);
  if (missing !== undefined) {
    throw new SheafError(
      'USAGE',
      `--${kebabCase(missing)} is required, as in: ${command.examples[0]}`,
    );
  }
  const options = configuration.options as Parameters<AnyCommand['run']>[0]['options'];
  return command.run({ args, options, configuration, logger });
}

function declare(parent: Parser, commands: Registered, finish: (outcome: Outcome) => void): void {
  for (const command of commands) {
    const parser = parent.command(command.name).description(command.summary);
    if ('commands' in command) {
      declare(parser, command.commands, finish);
      continue;
    }
    for (const [form, help] of Object.entries(command.arguments ?? {})) parser.argument(form, help);
    const keys = [...new Set([...command.options, ...COMMON_OPTIONS])];
    const flags = declareFlags(parser, keys, command.required ?? []);
    parser.addHelpText('after', ['\nExamples:', ...command.examples].join('\n  '));
    parser.action(async () => finish(await execute(command, parser.args, flags)));
  }
}

/** Runs one command line. Wrong usage, `--help` and `--version` throw a `CommanderError`. */
export async function runProgram(commands: Registered, words: string[]): Promise<Outcome> {
  const program = new Parser('sheaf')
    .description(
      'Gathers metadata from archives, libraries and museums, and serves it over GraphQL and OAI-PMH.',
    )
    .version(version)
    .exitOverride()
    .configureHelp({ formatItem })
    .configureOutput({ outputError: () => undefined });
  let outcome: Outcome = 'complete';
  declare(program, commands, (reached) => (outcome = reached));
  // `serve` is the default command, so its options are Sheaf's own.
  const serve = program.commands.find((parser) => parser.name() === 'serve');
  program.addHelpText('after', () => `\n${serve?.helpInformation() ?? ''}`);
  await program.parseAsync(normaliseArguments(words), { from: 'user' });
  return outcome;
}
