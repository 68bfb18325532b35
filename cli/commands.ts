import type { AnyCommand, CommandGroup } from './command.js';
import { copy } from './commands/copy.js';
import { harvest } from './commands/harvest.js';
import { importCommand } from './commands/import.js';
import { init } from './commands/init.js';
import { probe } from './commands/probe.js';
import { serve } from './commands/serve.js';
import { source } from './commands/source.js';
import { status } from './commands/status.js';

/** In the order of `--help`. */
export const COMMANDS: (AnyCommand | CommandGroup)[] = [
  serve,
  importCommand,
  harvest,
  probe,
  status,
  source,
  init,
  copy,
];
