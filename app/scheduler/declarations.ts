import { findYaml, parseYaml, readYaml, type Configuration } from '../../config/configuration.js';
import { messageOf } from '../../model/errors.js';
import { BEING_SAVED, versionOf } from '../../sets/reloading.js';
import type { Logger } from '../../telemetry/logger.js';
import { redact } from '../../telemetry/secrets.js';

type Reading = Pick<Configuration, 'sources' | 'yaml'>;

/** What `sheaf.yaml` declares, as it was last read without a mistake. */
export class Declarations {
  /** Why the file as it is now is not in force. */
  error: string | undefined;
  private version: string | undefined;
  private refreshing: Promise<void> | undefined;

  constructor(
    public current: Reading,
    /** What `--config` named, and the working folder. */
    private readonly place: { named?: string; cwd: string },
    private readonly logger: Logger,
  ) {}

  /** Reads the file again if it has changed. `current` is then another object. */
  refresh(): Promise<void> {
    return (this.refreshing ??= this.read().finally(() => (this.refreshing = undefined)));
  }

  private async read(): Promise<void> {
    const { named, cwd } = this.place;
    // A file that has gone is a mistake like any other: an editor may be replacing it.
    const path = findYaml(named, cwd) ?? this.current.yaml?.path;
    if (path === undefined) {
      this.error = undefined;
      return;
    }
    const version = versionOf(path);
    if (version === this.version || version === BEING_SAVED) return;
    this.version = version;
    try {
      const yaml = await readYaml(path);
      if (yaml.text !== this.current.yaml?.text) {
        this.current = { yaml, sources: (await parseYaml(yaml)).sources };
        this.logger.info(`Reloaded the sources of ${path}`);
      }
      this.error = undefined;
    } catch (error) {
      this.error = redact(messageOf(error));
      this.logger.error(`${this.error} (the last good version stays in force)`);
    }
  }
}
