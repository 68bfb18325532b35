import { redactValue } from '../../telemetry/secrets.js';
import type { Reviews } from '../../ingest/curation/review.js';
import { SheafError } from '../../model/errors.js';
import type { WriteStore } from '../../store/write-store.js';
import type { Outcome } from '../command.js';
import { printable, printSummary } from '../summary.js';

// What the curator's commands share.

const MOST_CHANGES_SHOWN = 50;

/** None of them makes a store. */
export async function withStore<Result>(
  location: string,
  access: 'read' | 'write',
  work: (store: WriteStore) => Promise<Result>,
): Promise<Result> {
  if (/^https?:/i.test(location)) {
    throw new SheafError(
      'UNSUPPORTED',
      `a DocStore cannot be curated: move to a store of your own with "sheaf copy ${redactValue(location)} --store FILE"`,
    );
  }
  const { openWriteStore } = await import('../../store/open.js');
  const store = await openWriteStore(location, { readonly: access === 'read' });
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

export function print(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export function printJson(value: unknown): void {
  // JSON leaves DEL and the C1 controls as they are, and some terminals obey them.
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  process.stdout.write(`${JSON.stringify(value).replace(/\p{Cc}/gu, escaped)}\n`);
}

export function printReviews(reviews: Reviews, json: boolean): Outcome {
  const { changes, sources, status, error, dryRun } = reviews;
  if (json) {
    printJson(reviews);
    if (error !== undefined) print([`sheaf: ${error}`], process.stderr);
    return status;
  }
  for (const summary of sources) printSummary(summary, false);
  if (sources.length === 0) print(['The store has no sources.']);
  if (!dryRun) return status;
  const shown = changes.slice(0, MOST_CHANGES_SHOWN);
  print(shown.map((each) => `would be ${each.outcome}: ${each.source}  ${each.identifier}`));
  if (changes.length > shown.length) print(['and more, of which --json lists the first thousand']);
  return status;
}
