import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { messageOf, SheafError } from '../../model/errors.js';
import { compareText } from '../../model/lists.js';
import type { Peeked } from '../../text/peek.js';
import { checkExpansion, peekInside, SIGNATURE_SIZE, starts } from './compression.js';
import type { InputStart } from './kind.js';

const CHUNK_SIZE = 256 * 1024;
const NAMED_AS_INPUT = /\.(?:xml|gz|zip)$/i;
/** Hidden files, and what macOS puts in a zip. */
const SYSTEM_FILE = /(?:^|\/)(?:\.(?!\.?\/)|__MACOSX(?:\/|$))/;

export interface InputFile {
  path: string;
  size: number;
  /** Found in a folder under a name that does not promise records. */
  incidental: boolean;
}

/** About how many bytes it holds. Metadata shrinks to a fifth or less when it is compressed. */
export const likelySize = ({ path, size }: InputFile): number =>
  /\.(?:gz|zip|xlsx)$/i.test(path) ? 5 * size : size;

/** A file, or an entry of a zip. Nothing opens until it is asked to. */
export interface UnopenedInput extends Omit<InputStart, 'head'> {
  /** Gives it decompressed. */
  open(): Promise<Peeked>;
}

async function walk(folder: string, visited: Set<string>, into: InputFile[]): Promise<void> {
  const real = await realpath(folder);
  if (visited.has(real)) return;
  visited.add(real);
  const names = (await readdir(folder)).filter((name) => !SYSTEM_FILE.test(name)).sort(compareText);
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

async function* zipEntries(
  file: InputFile,
  onRead: (bytes: number) => void,
): AsyncGenerator<UnopenedInput> {
  const { openPromise } = await import('yauzl');
  const zip = await openPromise(file.path);
  let expanded = 0;
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith('/') || SYSTEM_FILE.test(entry.fileName)) continue;
    // The library holds each entry to the size that it declares.
    checkExpansion((expanded += entry.uncompressedSize), file.size);
    const incidental = !NAMED_AS_INPUT.test(entry.fileName);
    const share = entry.compressedSize / Math.max(entry.uncompressedSize, 1);
    const open = async (): Promise<Peeked> =>
      peekInside(counted(await zip.openReadStreamPromise(entry), (bytes) => onRead(bytes * share)));
    yield { name: `${file.path}/${entry.fileName}`, incidental, open };
  }
}

async function* counted(stream: Readable, onRead: (bytes: number) => void): AsyncGenerator<Buffer> {
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    onRead(chunk.length);
    yield chunk;
  }
}

type IsClaimed = (input: InputStart) => boolean;

async function isArchive(
  { path, size, incidental }: InputFile,
  isClaimed: IsClaimed,
): Promise<boolean> {
  // A pipe has no size, and could not be read twice. An office document is a zip too.
  if (size === 0 || incidental) return false;
  const start = createReadStream(path, { end: SIGNATURE_SIZE - 1 });
  const head = Buffer.concat((await start.toArray()) as Buffer[]);
  return starts(head, '504b') && !isClaimed({ name: path, incidental, head });
}

/**
 * What one file holds. `onRead` is told of the bytes taken from the disk. `isClaimed` tells a zip
 * that is one input, such as a workbook, from an archive.
 */
export async function* inputsOf(
  file: InputFile,
  onRead: (bytes: number) => void,
  isClaimed: IsClaimed,
): AsyncGenerator<UnopenedInput> {
  const { path, incidental } = file;
  if (await isArchive(file, isClaimed)) {
    yield* zipEntries(file, onRead);
    return;
  }
  const open = (): Promise<Peeked> =>
    peekInside(counted(createReadStream(path, { highWaterMark: CHUNK_SIZE }), onRead));
  yield { name: path, incidental, open };
}
