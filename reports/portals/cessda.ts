import { unmetCessdaRules } from '../../formats/ddi/cessda-profile.js';
import { codebookWriter } from '../../formats/ddi/codebook-writer.js';
import { metadataOf } from '../../model/record.js';
import type { Requirement } from '../../model/report.js';
import type { Portal } from './portal.js';

const NO_STUDY: Requirement = {
  rule: '/codeBook',
  message: `It is no DDI study, so it is not served as ${codebookWriter.prefix}.`,
  mend: 'Harvest the partner in DDI, if it offers that.',
};

/** It judges the very XML that the catalogue would harvest. */
export const cessda: Portal = {
  label: 'The CESSDA Data Catalogue',
  unmet({ output }) {
    const rendering = output.renderings.get(codebookWriter.prefix);
    return rendering ? unmetCessdaRules(metadataOf(rendering).toString()) : [NO_STUDY];
  },
};
