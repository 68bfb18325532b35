import type { AnyCommand, CommandGroup } from './command.js';
import { copy } from './commands/copy.js';
import { importCommand } from './commands/import.js';
import { init } from './commands/init.js';
import { serve } from './commands/serve.js';

/** In the order of `--help`. */
export const COMMANDS: (AnyCommand | CommandGroup)[] = [serve, importCommand, init, copy];
