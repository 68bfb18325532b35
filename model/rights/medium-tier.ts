import type { Assessment } from './coverage.js';
import type { Findings } from './findings.js';
import { isOpen, type Tier } from './tier.js';
import type { WARNINGS } from './warnings.js';

export const UNSTATED: Tier = { access: 'METADATA_ONLY', rule: 'unstated' };
const RESERVED: Tier = { access: 'METADATA_ONLY', rule: 'reserved' };
const NOT_IN_FORCE: Tier = { access: 'METADATA_ONLY', rule: 'not-in-force' };

/** What the record around a medium says, and what its source assumes. */
export interface RecordContext extends Assessment {
  /** The wording that closes the whole record, in whichever scope it stands. */
  closedBy?: string;
  /** A restriction on the metadata or the physical object. It keeps an open default from applying. */
  reservedInOtherScope?: string;
  sourceDefault?: Tier;
  /** Notes a wording that kept something closed. Does nothing when there is no wording. */
  warn: (kind: keyof typeof WARNINGS, wording: string | undefined) => void;
}

/** The nearest statement decides: the medium's, the record's, then the source's default. */
function byStatement(medium: Findings, record: RecordContext, ofOtherScope?: Tier): Tier {
  const { coverage, sourceDefault, warn } = record;
  if (medium.tier) return medium.tier;

  const notInForce = medium.notInForce ?? coverage.notInForce;
  if (notInForce !== undefined) {
    warn('notInForce', notInForce);
    return NOT_IN_FORCE;
  }

  const tier = coverage.tier ?? ofOtherScope ?? sourceDefault ?? UNSTATED;
  const isDefault = tier === sourceDefault;
  // The caller closes it, and "closed" tells a curator more than "reserved" does.
  if (isDefault && (medium.closedBy ?? record.closedBy) !== undefined) return tier;

  const againstDefault =
    medium.stricterThanDefault ?? coverage.reservedBy ?? record.reservedInOtherScope;
  const reservedBy = medium.reservedBy ?? (isDefault ? againstDefault : undefined);
  if (!isOpen(tier) || reservedBy === undefined) return tier;
  // A note that stopped inheritance has a warning of its own.
  if (reservedBy !== record.stoppedBy) warn('reserved', reservedBy);
  return RESERVED;
}

/**
 * The tier of one medium: that of the nearest statement, unless access is limited. `ofOtherScope` is
 * for a record without media, which may fall back on a statement about its metadata or its object.
 */
export function tierOfMedium(medium: Findings, record: RecordContext, ofOtherScope?: Tier): Tier {
  const { coverage, own, warn } = record;
  const tier = byStatement(medium, record, ofOtherScope);
  if (isOpen(tier)) {
    const closedBy = medium.closedBy ?? record.closedBy;
    if (closedBy === undefined) return tier;
    warn('closed', closedBy);
    const statement = tier === record.sourceDefault ? undefined : tier.statement;
    return { access: 'METADATA_ONLY', statement, rule: 'closed' };
  }
  warn('citedRestriction', medium.citedRestriction ?? own.citedRestriction);
  if (!medium.tier && !coverage.tier) {
    warn('cited', medium.cited ?? own.cited);
    warn('stopped', record.stoppedBy);
  }
  return tier;
}
