import { compareText } from '../../model/lists.js';
import { METADATA_TIERS } from '../../model/report.js';
import type {
  PortalName,
  PortalReport,
  Reason,
  Requirement,
  TierCounts,
} from '../../model/report.js';
import { exampleOf, headingOf, type ReportedRecord, type ReportInput } from '../input.js';
import { addExample } from '../value-counter.js';
import { cessda } from './cessda.js';
import { dpla } from './dpla.js';
import { europeana } from './europeana.js';
import { google } from './google.js';
import { openaire } from './openaire.js';
import type { Portal } from './portal.js';

const PORTALS_BY_NAME: Record<PortalName, Portal> = { europeana, dpla, openaire, cessda, google };

const DUPLICATE: Requirement = {
  rule: 'duplicate',
  message: "Another source's version of it is served, and counts in that source's report.",
  mend: 'Nothing needs mending. "sheaf explain" says which source wins.',
};

const noTiers = (): TierCounts => ({ 0: 0, A: 0, B: 0, C: 0 });

class TierTally {
  private readonly tiers = noTiers();
  private readonly measures = new Map<string, NonNullable<PortalReport['tierMeasures']>[number]>();

  constructor(private readonly portal: Portal) {}

  add(record: ReportedRecord): void {
    const measured = this.portal.measure?.(record) ?? [];
    for (const { measure, mend, tier } of measured) {
      const counts = this.measures.get(measure) ?? { measure, mend, tiers: noTiers() };
      this.measures.set(measure, counts);
      counts.tiers[tier]++;
    }
    const lowest = METADATA_TIERS.find((each) => measured.some(({ tier }) => tier === each));
    if (lowest) this.tiers[lowest]++;
  }

  get counts(): Pick<PortalReport, 'tiers' | 'tierMeasures'> {
    return this.portal.measure
      ? { tiers: this.tiers, tierMeasures: [...this.measures.values()] }
      : {};
  }
}

/** What a portal would make of a source's records, in one pass over them. */
export async function reportForPortal(input: ReportInput, name: PortalName): Promise<PortalReport> {
  const portal = PORTALS_BY_NAME[name];
  const reasons = new Map<string, Reason>();
  const tiers = new TierTally(portal);
  const counts = { records: 0, accepted: 0 };
  for await (const records of input.records) {
    for (const record of records) {
      counts.records++;
      const unmet = record.isDuplicate ? [DUPLICATE] : portal.unmet(record);
      for (const { rule, message, mend } of unmet) {
        const reason = reasons.get(rule) ?? { rule, message, mend, count: 0, examples: [] };
        reasons.set(rule, reason);
        reason.count++;
        addExample(reason.examples, exampleOf(record));
      }
      if (unmet.length > 0) continue;
      counts.accepted++;
      tiers.add(record);
    }
  }
  return {
    ...(await headingOf(input)),
    portal: name,
    portalLabel: portal.label,
    ...counts,
    reasons: [...reasons.values()].sort((a, b) => b.count - a.count || compareText(a.rule, b.rule)),
    ...tiers.counts,
  };
}
