import { dirname } from 'node:path';
import type { RightsPolicy } from '../model/rights/policy.js';
import type { SourceSettings } from '../model/source.js';
import { optionInFile, type Given, type Layer } from './given.js';
import { readKeys } from './keys.js';
import { selectorLinesOf } from './mapping-keys.js';
import { optionOf } from './names.js';
import { RuleSets } from './rule-keys.js';
import { RIGHTS_KEYS, SOURCE_KEYS } from './source-keys.js';
import { httpUrl, sourceName } from './values.js';
import { YamlEntry } from './yaml-entry.js';

export interface SheafFile {
  layer: Layer;
  sources: Map<string, SourceSettings>;
  rights: RightsPolicy;
}

function readSource(entry: YamlEntry, ruleSets: RuleSets): SourceSettings {
  if (Object.hasOwn(SOURCE_KEYS, entry.key) && entry.isValue) {
    throw entry.mistake(
      "this key belongs to the source above: indent it further than the source's name",
    );
  }
  const rules = entry.entries().findLast(({ key }) => key === 'rules');
  const settings = { ...readKeys(entry, SOURCE_KEYS), ...ruleSets.settingsFor(rules) };
  const keys = entry.entries().map(({ key }) => key);
  if (keys.includes('path') && keys.includes('paths')) {
    throw entry.mistake('give path or paths, not both');
  }
  if (settings.paths?.length === 0) throw entry.mistake('its list of paths is empty');
  const scheduled = settings.every !== undefined || settings.fullEvery !== undefined;
  if (scheduled && settings.url === undefined && settings.paths === undefined) {
    throw entry.mistake('a source with a schedule needs a url or a path');
  }
  if (settings.protocol === 'json') {
    if (settings.url === undefined) throw entry.mistake('a JSON API needs a url');
    if (settings.url.includes('{cursor}') && settings.next === undefined) {
      throw entry.mistake('with {cursor} in the url, next must select its value');
    }
  }
  const selectorLines = selectorLinesOf(entry);
  return selectorLines.length > 0 ? { ...settings, selectorLines } : settings;
}

/** Lines of `name: url`, as the `--subgraph NAME=URL` that they stand for. */
function readSubgraphs(entry: YamlEntry, file: string): Given {
  const texts = entry.entries().map((each) => `${each.name}=${each.read(httpUrl)}`);
  return { texts, place: `${entry.line}: ${entry.name}`, folder: dirname(file) };
}

/** Without quotes, YAML reads `loans=X-Api-Key: value` as a key and its value. */
function readSubgraphHeaders(entry: YamlEntry, file: string): Given {
  const texts = entry
    .items()
    .flatMap((item) =>
      item.isValue ? item.text() : item.entries().map((each) => `${each.name}: ${each.text()}`),
    );
  return { texts, place: `${entry.line}: ${entry.name}`, folder: dirname(file) };
}

/** `sheaf.yaml`: options by the names of their flags, `sources`, `rights` and `rule-sets`. */
export function readSheafFile(text: string, name: string): SheafFile {
  const file: SheafFile = { layer: new Map(), sources: new Map(), rights: {} };
  const entries = YamlEntry.parse(text, name).entries();
  const ruleSets = new RuleSets(entries.findLast(({ key }) => key === 'rule-sets'));
  for (const entry of entries) {
    if (entry.key === 'rule-sets') continue;
    if (entry.key === 'sources') {
      for (const each of entry.entries())
        file.sources.set(each.readKey(sourceName), readSource(each, ruleSets));
    } else if (entry.key === 'subgraphs') {
      file.layer.set('subgraph', readSubgraphs(entry, name));
    } else if (entry.key === 'subgraph-header') {
      file.layer.set('subgraphHeader', readSubgraphHeaders(entry, name));
    } else if (entry.key === 'rights') {
      file.rights = readKeys(entry, RIGHTS_KEYS);
    } else if (Object.hasOwn(SOURCE_KEYS, entry.key)) {
      throw entry.mistake('this key belongs to one source: put it under sources, below the name');
    } else {
      const key = optionInFile(entry.key, entry.line, [
        'sources',
        'rights',
        'rule-sets',
        'subgraphs',
      ]);
      file.layer.set(key, entry.given(optionOf(key).list === true));
    }
  }
  return file;
}
