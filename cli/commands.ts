import type { AnyCommand, CommandGroup } from './command.js';

/** In the order of `--help`. */
export const COMMANDS: (AnyCommand | CommandGroup)[] = [];
