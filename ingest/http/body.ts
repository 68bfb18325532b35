import { closeSync, read, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { inMiB } from '../../xml/limits.js';
import { namelessFile } from '../run/spool.js';
import { PartnerFailure } from './failure.js';

const MIB = 1024 * 1024;
const BODY_LIMITS = { inMemory: 8 * MIB, size: 4096 * MIB } as const;
const CHUNK_SIZE = 64 * 1024;

const readAt = promisify(read);

/** Good enough to look for tags in any encoding, the wide ones included. */
const asText = (chunks: Buffer[]): string =>
  Buffer.concat(chunks).toString('latin1').replaceAll('\0', '');

/** A whole response, so that nothing is committed from one that turns out to be cut off. */
export class Body {
  size = 0;
  private readonly first: Buffer[] = [];
  private readonly last: Buffer[] = [];
  private lastSize = 0;
  private kept: Buffer[] = [];
  private file: number | undefined;

  add(chunk: Buffer): void {
    if (this.size < CHUNK_SIZE) this.first.push(chunk);
    this.last.push(chunk);
    this.lastSize += chunk.length;
    while (this.lastSize - (this.last[0]?.length ?? 0) > CHUNK_SIZE) {
      this.lastSize -= this.last.shift()?.length ?? 0;
    }
    this.size += chunk.length;
    if (this.size > BODY_LIMITS.size) {
      throw new PartnerFailure(
        'rejected',
        `the response passes the size limit of ${inMiB(BODY_LIMITS.size)}`,
      );
    }
    this.kept.push(chunk);
    if (this.size <= BODY_LIMITS.inMemory) return;
    this.file ??= namelessFile();
    writeFileSync(this.file, Buffer.concat(this.kept));
    this.kept = [];
  }

  head(): string {
    return asText(this.first);
  }

  tail(): string {
    return asText(this.last);
  }

  async *chunks(): AsyncGenerator<Buffer> {
    yield* this.kept;
    for (let at = 0; this.file !== undefined && at < this.size; at += CHUNK_SIZE) {
      const buffer = Buffer.allocUnsafe(CHUNK_SIZE);
      const { bytesRead } = await readAt(this.file, buffer, 0, CHUNK_SIZE, at);
      yield buffer.subarray(0, bytesRead);
    }
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }
}
