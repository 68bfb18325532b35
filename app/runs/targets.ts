import { mergeSettings, type GivenSettings } from '../../model/merge-settings.js';
import { suggestion } from '../../model/nearest.js';
import { SheafError } from '../../model/errors.js';
import { distinct } from '../../model/lists.js';
import { publicUrl } from '../../model/public-url.js';
import { canBeHarvested, type Source } from '../../model/source.js';
import { checkUrl } from '../check-url.js';
import type { Context } from '../context.js';
import type { HarvestOption } from './options.js';
import { givenSettings } from './run.js';

export interface Target {
  name: string;
  given: GivenSettings;
}

const usage = (message: string): SheafError => new SheafError('USAGE', message);

/** Flags that would change what every source remembers. */
const FOR_ONE_SOURCE = [
  'prefix',
  'set',
  'draft',
  'defaultRights',
  'requireRights',
  'defaultLanguage',
  'recogniseDois',
] as const;

export function everySource({ configuration }: Context<HarvestOption>, stored: Source[]): Target[] {
  const flag = FOR_ONE_SOURCE.map((key) => configuration.origins.get(key)).find(Boolean);
  if (flag) throw usage(`${flag.place} is about one source: name it`);
  const names = distinct([...stored.map(({ name }) => name), ...configuration.sources.keys()]);
  const targets = names
    .map((name) => ({ name, given: givenSettings(configuration, name) }))
    .filter(({ name, given }) => {
      const settings = mergeSettings(
        stored.find((each) => each.name === name)?.settings ?? {},
        given,
      );
      // A schedule shows that it is meant to be harvested, so what it lacks is reported.
      return canBeHarvested(settings) || (settings.every ?? settings.fullEvery) !== undefined;
    });
  if (targets.length > 0) return targets;
  throw usage(
    'there is no source to harvest; declare one in sheaf.yaml, or run: sheaf harvest URL --source NAME --prefix PREFIX',
  );
}

function nameAndUrl(
  word: string | undefined,
  { options }: Context<HarvestOption>,
  known: string[],
): { name: string; url?: string } {
  const { source } = options;
  const name = source ?? word ?? '';
  if (source !== undefined && word !== undefined && word !== source)
    return { name, url: checkUrl(word) };
  if (known.includes(name)) return { name };
  if (name.includes('://'))
    throw usage('--source is required with a URL, to name what this partner sends');
  throw new SheafError(
    'NOT_FOUND',
    `there is no source named "${publicUrl(name)}".${suggestion(name, known)}`,
  );
}

export function oneSource(
  urlOrName: string | undefined,
  context: Context<HarvestOption>,
  stored: Source[],
): Target {
  const { options, configuration } = context;
  const { name, url } = nameAndUrl(urlOrName, context, [
    ...stored.map((each) => each.name),
    ...configuration.sources.keys(),
  ]);
  const remembered = stored.find((each) => each.name === name)?.settings ?? {};
  // With a URL the flags describe the whole request, so a missing --set drops the remembered set.
  const dropsSet = url !== undefined && remembered.set && !configuration.sources.get(name)?.set;
  const flags = { url, prefix: options.prefix, set: options.set ?? (dropsSet ? '' : undefined) };
  const given = givenSettings(configuration, name, { ...flags, draft: options.draft || undefined });
  const settings = mergeSettings(remembered, given);
  if (settings.paths) {
    if (url ?? options.prefix ?? options.set ?? options.from ?? options.until) {
      throw usage(
        `the source "${name}" is read from files, so it takes no URL, prefix, set or dates`,
      );
    }
  } else if (settings.url === undefined) {
    throw usage(
      `the source "${name}" has no URL; run: sheaf harvest URL --source NAME --prefix PREFIX`,
    );
  } else if (settings.protocol === 'json') {
    if (options.prefix ?? options.set ?? options.until) {
      throw usage(`the source "${name}" is a JSON API, so it takes no prefix, set or --until`);
    }
  } else if (settings.prefix === undefined) {
    throw usage(
      `--prefix is required; "sheaf probe ${publicUrl(settings.url)}" lists the partner's formats`,
    );
  }
  return { name, given };
}
