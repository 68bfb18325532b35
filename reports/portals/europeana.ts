import { edmWriter } from '../../formats/portals/edm.js';
import { metadataTiersOf } from '../../formats/portals/metadata-tiers.js';
import { PortalRecord } from '../../formats/portals/portal-record.js';
import type { ReportedRecord } from '../input.js';
import { failed, type Portal } from './portal.js';

const portalRecordOf = ({ head, output: { body } }: ReportedRecord): PortalRecord =>
  new PortalRecord({ ...head, body });

/** By the very checks that decide the `edm` list. The tiers are measured on the EDM that is served. */
export const europeana: Portal = {
  label: 'Europeana',
  unmet: (record) => failed(edmWriter.checks, portalRecordOf(record)),
  measure(record) {
    const xml = edmWriter.write(portalRecordOf(record), {
      identifier: record.head.id,
      provider: '',
    });
    const { language, enablingElements, contextualEntities } = metadataTiersOf(xml);
    return [
      {
        measure: 'Language tags',
        tier: language,
        mend: 'Tiers A, B and C need a language on 25, 50 and 75% of the properties. Set default-language.',
      },
      {
        measure: 'Enabling elements',
        tier: enablingElements,
        mend: 'They need 1, 3 and 4 properties that give a date, a type or form, an agent or a place. Select more under "fields".',
      },
      {
        measure: 'Contextual entities',
        tier: contextualEntities,
        mend: 'Tiers B and C need 1 and 2 kinds of: a date that can be read, an agent with years of life, a place with a position, a concept with a broader or matching one. Map dates that are in doubt, and ask the partner for the rest.',
      },
    ];
  },
};
