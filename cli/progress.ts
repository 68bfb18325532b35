import type { ProgressDisplay } from '../app/runs/controls.js';
import type { Progress } from '../ingest/run/summary.js';

const BAR_WIDTH = 24;
/** Between two redrawings on a terminal, and between two lines elsewhere. */
const INTERVAL_MS = { terminal: 200, log: 5000 } as const;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function describeProgress({ counts, fraction }: Progress, seconds: number): string {
  const parts = [`${counts.received} records`, `${Math.round(counts.received / seconds)}/s`];
  if (counts.quarantined > 0) parts.push(`${counts.quarantined} quarantined`);
  if (fraction) {
    parts.unshift(`${Math.floor(fraction * 100)}%`);
    parts.push(`${duration((seconds * (1 - fraction)) / fraction)} left`);
  }
  return parts.join(', ');
}

/** Shows a run's progress on standard error: a bar on a terminal, plain lines elsewhere. */
export function progressDisplay(name: string): ProgressDisplay {
  const { stderr } = process;
  const isTerminal = stderr.isTTY && process.env.TERM !== 'dumb';
  const started = performance.now();
  let shown = started;
  const clear = (): void => {
    if (isTerminal) stderr.write('\r\x1b[K');
  };
  const show = (progress: Progress): void => {
    const now = performance.now();
    if (now - shown < INTERVAL_MS[isTerminal ? 'terminal' : 'log']) return;
    shown = now;
    const text = describeProgress(progress, (now - started) / 1000);
    if (!isTerminal) {
      stderr.write(`${name}: ${text}\n`);
      return;
    }
    const filled = '#'.repeat(Math.round((progress.fraction ?? 0) * BAR_WIDTH));
    const bar = progress.fraction === undefined ? '' : `[${filled.padEnd(BAR_WIDTH, '-')}] `;
    clear();
    stderr.write(`${name} ${bar}${text}`.slice(0, (stderr.columns || 80) - 1));
  };
  return { show, clear };
}
