import { destination, pino, stdTimeFunctions, type LevelWithSilent, type Logger } from 'pino';
import { redact } from './secrets.js';

export type { Logger };
export type LogLevel = LevelWithSilent;

/** JSON lines on standard error, written at once so that none is lost when the process ends. */
export function createLogger(level: LogLevel = 'info'): Logger {
  return pino(
    {
      level,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      // Here, so that a password inside a library's error is caught too.
      hooks: { streamWrite: redact },
    },
    destination({ fd: 2, sync: true }),
  );
}
