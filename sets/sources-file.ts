import * as z from 'zod';
import { distinct, groupBy } from '../model/lists.js';
import type { SetDefinition } from '../model/set.js';
import type { Logger } from '../telemetry/logger.js';
import { SOURCE } from './built-in.js';
import { NO_RECORDS, type SetFamily } from './family.js';
import { optionalText, readYamlFile, specPart, text } from './yaml-file.js';

const KEYS = '"url", "source" and "setname"';
const ENTRIES = z.array(
  z.object(
    { url: text, source: specPart, setname: text, description: optionalText },
    `must have the keys ${KEYS}`,
  ),
  `must be a list of entries, each with ${KEYS}`,
);

interface SourceSets extends SetFamily {
  sourceNameOf(baseUrl: string): string | undefined;
}

/** The `source:*` sets of a sources file. An entry's `url` is a base URL, or may be a source's name. */
export function readSourcesFile(path: string, byName: boolean, logger: Logger): SourceSets {
  const file = readYamlFile(path);
  const written = file
    .check(ENTRIES, file.value ?? [])
    .map((entry, index) => ({ ...entry, index, spec: `source:${entry.source}` }));
  const entries = distinct(written, (entry) => entry.url);
  const byUrl = new Map(entries.map((entry) => [entry.url, entry]));
  const bySource = groupBy(entries, (entry) => entry.source);

  const warned = new Set<number>();
  const warnOnce = ({ index, url }: (typeof written)[number], problem: string): void => {
    if (warned.has(index)) return;
    warned.add(index);
    logger.warn(`${file.placeOf([index, 'url'])}: "${url}" ${problem}`);
  };
  for (const entry of written) {
    if (byUrl.get(entry.url) !== entry) warnOnce(entry, 'is repeated, and the first entry wins');
  }

  const define = (source: string): SetDefinition | undefined => {
    const first = bySource.get(source)?.[0];
    return first && { spec: first.spec, name: first.setname, description: first.description };
  };

  return {
    spec: SOURCE.spec,
    list({ baseUrls, sources }) {
      const inUse = new Set([...baseUrls, ...sources]);
      const listed = new Set<string>();
      for (const entry of entries) {
        if (inUse.has(entry.url)) listed.add(entry.source);
        else warnOnce(entry, 'matches no record: it must be a whole base URL or a source name');
      }
      return [SOURCE, ...[...listed].flatMap((source) => define(source) ?? [])];
    },
    collect({ baseUrl, source }, specs) {
      const ofUrl = baseUrl === undefined ? undefined : byUrl.get(baseUrl)?.spec;
      const ofName = byName && source !== undefined ? byUrl.get(source)?.spec : undefined;
      if (ofUrl !== undefined) specs.push(ofUrl);
      if (ofName !== undefined && ofName !== ofUrl) specs.push(ofName);
    },
    define: (source) => (source === undefined ? SOURCE : define(source)),
    select(source) {
      const members = source === undefined ? entries : (bySource.get(source) ?? []);
      const urls = members.map((entry) => entry.url);
      return urls.length > 0
        ? { by: 'origin', baseUrls: urls, sources: byName ? urls : [] }
        : NO_RECORDS;
    },
    sourceNameOf: (baseUrl) => byUrl.get(baseUrl)?.source,
  };
}
