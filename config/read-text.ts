import { readFile, stat } from 'node:fs/promises';
import { messageOf } from '../model/errors.js';
import { decodeText } from '../text/decode.js';
import { normalizeLines } from '../text/lines.js';
import { mistake } from './given.js';

const LARGEST_FILE = 4 * 2 ** 20;

async function readBytes(file: string): Promise<Buffer> {
  try {
    const found = await stat(file);
    if (found.isDirectory()) throw new Error('it is a folder');
    if (found.size > LARGEST_FILE) throw new Error('it is larger than 4 MB');
    return await readFile(file);
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const cause = missing ? 'there is no such file' : messageOf(error);
    throw mistake(file, `cannot read the configuration: ${cause}`);
  }
}

/** A configuration file as any editor saved it, with `\n` between its lines. */
export async function readText(file: string): Promise<string> {
  const text = decodeText(await readBytes(file));
  if (text === undefined || text.includes('\0')) {
    throw mistake(file, 'cannot read the configuration: it is not text');
  }
  return normalizeLines(text);
}
