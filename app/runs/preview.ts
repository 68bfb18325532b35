import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { preview, type Preview } from '../../ingest/preview/preview.js';
import { findSource } from '../../ingest/run/batch-writer.js';
import { SheafError } from '../../model/errors.js';
import { mergeSettings } from '../../model/merge-settings.js';
import { suggestion } from '../../model/nearest.js';
import type { SourceSettings } from '../../model/source.js';
import { checkUrl } from '../check-url.js';
import type { Context } from '../context.js';
import { openIfPresent, withOpened } from '../stores.js';
import type { PreviewOption } from './options.js';
import { givenSettings } from './run.js';

/** Every repository must offer it. */
const DEFAULT_PREFIX = 'oai_dc';

/** A source that `sheaf.yaml` does not have may be known to a store, if there is one. */
async function settingsOf(name: string, context: Context<PreviewOption>): Promise<SourceSettings> {
  const { options, configuration } = context;
  const given = givenSettings(configuration, name);
  if (configuration.sources.has(name)) return mergeSettings({}, given);
  const stored = await withOpened(openIfPresent(options.store), (store) => findSource(store, name));
  if (stored) return mergeSettings(stored.settings, given);
  const hint = suggestion(name, [...configuration.sources.keys()]);
  throw new SheafError('NOT_FOUND', `there is no source, file or folder named "${name}".${hint}`);
}

/** `target` is a source's name, a path or a URL. With the last two, `--source` names the keys to use. */
export async function runPreview(
  target: string,
  context: Context<PreviewOption>,
): Promise<Preview> {
  const { options, configuration } = context;
  const isUrl = target.includes('://');
  const isPath = !isUrl && !configuration.sources.has(target) && existsSync(target);
  const name = options.source ?? (isUrl || isPath ? 'preview' : target);
  const isNamed = options.source !== undefined || !(isUrl || isPath);
  if (!isUrl && !isPath && name !== target) {
    throw new SheafError('NOT_FOUND', `there is no file or folder named "${target}"`);
  }
  const settings = isNamed
    ? await settingsOf(name, context)
    : mergeSettings({}, givenSettings(configuration, ''));
  if (isUrl) Object.assign(settings, { url: checkUrl(target), paths: undefined });
  if (isPath) settings.paths = [resolve(target)];
  if (settings.url === undefined && settings.paths === undefined) {
    const message = `the source "${name}" has no url or path; run: sheaf preview PATH --source ${name}`;
    throw new SheafError('USAGE', message);
  }
  const prefix = options.prefix ?? settings.prefix ?? DEFAULT_PREFIX;
  return preview(
    name,
    { flags: { ...settings, prefix, set: options.set ?? settings.set } },
    options,
  );
}
