import { statSync } from 'node:fs';
import { messageOf } from '../model/errors.js';
import type { Logger } from '../telemetry/logger.js';

/** Editors empty a file before they write it, and an empty sources file is a valid one. */
const SAVE_TIME_MS = 1000;
export const BEING_SAVED = 'being saved';

/** Follows links, so that a mounted configuration that is swapped whole is noticed too. */
export function versionOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    if (size === 0 && Math.abs(Date.now() - mtimeMs) < SAVE_TIME_MS) return BEING_SAVED;
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return 'unreadable';
  }
}

/** The last good reading of a file, and of the files that it names. The first must be good. */
export class Reloading<T> {
  current: T;
  private readonly versions = new Map<string, string>();

  constructor(
    private readonly path: string,
    private readonly read: (path: string, watch: (path: string) => void) => T,
    private readonly logger: Logger,
  ) {
    this.current = this.load();
  }

  /** Reads again if any of the files has changed. */
  refresh(): void {
    const changed = [...this.versions].some(([path, known]) => {
      const version = versionOf(path);
      return version !== known && version !== BEING_SAVED;
    });
    if (!changed) return;
    try {
      this.current = this.load();
      this.logger.info(`Reloaded the set file ${this.path}`);
    } catch (error) {
      this.logger.error(`${messageOf(error)}. The last good version stays in use.`);
    }
  }

  private load(): T {
    const watch = (path: string): void => void this.versions.set(path, versionOf(path));
    this.versions.clear();
    watch(this.path);
    return this.read(this.path, watch);
  }
}
