import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, SheafError } from '../../model/errors.js';

const BUFFERED_BYTES = 1024 * 1024;

/** Runs work on a temporary file. Its failure is the machine's, and must not pass for the input's. */
export function inTemporaryFolder<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const message = `cannot use the temporary folder ${tmpdir()} (${messageOf(error)}); make room there, or name another with TMPDIR`;
    throw new SheafError('NO_TEMPORARY_FILE', message, { cause: error });
  }
}

/** The descriptor of a temporary file that vanishes with the process. */
export function namelessFile(): number {
  const path = join(tmpdir(), `sheaf-${randomUUID()}`);
  return inTemporaryFolder(() => {
    const file = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return file;
  });
}

/** Values put aside for later. Beyond a little, they go to a file that vanishes with the process. */
export class Spool<Value> {
  private readonly starts: number[] = [];
  private readonly lengths: number[] = [];
  private buffered: Buffer[] = [];
  private written = 0;
  private file: number | undefined;
  size = 0;

  /** Keeps a place in the order, for a value that is only known later. */
  reserve(): number {
    this.starts.push(0);
    return this.lengths.push(0) - 1;
  }

  put(value: Value, place = this.reserve()): void {
    const bytes = Buffer.from(JSON.stringify(value));
    this.starts[place] = this.size;
    this.lengths[place] = bytes.length;
    this.buffered.push(bytes);
    this.size += bytes.length;
    if (this.size - this.written > BUFFERED_BYTES) this.spill();
  }

  private spill(): void {
    const file = (this.file ??= namelessFile());
    inTemporaryFolder(() => writeFileSync(file, Buffer.concat(this.buffered)));
    this.buffered = [];
    this.written = this.size;
  }

  /** The value at a place that has been filled. */
  at(place: number): Value {
    const [start = 0, length = 0] = [this.starts[place], this.lengths[place]];
    const { file } = this;
    let bytes: Buffer;
    if (file === undefined) {
      if (this.buffered.length > 1) this.buffered = [Buffer.concat(this.buffered)];
      bytes = (this.buffered[0] ?? Buffer.alloc(0)).subarray(start, start + length);
    } else {
      if (this.written < this.size) this.spill();
      const read = (bytes = Buffer.allocUnsafe(length));
      inTemporaryFolder(() => readSync(file, read, 0, length, start));
    }
    return JSON.parse(bytes.toString()) as Value;
  }

  /** In the order of their places. A place that was never filled is passed over. */
  *[Symbol.iterator](): Generator<Value> {
    for (const [place, length] of this.lengths.entries()) if (length > 0) yield this.at(place);
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }
}
