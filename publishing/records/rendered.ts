import type { Interpreted } from '../../formats/interpret.js';
import { portalPrefixesOf } from '../../formats/portals/index.js';
import type { Holding } from '../../model/holding.js';
import { isOpenaireData } from '../../model/openaire.js';
import { titleLanguages, type Body } from '../../model/record.js';
import { withhold } from '../../model/withhold.js';
import type { Output, RecordChange, RecordHead } from '../../store/backend.js';
import { outputOf } from './output.js';

/** Present for an output that a worker has also made ready for the store. */
export type Encoded = Pick<RecordChange, 'encoded'>;

/** All of a public record that does not depend on its earlier version, its sets or its place. */
export interface Rendered extends Pick<
  RecordHead,
  'languages' | 'openaire' | 'sourceIdentifier' | 'baseUrl' | 'publisher'
> {
  output: Output & { json: Buffer } & Encoded;
  withheld: string[];
  /** The prefixes of `output`'s renderings, and then those of the portals that would take it. */
  formats: string[];
  /** Its `publicDigest`, where that has been made already. */
  digest?: string;
}

/** `interpreted` is absent when the record's original can no longer be read. */
export function renderPublic(
  body: Body,
  withheld: string[],
  interpreted: Interpreted | undefined,
  holding: Pick<Holding, 'identifier' | 'provenance' | 'part'>,
  parentId?: string,
): Rendered {
  const own = interpreted?.reading.header;
  const [direct] = holding.provenance;
  const sourceIdentifier = own ? direct?.identifier : withhold(holding.identifier, withheld);
  const output = outputOf(body, withheld, interpreted, holding);
  return {
    output,
    withheld,
    formats: [
      ...output.renderings.keys(),
      ...portalPrefixesOf({ body, sourceIdentifier, parentId }),
    ],
    languages: own?.languages ?? titleLanguages(body.content),
    openaire: isOpenaireData(body.content),
    sourceIdentifier,
    baseUrl: own ? own.baseUrl : direct?.baseUrl,
    publisher: own ? own.publisher : direct?.baseUrl,
  };
}
