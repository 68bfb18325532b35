import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { RightsPolicy } from '../model/rights/policy.js';
import type { SourceSettings } from '../model/source.js';
import { keepSecret } from '../telemetry/secrets.js';
import { readEnvironment, unknownVariables, type Environment } from './environment.js';
import { readOption, type Layer } from './given.js';
import { readHandlerFile } from './handler-file.js';
import { optionOf } from './names.js';
import type { OptionKey, Options } from './options.js';
import { readText } from './read-text.js';
import type { SheafFile } from './sheaf-file.js';

interface Origin {
  /** The flag, the variable, or the file with its line. */
  place: string;
  /** The lower rank wins: 0 is the command line. */
  rank: number;
}

/** `sheaf.yaml` as it was read. */
export interface YamlText {
  path: string;
  text: string;
}

export interface Configuration<Key extends OptionKey = never> {
  options: Pick<Options, Key>;
  /** Only of the options that were given. */
  origins: Map<OptionKey, Origin>;
  /** What `sheaf.yaml` declares, by name. `declaredSettings` adds the general rights. */
  sources: Map<string, SourceSettings>;
  /** The rights keys for every source. */
  rights: RightsPolicy;
  /** Whether there is a `sheaf.yaml` at all. */
  hasFile: boolean;
  yaml?: YamlText;
  warnings: string[];
}

interface Surroundings {
  flags: Layer;
  environment: Environment;
  cwd: string;
  /** Stands in for `sheaf.yaml` as it is on the disk. */
  handedOver?: { yaml?: YamlText };
}

export const DEFAULT_FILES = ['sheaf.yaml', 'sheaf.yml'] as const;

const isYaml = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);

/** The file that `--config` names if that is YAML, or else the one in the working folder. */
export function findYaml(named: string | undefined, cwd: string): string | undefined {
  if (named !== undefined && isYaml(named)) return named;
  return DEFAULT_FILES.map((name) => resolve(cwd, name)).find((file) => existsSync(file));
}

export async function parseYaml(yaml: YamlText | undefined): Promise<SheafFile> {
  if (yaml === undefined) return { layer: new Map(), sources: new Map(), rights: {} };
  const { readSheafFile } = await import('./sheaf-file.js');
  return readSheafFile(yaml.text, yaml.path);
}

export async function readYaml(path: string): Promise<YamlText> {
  return { path, text: await readText(path) };
}

function defaultOf(key: OptionKey): unknown {
  const option = optionOf(key);
  return option.list ? [] : option.default;
}

function choose<Key extends OptionKey>(
  keys: readonly Key[],
  layers: Layer[],
): Pick<Configuration<Key>, 'options' | 'origins'> {
  const origins = new Map<OptionKey, Origin>();
  const entries = keys.map((key) => {
    const rank = layers.findIndex((layer) => layer.has(key));
    const given = layers[rank]?.get(key);
    if (!given) return [key, defaultOf(key)];
    if (optionOf(key).secret) given.texts.forEach((text) => keepSecret(text.trim()));
    origins.set(key, { place: given.place, rank });
    return [key, readOption(key, given)];
  });
  return { options: Object.fromEntries(entries) as Pick<Options, Key>, origins };
}

/** Flags beat variables, which beat the repo handler's config file, which beats `sheaf.yaml`. */
export async function loadConfiguration<Key extends OptionKey>(
  keys: readonly Key[],
  { flags, environment, cwd, handedOver }: Surroundings,
): Promise<Configuration<Key>> {
  const layers = [flags, readEnvironment(environment, cwd)];
  const named = choose(['config'], layers).options.config;
  if (named !== undefined && !isYaml(named)) {
    layers.push(readHandlerFile(await readText(named), named, cwd));
  }
  const path = handedOver ? undefined : findYaml(named, cwd);
  const yaml = path === undefined ? handedOver?.yaml : await readYaml(path);
  const { layer, sources, rights } = await parseYaml(yaml);
  const warnings = unknownVariables(environment);
  return {
    ...choose(keys, [...layers, layer]),
    sources,
    rights,
    hasFile: yaml !== undefined,
    yaml,
    warnings,
  };
}

/**
 * What the configuration says of a source, declared or not: its own entry, laid over the general
 * rights. Keys that it does not mention are absent.
 */
export function declaredSettings(
  { sources, rights }: Pick<Configuration, 'sources' | 'rights'>,
  name: string,
): SourceSettings {
  const settings = { ...rights, ...sources.get(name) };
  if (rights.tiers) settings.tiers = { ...rights.tiers, ...settings.tiers };
  if (rights.mappings) settings.mappings = { ...rights.mappings, ...settings.mappings };
  if (rights.patterns) settings.patterns = { ...rights.patterns, ...settings.patterns };
  return settings;
}
