import type { Provenance } from '../model/provenance.js';
import { containersOf, type Rendering } from '../model/record.js';
import { idsIn } from '../xml/ids.js';
import type { FormatWriter, Renderable } from './format.js';
import { writeProvenance } from './provenance.js';
import { WRITERS } from './registry.js';

export function writersFor(record: Renderable): FormatWriter[] {
  return WRITERS.filter((writer) => writer.offers(record));
}

export function render(writer: FormatWriter, record: Renderable, chain: Provenance): Rendering {
  const metadata = writer.write(record);
  const ids = writer.hasNoIds ? [] : idsIn(metadata);
  return { containers: containersOf(metadata, writeProvenance(chain)), ids };
}
