import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { compareText, distinct } from '../model/lists.js';
import type { SetDefinition } from '../model/set.js';
import type { Logger } from '../telemetry/logger.js';
import { BUILT_IN_SPECS } from './built-in.js';
import { NO_RECORDS, type SetFamily } from './family.js';
import {
  badFile,
  expected,
  optionalText,
  readYamlFile,
  specPart,
  text,
  type YamlFile,
} from './yaml-file.js';

const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.array(item, { error: expected('a list') }).min(1, 'is empty');

const TOP = z.object(
  {
    spec: specPart.refine((spec) => !BUILT_IN_SPECS.includes(spec), 'names a built-in set'),
    name: text,
    description: optionalText,
    nodes: listOf(z.unknown()),
  },
  'must have the keys "spec", "name" and "nodes"',
);

const NODE = z.object(
  {
    path: z.never('is allowed only in the main file').optional(),
    spec: specPart,
    name: text,
    description: optionalText,
    identifiers: listOf(text),
  },
  'must have the keys "spec", "name" and "identifiers"',
);

type SetNode = z.infer<typeof NODE> & { place: string };

function nodeAt(file: YamlFile, value: unknown, path: PropertyKey[]): SetNode {
  return { ...file.check(NODE, value, path), place: file.placeOf([...path, 'spec']) };
}

function externalNodes(file: YamlFile): SetNode[] {
  if (!Array.isArray(file.value)) return [nodeAt(file, file.value, [])];
  return file.check(listOf(z.unknown()), file.value).map((node, at) => nodeAt(file, node, [at]));
}

function familyOf(top: SetDefinition, nodes: SetNode[]): SetFamily {
  const children = new Map<string, { set: SetDefinition; ids: string[]; place: string }>();
  const specsById = new Map<string, string[]>();
  for (const { spec, name, description, identifiers, place } of nodes) {
    const earlier = children.get(spec);
    if (earlier) throw badFile(place, `the spec "${spec}" is already used at ${earlier.place}`);
    const set = { spec: `${top.spec}:${spec}`, name, description };
    const ids = distinct(identifiers).sort(compareText);
    children.set(spec, { set, ids, place });
    for (const id of ids) specsById.set(id, [...(specsById.get(id) ?? []), set.spec]);
  }
  const everyId = [...specsById.keys()].sort(compareText);
  return {
    spec: top.spec,
    list: () => [top, ...Array.from(children.values(), (child) => child.set)],
    collect({ id }, specs) {
      const own = specsById.get(id);
      if (own) specs.push(...own);
    },
    define: (child) => (child === undefined ? top : children.get(child)?.set),
    select(child) {
      const ids = child === undefined ? everyId : children.get(child)?.ids;
      return ids ? { by: 'identifiers', ids } : NO_RECORDS;
    },
  };
}

/** The configurable set. `watch` is told of each external file before it is read. */
export function readConfigurableFile(
  path: string,
  watch: (path: string) => void,
  logger: Logger,
): SetFamily {
  const file = readYamlFile(path);
  const { nodes: written, ...top } = file.check(TOP, file.value);
  const nodes = written.flatMap((node, index) => {
    if (typeof node !== 'object' || node === null || !('path' in node)) {
      return [nodeAt(file, node, ['nodes', index])];
    }
    const at = ['nodes', index, 'path'];
    const named = file.check(text, node.path, at);
    // The repo handler starts from the working directory; people expect the main file's folder.
    const candidates = [resolve(named), resolve(dirname(path), named)];
    candidates.forEach(watch);
    return externalNodes(readYamlFile(candidates.find(existsSync) ?? named, file.placeOf(at)));
  });
  for (const { identifiers, place } of nodes) {
    const prefixed = identifiers.find((id) => id.startsWith('oai:'));
    if (prefixed === undefined) continue;
    logger.warn(
      `${place}: "${prefixed}" will not match: write our identifier, without a namespace`,
    );
  }
  return familyOf(top, nodes);
}
