import { json } from 'node:stream/consumers';
import type { YamlText } from './configuration.js';
import type { Environment } from './environment.js';

// A server gives each run that it starts its last good `sheaf.yaml`, since the file may be broken.

/** Set for such a run. Its standard input is then the JSON of a `HandOver`. */
export const HAND_OVER_VARIABLE = '_SHEAF_YAML_ON_STDIN';

export interface HandOver {
  /** Absent if the server has never had a file. */
  yaml?: YamlText;
}

export async function readHandOver(environment: Environment): Promise<HandOver | undefined> {
  return environment[HAND_OVER_VARIABLE] ? ((await json(process.stdin)) as HandOver) : undefined;
}
