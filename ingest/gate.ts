import { lacksPublicationYear } from '../formats/datacite/publication-year.js';
import type { Reading } from '../formats/format.js';
import { titleOf } from '../model/content.js';
import { faultsOf } from '../model/contract.js';
import { filesOf } from '../model/files.js';
import { isOpenaireData, recogniseDoi } from '../model/openaire.js';
import { mediaOf } from '../model/publish.js';
import type { Rejection } from '../model/quarantine.js';
import { decideRights, restrictionsOf, type RightsDecision } from '../model/rights.js';
import type { Policy } from '../model/source.js';
import { currentTime } from '../model/time.js';
import type { RecordEntry, RejectedEntry } from '../publishing/batch.js';
import type { Notes } from './run/notes.js';

/** A record that has been read, and may still lack what the gate demands. */
export type Applicant = Omit<RecordEntry, 'identifier' | 'refusal'> & { identifier?: string };

/** What the quarantine keeps of a record. */
export type Evidence = Pick<Rejection, 'raw' | 'rawIsCut'>;

/** The one gate, for both front doors and for all that is offered again. */
export class Gate {
  constructor(
    readonly policy: Policy,
    readonly notes: Notes,
  ) {}

  /** `evidence` is asked only when the record fails. */
  judge(
    applicant: Applicant,
    place: string,
    evidence: () => Evidence,
  ): RecordEntry | RejectedEntry {
    const { identifier, reading, provenance, datestamp, part } = applicant;
    const title = titleOf(reading.content);
    const decision = decideRights(reading.rights, mediaOf(reading.content), this.policy);
    // A component stands or falls with its finding aid.
    const faults = part ? [] : faultsOf(identifier, title, decision);
    if (reading.internal && !part) faults.unshift({ cause: 'internal', message: reading.internal });
    for (const warning of reading.warnings ?? []) this.notes.warn(warning, place);

    const [fault, ...others] = faults;
    if (!fault) {
      this.observe(reading, decision, place);
      return applicant as RecordEntry;
    }
    const rejection: Rejection = {
      identifier,
      title,
      faults: [fault, ...others],
      ...evidence(),
      restrictions: restrictionsOf(decision),
      place,
      provenance,
      datestamp,
    };
    const isAboutRightsAlone = faults.every(({ cause }) => cause === 'rights');
    if (!isAboutRightsAlone || identifier === undefined) return { type: 'rejected', rejection };
    return { ...applicant, identifier, refusal: rejection };
  }

  private observe({ content, rights }: Reading, decision: RightsDecision, place: string): void {
    const { figures } = this.notes;
    const isEmbargoed = rights.embargoEnd !== undefined && rights.embargoEnd > currentTime();
    const gated = decision.media.filter((tier) => isEmbargoed || tier.access !== 'OPEN');
    figures.withheldMedia += gated.length + (isEmbargoed ? filesOf(content).length : 0);
    const recognised = recogniseDoi(content);
    if (!isOpenaireData(this.policy.recogniseDois ? recognised : content)) {
      if (recognised !== content) figures.unrecognisedDois++;
    } else if (lacksPublicationYear(content)) {
      this.notes.warn(
        'the record has no year, so its oai_datacite does not meet that schema',
        place,
      );
    }
  }
}
