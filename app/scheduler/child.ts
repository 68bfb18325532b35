import { spawn } from 'node:child_process';

/** After this, a child that was asked to stop is killed. What it has committed is safe. */
const GRACE_MS = 5000;
const KEPT_OUTPUT = 256 * 1024;

export interface Ending {
  /** Null when a signal ended it, or it never started. */
  status: number | null;
  stdout: string;
  /** The last line of standard error. */
  errorLine: string;
}

export interface Child {
  ended: Promise<Ending>;
  stop(): Promise<unknown>;
}

/** Runs a script in another process, which learns through its channel when this one is gone. */
export function startChild(args: string[], variables: Record<string, string>, input = ''): Child {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...variables },
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
  });
  // A child that ends before it has read its input says why itself.
  child.stdin?.on('error', () => undefined).end(input);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]?.setEncoding('utf8').on('data', (text: string) => {
      output[name] = (output[name] + text).slice(-KEPT_OUTPUT);
    });
  }
  const ended = new Promise<Ending>((resolve) => {
    child.on('error', (error) => resolve({ status: null, stdout: '', errorLine: error.message }));
    child.on('close', (status, signal) => {
      const errorLine = signal
        ? `it was ended by ${signal}`
        : (output.stderr.trim().split('\n').at(-1) ?? '');
      resolve({ status, stdout: output.stdout, errorLine });
    });
  });
  return {
    ended,
    stop(): Promise<unknown> {
      child.kill('SIGTERM');
      const timer = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
      return ended.finally(() => clearTimeout(timer));
    },
  };
}
