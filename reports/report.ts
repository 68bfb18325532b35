import type { PortalName, Report } from '../model/report.js';
import { reportForPortal } from './portals/report.js';
import { reportOnSource } from './quality/report.js';
import type { ReportInput } from './input.js';

/** What a portal would make of a source or, with no portal, how good its records are. */
export function makeReport(input: ReportInput, portal?: PortalName): Promise<Report> {
  return portal ? reportForPortal(input, portal) : reportOnSource(input);
}
