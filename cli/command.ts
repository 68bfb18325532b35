import type { Context } from '../app/context.js';
import type { Configuration } from '../config/configuration.js';
import type { OptionKey } from '../config/options.js';

/** `partial` reached the end, but something was quarantined, held or unreadable. */
export const EXIT_STATUS = { complete: 0, failed: 1, usage: 2, partial: 3 } as const;

export type Outcome = 'complete' | 'partial' | 'failed';

/** Every command has these. */
export const COMMON_OPTIONS = ['config', 'loglevel', 'printConfiguration'] as const;

export interface Invocation<Key extends OptionKey, Required extends Key = never> extends Context<
  Key,
  Required
> {
  /** The arguments that are not options, in order. */
  args: string[];
}

export interface Command<Key extends OptionKey = OptionKey, Required extends Key = never> {
  name: string;
  summary: string;
  /** Each argument's help, by its form: `<one>`, `[optional]` or `<many...>`. */
  arguments?: Record<string, string>;
  /** Rows of `config/options.ts`. */
  options: readonly Key[];
  required?: readonly Required[];
  /** It takes nothing from `sheaf.yaml` but the store. With `--store`, a broken file is only a warning. */
  needsOnlyStore?: true;
  /** Whole command lines, for `--help`. */
  examples: readonly [string, ...string[]];
  /** Fills in the options that follow from others, before they are printed or used. */
  applyDefaults?(configuration: Configuration<Key>): void;
  /**
   * Loads what it needs with `await import()`, so that no command pays for another's libraries.
   * A `SheafError` becomes one line, and exit status 2 for `USAGE` or else 1.
   */
  run(invocation: Invocation<Key, Required>): Promise<Outcome>;
}

export type AnyCommand = Command<OptionKey, OptionKey>;

/** Commands under one word, as in `sheaf source list`. */
export interface CommandGroup {
  name: string;
  summary: string;
  commands: AnyCommand[];
}

/** Gives `run` the types of exactly the options that the command declares. */
export function defineCommand<Key extends OptionKey = never, Required extends Key = never>(
  command: Command<Key, Required>,
): AnyCommand {
  return command as unknown as AnyCommand;
}
