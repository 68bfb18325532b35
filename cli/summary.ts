import type { Summary } from '../ingest/summary.js';
import { OUTCOMES } from '../model/run.js';

/** Partners' text must not move the cursor or start a line of its own. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) =>
    JSON.stringify(character)
      .slice(1, -1)
      .replace(/\p{Cc}/u, '?'),
  );
}

function describe(summary: Summary): string[] {
  const { source, status, received, expected, causes, vanished, held, withheldMedia } = summary;
  const outcomes = OUTCOMES.map((outcome) => `${summary[outcome]} ${outcome}`).join(', ');
  const advertised = expected === undefined ? '' : ` of ${expected} advertised`;
  const lines = [
    `${source}: ${status}${summary.dryRun ? ' (dry run: nothing was written)' : ''}`,
    `  ${received} received${advertised}: ${outcomes}`,
  ];
  const byCause = Object.entries(causes).map(([cause, count]) => `${count} ${cause}`);
  if (byCause.length > 0) lines.push(`  quarantined by cause: ${byCause.join(', ')}`);
  if (vanished > 0) lines.push(`  ${vanished} deleted because the partner no longer has them`);
  if (held > 0) lines.push(`  ${held} deletions held`);
  if (withheldMedia > 0) lines.push(`  ${withheldMedia} media links withheld for their rights`);
  return lines;
}

/** The result on standard output; warnings and the failure on standard error. */
export function printSummary(summary: Summary, json: boolean): void {
  const print = (stream: NodeJS.WriteStream, lines: string[]): void => {
    for (const line of lines) stream.write(`${printable(line)}\n`);
  };
  const warnings = summary.warnings.filter((warning) => !summary.error?.endsWith(warning));
  if (!json)
    print(
      process.stderr,
      warnings.map((warning) => `warning: ${warning}`),
    );
  print(process.stdout, json ? [JSON.stringify(summary)] : describe(summary));
  if (summary.error !== undefined) print(process.stderr, [`sheaf: ${summary.error}`]);
}
