import type { QuarantineCause, QuarantineStatus } from '../../api/operations.generated.js';

const CORRECT = 'Ask the partner to send it again, or open an entry and correct it.';

export const CAUSES: Record<QuarantineCause, { name: string; advice: string }> = {
  RIGHTS: {
    name: 'Doubtful rights',
    advice: 'Ask the partner which rights statement applies, and set it.',
  },
  ILL_FORMED: { name: 'Ill-formed record', advice: CORRECT },
  MISSING_TITLE: { name: 'No title', advice: CORRECT },
  MISSING_IDENTIFIER: { name: 'No identifier', advice: CORRECT },
  REPEATED_IDENTIFIER: {
    name: 'Repeated identifier',
    advice: 'Open an entry and give it an identifier of its own, or discard it.',
  },
  MISSING_METADATA: { name: 'No metadata', advice: CORRECT },
  UNSUPPORTED_FORMAT: {
    name: 'Unsupported format',
    advice: 'Harvest the source in another format, and discard these.',
  },
  CHANGED_FORMAT: {
    name: 'Changed format',
    advice: 'The stored record was kept. Ask the partner to send the format that was asked for.',
  },
  LIMIT: { name: 'Past a limit', advice: 'Ask the partner for a smaller record, or discard it.' },
  INTERNAL: {
    name: 'Marked as internal',
    advice: 'The partner means these for its own staff. Discard them, or ask it to lift the mark.',
  },
  UNPROCESSABLE: {
    name: 'A fault in Sheaf',
    advice: 'Report the fault, and check these again after an upgrade.',
  },
};

export const STATUS_NAMES: Record<QuarantineStatus, string> = {
  OPEN: 'Waiting',
  RESOLVED: 'Corrected',
  DISCARDED: 'Discarded',
  UNLISTED: 'No longer listed',
};
