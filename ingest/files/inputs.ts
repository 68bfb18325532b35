import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { messageOf, SheafError } from '../../model/errors.js';
import { compareText } from '../../model/lists.js';
import { checkExpansion, isGzip, peekInside } from './compression.js';

const CHUNK_SIZE = 64 * 1024;
const NAMED_AS_INPUT = /\.(?:xml|gz|zip)$/i;
/** Hidden files, and what macOS puts in a zip. */
const LITTER = /(?:^|\/)(?:\.(?!\.?\/)|__MACOSX(?:\/|$))/;

export interface InputFile {
  path: string;
  size: number;
  /** Found in a folder under a name that does not promise records. */
  incidental: boolean;
}

/** A file, or an entry of a zip, already decompressed. */
export interface Input {
  name: string;
  incidental: boolean;
  chunks: AsyncIterable<Buffer>;
}

/** The file has been looked at, and is of a kind that Sheaf does not read. */
export class OtherKindOfFile extends SheafError {
  constructor(kind: string) {
    super('BAD_INPUT', `it is ${kind}`);
  }
}

async function walk(folder: string, visited: Set<string>, into: InputFile[]): Promise<void> {
  const real = await realpath(folder);
  if (visited.has(real)) return;
  visited.add(real);
  const names = (await readdir(folder)).filter((name) => !LITTER.test(name)).sort(compareText);
  for (const path of names.map((name) => join(folder, name))) {
    // A link to nothing is reported when it is read, like any other unreadable file.
    const facts = await stat(path).catch(() => undefined);
    if (facts?.isDirectory()) await walk(path, visited, into);
    else if (facts?.isFile() !== false) {
      into.push({ path, size: facts?.size ?? 0, incidental: !NAMED_AS_INPUT.test(path) });
    }
  }
}

/** The files under these paths, in a fixed order. Throws before anything is read if one is missing. */
export async function listFiles(paths: readonly string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  const visited = new Set<string>();
  for (const path of paths) {
    try {
      const facts = await stat(path);
      if (facts.isDirectory()) await walk(path, visited, files);
      else files.push({ path, size: facts.size, incidental: false });
    } catch (error) {
      const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
      const cause = isMissing ? 'there is no such file or folder' : messageOf(error);
      throw new SheafError('NOT_FOUND', `cannot read ${path}: ${cause}`);
    }
  }
  return files;
}

const starts = (head: Buffer, hex: string): boolean => head.toString('hex', 0, 4).startsWith(hex);

function otherKind(head: Buffer): string | undefined {
  if (head.toString('latin1', 257, 262) === 'ustar') return 'a tar archive; unpack it first';
  if (starts(head, '504b')) return 'a zip inside an archive or a pipe; unpack it first';
  if (isGzip(head)) return 'compressed twice; unpack it first';
  if (starts(head, '25504446')) return 'a PDF, not XML';
  return ['425a68', 'fd377a58', '28b52ffd', '377abcaf'].some((hex) => starts(head, hex))
    ? 'compressed in a way that is not read; use gzip or zip'
    : undefined;
}

/** Also only zeros, which is what a failed copy of a file leaves behind. */
function mayBeXml(head: Buffer): boolean {
  const start = head.toString('latin1', 0, 512);
  return (
    /^\0+$/.test(start) ||
    /^(?:\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)?\s*</.test(start.replaceAll('\0', ''))
  );
}

/** Nothing opens until it is read. */
async function* decompressed(
  open: () => Promise<AsyncIterable<Buffer>>,
  incidental: boolean,
): AsyncGenerator<Buffer> {
  const [head, chunks] = await peekInside(await open());
  const kind = otherKind(head) ?? (incidental && !mayBeXml(head) ? 'not XML' : undefined);
  if (kind && head.length === 0) throw new OtherKindOfFile('empty');
  for await (const chunk of chunks) {
    if (kind) throw new OtherKindOfFile(kind);
    yield chunk;
  }
}

async function* zipEntries(
  file: InputFile,
  onRead: (bytes: number) => void,
): AsyncGenerator<Input> {
  const { openPromise } = await import('yauzl');
  const zip = await openPromise(file.path);
  let expanded = 0;
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith('/') || LITTER.test(entry.fileName)) continue;
    // The library holds each entry to the size that it declares.
    checkExpansion((expanded += entry.uncompressedSize), file.size);
    const incidental = !NAMED_AS_INPUT.test(entry.fileName);
    const share = entry.compressedSize / Math.max(entry.uncompressedSize, 1);
    const open = async (): Promise<AsyncIterable<Buffer>> =>
      counted(await zip.openReadStreamPromise(entry), (bytes) => onRead(bytes * share));
    yield {
      name: `${file.path}/${entry.fileName}`,
      incidental,
      chunks: decompressed(open, incidental),
    };
  }
}

async function* counted(stream: Readable, onRead: (bytes: number) => void): AsyncGenerator<Buffer> {
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    onRead(chunk.length);
    yield chunk;
  }
}

async function isZip({ path, size, incidental }: InputFile): Promise<boolean> {
  // A pipe has no size, and could not be read twice. An office document is a zip too.
  if (size === 0 || incidental) return false;
  const head = (await createReadStream(path, { end: 3 }).toArray()) as Buffer[];
  return starts(Buffer.concat(head), '504b');
}

/** What one file holds. `onRead` is told of the bytes taken from the disk. */
export async function* inputsOf(
  file: InputFile,
  onRead: (bytes: number) => void,
): AsyncGenerator<Input> {
  const { path, incidental } = file;
  if (await isZip(file)) {
    yield* zipEntries(file, onRead);
    return;
  }
  const open = async (): Promise<AsyncIterable<Buffer>> =>
    counted(createReadStream(path, { highWaterMark: CHUNK_SIZE }), onRead);
  yield { name: path, incidental, chunks: decompressed(open, incidental) };
}
