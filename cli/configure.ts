import { SheafError } from '../app/model.js';
import { loadConfiguration, type Configuration } from '../config/configuration.js';
import type { Layer } from '../config/given.js';
import { readHandOver } from '../config/hand-over.js';
import type { OptionKey } from '../config/options.js';
import { COMMON_OPTIONS, type AnyCommand } from './command.js';

/** A command's configuration, from its flags, the variables and the files. */
export async function configureCommand(
  command: AnyCommand,
  flags: Layer,
): Promise<Configuration<OptionKey>> {
  const keys = [...command.options, ...COMMON_OPTIONS];
  const surroundings = { flags, environment: process.env, cwd: process.cwd() };
  const handedOver = await readHandOver(process.env);
  try {
    return await loadConfiguration(keys, { ...surroundings, handedOver });
  } catch (error) {
    if (!command.needsOnlyStore || !(error instanceof SheafError)) throw error;
    // A takedown or a revoked token must not wait for a mistake in the file to be put right.
    const withoutYaml = await loadConfiguration(keys, { ...surroundings, handedOver: {} });
    // The file may name another store than the default one.
    if (!withoutYaml.origins.has('store') || withoutYaml.options.printConfiguration) throw error;
    withoutYaml.warnings.push(`${error.message} (this command goes on without the file)`);
    return withoutYaml;
  }
}
