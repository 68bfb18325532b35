import { Arg, Ctx, FieldResolver, Resolver } from 'type-graphql';
import {
  METADATA_TIERS,
  REPORTED_FIELDS,
  type PortalName,
  type TierCounts,
} from '../../model/report.js';
import { reportAsPage } from '../../reports/page/page.js';
import { Admin } from '../../schema/admin/admin.js';
import { Portal, PortalReport, QualityReport, type TierCount } from '../../schema/admin/report.js';
import type { AdminContext } from './context.js';

const listed = (tiers: TierCounts): TierCount[] =>
  METADATA_TIERS.map((tier) => ({ tier, count: tiers[tier] }));

@Resolver(() => Admin)
export class ReportResolver {
  @FieldResolver(() => QualityReport, {
    description: 'How good the records of a source or a draft are. It reads them all.',
  })
  async report(
    @Ctx() { curation }: AdminContext,
    @Arg('source', () => String) source: string,
  ): Promise<QualityReport> {
    const report = await curation.report(source);
    const fields = REPORTED_FIELDS.map((name) => ({ name, ...report.fields[name] }));
    return { ...report, fields, html: reportAsPage(report) };
  }

  @FieldResolver(() => PortalReport, {
    description: 'What a portal would refuse of a source or a draft. It reads all its records.',
  })
  async portalReport(
    @Ctx() { curation }: AdminContext,
    @Arg('source', () => String) source: string,
    @Arg('portal', () => Portal) portal: PortalName,
  ): Promise<PortalReport> {
    const report = await curation.portalReport(source, portal);
    return {
      ...report,
      tiers: report.tiers && listed(report.tiers),
      tierMeasures: report.tierMeasures?.map((each) => ({ ...each, tiers: listed(each.tiers) })),
      html: reportAsPage(report),
    };
  }
}
