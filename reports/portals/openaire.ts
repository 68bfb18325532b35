import { openaireWriter } from '../../formats/portals/openaire.js';
import { PortalRecord } from '../../formats/portals/portal-record.js';
import { failed, type Portal } from './portal.js';

/** By the very checks that decide the `oai_openaire` list. */
export const openaire: Portal = {
  label: 'OpenAIRE',
  unmet: ({ head, output: { body } }) =>
    failed(openaireWriter.checks, new PortalRecord({ ...head, body })),
};
