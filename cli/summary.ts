import type { Summary } from '../ingest/run/summary.js';
import { OUTCOMES } from '../app/model.js';
import { print, printJson, printWarnings } from './print.js';

function describe(summary: Summary): string[] {
  const { source, status, received, expected, causes, vanished, held, withheldMedia } = summary;
  const shown = OUTCOMES.filter((outcome) => outcome !== 'skipped' || summary.skipped > 0);
  const outcomes = shown.map((outcome) => `${summary[outcome]} ${outcome}`).join(', ');
  const advertised = expected === undefined ? '' : ` of ${expected} advertised`;
  const lines = [
    `${source}: ${status}${summary.dryRun ? ' (dry run: nothing was written)' : ''}`,
    `  ${received} received${advertised}: ${outcomes}`,
  ];
  const byCause = Object.entries(causes).map(([cause, count]) => `${count} ${cause}`);
  if (byCause.length > 0) lines.push(`  quarantined by cause: ${byCause.join(', ')}`);
  if (vanished > 0) lines.push(`  ${vanished} deleted because the partner no longer has them`);
  if (held > 0) lines.push(`  ${held} deletions held`);
  if (withheldMedia === 1) lines.push('  1 media link withheld for its rights');
  if (withheldMedia > 1) lines.push(`  ${withheldMedia} media links withheld for their rights`);
  if (summary.draft) lines.push(`  a draft: not public until "sheaf source publish ${source}"`);
  return lines;
}

/** The result on standard output; warnings and the failure on standard error. */
export function printSummary(summary: Summary, json: boolean): void {
  const { warnings, error } = summary;
  if (json) printJson(summary);
  else {
    printWarnings(warnings.filter((warning) => !error?.endsWith(warning)));
    print(describe(summary));
  }
  if (error !== undefined) print([`sheaf: ${error}`], process.stderr);
}
