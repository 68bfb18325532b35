import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import * as z from 'zod';
import { messageOf } from '../../../model/errors.js';
import type { Logger } from '../../../telemetry/logger.js';
import type { Sdls } from './select.js';

const Saved = z.array(z.object({ name: z.string(), urlDigest: z.string(), sdl: z.string() }));

/** The last schemas that composed, in a file, so that they outlive a restart during an outage. */
export class SavedSchemas {
  /** A schema is only good for the address that gave it. The address itself may hold a secret. */
  private readonly urlDigests: Map<string, string>;

  constructor(
    private readonly file: string,
    subgraphs: readonly { name: string; url: string }[],
    private readonly logger: Logger,
  ) {
    const digest = (url: string): string => createHash('sha256').update(url).digest('hex');
    this.urlDigests = new Map(subgraphs.map(({ name, url }) => [name, digest(url)]));
  }

  read(): Sdls {
    const { file } = this;
    if (!existsSync(file)) return new Map();
    try {
      const saved = Saved.parse(JSON.parse(readFileSync(file, 'utf8')));
      const current = saved.filter(
        ({ name, urlDigest }) => this.urlDigests.get(name) === urlDigest,
      );
      return new Map(current.map(({ name, sdl }) => [name, sdl]));
    } catch (error) {
      this.logger.warn(
        { file },
        `Cannot read the subgraphs' saved schemas in ${file}: ${messageOf(error)}`,
      );
      return new Map();
    }
  }

  write(sdls: Sdls): void {
    const { file } = this;
    const saved = [...sdls].map(([name, sdl]) => ({
      name,
      urlDigest: this.urlDigests.get(name),
      sdl,
    }));
    const temporary = `${file}.${randomUUID()}`;
    try {
      writeFileSync(temporary, JSON.stringify(saved));
      renameSync(temporary, file);
    } catch (error) {
      if (existsSync(temporary)) rmSync(temporary);
      this.logger.warn(
        { file },
        `Cannot save the subgraphs' schemas, so they will not outlive a restart. Name another file with --subgraph-schema-file: ${messageOf(error)}`,
      );
    }
  }
}
