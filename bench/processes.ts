import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';

// CPU time and memory come from Linux's /proc, so that what is measured runs with no flag or hook.

export const fromRoot = (path: string): string =>
  fileURLToPath(new URL(`../${path}`, import.meta.url));
const MAIN = fromRoot('dist/cli/main.js');

const TICKS_PER_SECOND = 100;
/** The developer's own settings, and proxies, must not reach what is measured. */
const UNWANTED = /^(?:SHEAF_|CDCAGG_|NODE_)|_proxy$/i;

/** Seconds of user and system time: the process's own, and that of its children which have ended. */
export function times(pid: number | 'self'): { own: number; children: number } {
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const sum = (at: number): number =>
    (Number(fields[at]) + Number(fields[at + 1])) / TICKS_PER_SECOND;
  return { own: sum(11), children: sum(13) };
}

/** The kernel's high-water mark of resident memory. 0 once the process has ended. */
function peakMegabytes(pid: number): number {
  try {
    const found = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'latin1'));
    return (Number(found?.[1] ?? 0) * 1024) / 1e6;
  } catch {
    return 0;
  }
}

function launch(command: string, args: string[]) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !UNWANTED.test(name)),
  );
  const child = spawn(command, args, { cwd: tmpdir(), env, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '', lines: 0 };
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    output.stdout = (output.stdout + text).slice(-100_000);
    output.lines += text.split('\n').length - 1;
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    output.stderr = (output.stderr + text).slice(-4000);
  });
  const kill = (): boolean => child.kill('SIGKILL');
  process.once('exit', kill);
  const ended = once(child, 'close').finally(() => process.off('exit', kill));
  return { child, pid: child.pid ?? 0, output, ended };
}

export interface Usage {
  /** Seconds, of all threads and child processes. */
  cpu: number;
  wall: number;
  /** Megabytes. */
  peak: number;
  /** The end of standard output, and how many lines it had in all. */
  stdout: string;
  lines: number;
}

/** Runs a command to its end. `cpu` is right as long as no other child of ours ends meanwhile. */
export async function run(command: string, args: string[], expectedStatus = 0): Promise<Usage> {
  const before = times('self').children;
  const start = performance.now();
  const { pid, output, ended } = launch(command, args);
  let peak = 0;
  const watch = setInterval(() => (peak = Math.max(peak, peakMegabytes(pid))), 20);
  const [status] = await ended.finally(() => clearInterval(watch));
  if (status !== expectedStatus) {
    const { stdout, stderr } = output;
    throw new Error(`${command} ${args.join(' ')} ended with ${status}:\n${stderr}${stdout}`);
  }
  const wall = (performance.now() - start) / 1000;
  return { cpu: times('self').children - before, wall, peak, ...output };
}

export const sheaf = (...args: string[]): Promise<Usage> => run(process.execPath, [MAIN, ...args]);

/** Runs `import` or `harvest`, and fails unless its summary has the `expected` counts. */
export async function ingest(args: string[], expected: Record<string, number>): Promise<Usage> {
  const usage = await run(
    process.execPath,
    [MAIN, ...args, '--json'],
    expected.quarantined ? 3 : 0,
  );
  const summary = JSON.parse(usage.stdout) as Record<string, unknown>;
  for (const [name, count] of Object.entries(expected)) {
    if (summary[name] !== count) throw new Error(`Expected ${count} ${name}: ${usage.stdout}`);
  }
  return usage;
}

export interface Service {
  /** The first URL that it printed, without its query. */
  url: string;
  /** Seconds so far. */
  cpu(): number;
  /** Megabytes so far. */
  peak(): number;
  stop(): Promise<void>;
}

/** Starts a Node program, and waits until it prints a URL: the first group of `announcement`. */
export async function start(args: string[], announcement = /(http:\S+)\n/): Promise<Service> {
  const { child, pid, output, ended } = launch(process.execPath, args);
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const found = announcement.exec(output.stdout)?.[1];
      if (found) resolve(found);
    });
    ended.then(() => reject(new Error(`${args.join(' ')} ended:\n${output.stderr}`)), reject);
  });
  return {
    url,
    cpu: () => times(pid).own + times(pid).children,
    peak: () => peakMegabytes(pid),
    async stop() {
      child.kill();
      await ended;
    },
  };
}

/** `sheaf serve` on a free port. Its `url` is that of OAI-PMH. */
export const serve = (...args: string[]): Promise<Service> =>
  start([MAIN, 'serve', '--port', '0', '--host', '127.0.0.1', ...args], /OAI-PMH +(\S+)\?/);

/** Stops the service when the work is done, or has failed. */
export async function using<T>(
  starting: Promise<Service>,
  work: (service: Service) => Promise<T>,
): Promise<T> {
  const service = await starting;
  return work(service).finally(() => service.stop());
}
