import { readFile, stat } from 'node:fs/promises';
import { messageOf } from '../model/errors.js';
import { mistake } from './given.js';

const LARGEST_FILE = 4 * 2 ** 20;

function encodingOf(bytes: Buffer): string {
  if (bytes[0] === 0xff || bytes[1] === 0) return 'utf-16le';
  return bytes[0] === 0xfe || bytes[0] === 0 ? 'utf-16be' : 'utf-8';
}

async function decode(bytes: Buffer): Promise<string> {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    // Some Node versions decode windows-1252 as Latin-1, which has no quotes, dashes or euro sign.
    const { default: iconv } = await import('iconv-lite');
    return iconv.decode(bytes, 'windows-1252');
  }
}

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
  const text = await decode(await readBytes(file));
  if (text.includes('\0')) throw mistake(file, 'cannot read the configuration: it is not text');
  // eslint-disable-next-line no-control-regex -- DOS tools end a file with Ctrl-Z.
  return text.replace(/\r+\n|\r/g, '\n').replace(/\x1a\s*$/, '');
}
