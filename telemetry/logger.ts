import { destination, pino, stdTimeFunctions, type Level, type Logger } from 'pino';

export type { Logger };

/** JSON lines on standard error, written at once so that none is lost when the process ends. */
export function createLogger(level: Level | 'silent' = 'info'): Logger {
  return pino(
    {
      level,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    destination({ fd: 2, sync: true }),
  );
}
