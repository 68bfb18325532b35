import type { Configuration } from '../config/configuration.js';
import type { OptionKey, Options } from '../config/options.js';
import type { Logger } from '../telemetry/logger.js';

/** What a command or a program gives to the work that it starts. */
export interface Context<Key extends OptionKey, Required extends Key = never> {
  options: Pick<Options, Key> & { [Each in Required]-?: NonNullable<Options[Each]> };
  configuration: Configuration<Key>;
  logger: Logger;
}
