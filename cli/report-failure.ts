import { inspect } from 'node:util';
import { CommanderError } from 'commander';
import { SheafError } from '../app/model.js';
import { redact } from '../telemetry/secrets.js';
import { EXIT_STATUS } from './command.js';

/** One line, and nothing in it that a terminal would obey. */
function say(message: string): void {
  process.stderr.write(`sheaf: ${redact(message).replace(/\p{Cc}+/gu, ' ')}\n`);
}

/** The system's errors (a missing file, a full disk) and SQLite's tell their cause well enough. */
function isOutsideFailure(error: unknown): error is NodeJS.ErrnoException {
  if (!(error instanceof Error)) return false;
  const { syscall, code = '' } = error as NodeJS.ErrnoException;
  return (
    syscall !== undefined || /^SQLITE_(FULL|IOERR|CANTOPEN|READONLY|BUSY|CORRUPT|NOTADB)/.test(code)
  );
}

/** Tells the user what went wrong, and gives the exit status. Only a fault shows a stack trace. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return EXIT_STATUS.complete;
    const message = error.message.replace(/^error: /, '').replace(/(?<='--[^=']*)=.*'/s, "'");
    if (error.code !== 'commander.help') say(`${message} (see --help for usage)`);
    return EXIT_STATUS.usage;
  }
  if (error instanceof SheafError) {
    say(error.message);
    return error.code === 'USAGE' ? EXIT_STATUS.usage : EXIT_STATUS.failed;
  }
  if (isOutsideFailure(error)) {
    if (error.code === 'EPIPE') return EXIT_STATUS.complete;
    say(error.message);
  } else {
    process.stderr.write(`sheaf: internal error: ${redact(inspect(error, { depth: 1 }))}\n`);
  }
  return EXIT_STATUS.failed;
}
