import { PORTAL_WRITERS } from '../formats/portals/index.js';
import { WRITERS } from '../formats/registry.js';
import type { SetSelection } from '../model/filter.js';
import type { Header, MetadataFormat } from '../model/record.js';
import type { SetDefinition } from '../model/set.js';
import type { PublicSource } from '../model/source.js';
import type { Seconds } from '../model/time.js';
import type { Sets } from '../sets/sets.js';
import type { ReadStore } from '../store/read-store.js';
import { once } from './once.js';

/** Facts about the whole repository. Each costs at most one store call in a request. */
export interface CatalogueLoaders {
  earliestDatestamp(): Promise<Seconds | undefined>;
  formats(): Promise<MetadataFormat[]>;
  sources(): Promise<PublicSource[]>;
  sourceCounts(): Promise<Map<string, number>>;
  sets(): Promise<SetDefinition[]>;
  setsOf(header: Header): SetDefinition[];
  defineSet(spec: string): SetDefinition;
  selectSet(spec: string): Promise<SetSelection>;
}

/** A format that is written from originals, or for a portal, is offered once some record has used it. */
export function formatsOffered(used: readonly string[]): MetadataFormat[] {
  return [
    ...WRITERS.filter((writer) => !writer.fromOriginal || used.includes(writer.prefix)),
    ...PORTAL_WRITERS.filter((writer) => used.includes(writer.prefix)),
  ].map(({ prefix, namespace, schema }) => ({ prefix, namespace, schema }));
}

export function createCatalogueLoaders(store: ReadStore, sets: Sets): CatalogueLoaders {
  const setValues = once(() => store.setValues());
  return {
    earliestDatestamp: once(() => store.earliestDatestamp()),
    formats: once(async () => formatsOffered(await store.prefixes())),
    sources: once(() => store.sources()),
    sourceCounts: once(() => store.sourceCounts()),
    sets: once(async () => sets.list(await setValues())),
    setsOf: (header) => sets.specsOf(header).map((spec) => sets.define(spec)),
    defineSet: (spec) => sets.define(spec),
    selectSet: (spec) => sets.select(spec, setValues),
  };
}
