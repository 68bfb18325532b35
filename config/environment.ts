import { textsOf, type Layer } from './given.js';
import { OPTION_KEYS, variablesOf } from './names.js';
import { suggestion } from '../model/nearest.js';

export type Environment = Record<string, string | undefined>;

/** Kubernetes sets these in every pod when a service is named `sheaf` or `cdcagg-oaipmh`. */
const isServiceLink = (name: string, value: string): boolean =>
  value.startsWith('tcp://') || /_SERVICE_(HOST|PORT)|_PORT_\d+_TCP/.test(name);

function ours(environment: Environment): Map<string, string> {
  const found = new Map<string, string>();
  for (const [name, value] of Object.entries(environment)) {
    if (value === undefined || !/^(SHEAF|CDCAGG)_/.test(name)) continue;
    if (!isServiceLink(name, value)) found.set(name, value);
  }
  return found;
}

export function readEnvironment(environment: Environment, folder: string): Layer {
  const variables = ours(environment);
  const layer: Layer = new Map();
  for (const key of OPTION_KEYS) {
    const place = variablesOf(key).find((name) => variables.has(name));
    if (place === undefined) continue;
    layer.set(key, { texts: textsOf(key, variables.get(place) ?? ''), place, folder });
  }
  return layer;
}

/** Only warnings, because the CESSDA aggregator's other components share the `CDCAGG_` prefix. */
export function unknownVariables(environment: Environment): string[] {
  const valid = OPTION_KEYS.flatMap(variablesOf);
  return [...ours(environment).keys()]
    .filter((name) => !valid.includes(name))
    .map((name) => `The variable ${name} is not recognised.${suggestion(name, valid)}`);
}
