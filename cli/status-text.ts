import { formatTime, OUTCOMES } from '../app/model.js';
import type { RunReport, SourceStatus } from '../ingest/run/status.js';
import { print, printJson } from './print.js';

const TIMES = new Set(['startedAt', 'updatedAt', 'lastSuccess', 'pausedUntil']);

const withTimes = (key: string, value: unknown): unknown =>
  TIMES.has(key) && typeof value === 'number' ? formatTime(value) : value;

export function describeSource({ name, url, prefix, set, paths, draft }: SourceStatus): string {
  const asked = [prefix, set && `set ${set}`].filter(Boolean).join(', ');
  const origin = paths?.join(', ') ?? (url && `${url}${asked && ` (${asked})`}`);
  return `${name}${draft ? ' (draft)' : ''}: ${origin ?? 'imported files'}`;
}

function describeRun({ kind, status, startedAt, counts, error }: RunReport): string {
  const outcomes = OUTCOMES.filter((each) => counts[each] > 0).map(
    (each) => `, ${counts[each]} ${each}`,
  );
  return `  ${formatTime(startedAt)}  ${kind} ${status}: ${counts.received} received${outcomes.join('')}${error ? `; ${error}` : ''}`;
}

export function describeStatus(source: SourceStatus): string[] {
  const { records, quarantined, lastSuccess, resumesAfter, pausedUntil, runs } = source;
  const causes = Object.entries(source.causes).map(([cause, count]) => `${count} ${cause}`);
  const isRunning = runs[0]?.status === 'running';
  return [
    describeSource(source),
    source.contact !== undefined && `  contact: ${source.contact}`,
    `  ${records} records, ${quarantined} in quarantine${quarantined > 0 ? ` (${causes.join(', ')})` : ''}`,
    source.held > 0 &&
      `  deletions held: ${source.held}; see "sheaf deletions list ${source.name}"`,
    `  last success: ${lastSuccess === undefined ? 'never' : formatTime(lastSuccess)}`,
    resumesAfter !== undefined &&
      !isRunning &&
      `  the next harvest goes on after ${resumesAfter} records`,
    pausedUntil !== undefined &&
      `  the partner has asked for no requests before ${formatTime(pausedUntil)}`,
    ...runs.map(describeRun),
  ].filter((line) => line !== false);
}

export function printSources(
  sources: SourceStatus[],
  json: boolean,
  describe: (source: SourceStatus) => string | string[],
): void {
  if (json) printJson({ sources }, withTimes);
  else print(sources.length > 0 ? sources.flatMap(describe) : ['There are no sources.']);
}
