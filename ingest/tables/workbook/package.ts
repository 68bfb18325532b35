// A workbook is a zip of XML parts (ECMA-376). Libraries for it hold a whole sheet in memory, so the
// parts are streamed here.
import { closeSync, writeFileSync } from 'node:fs';
import { fromFdPromise, type Entry, type ZipFile } from 'yauzl';
import { messageOf, SheafError } from '../../../model/errors.js';
import { decodeChunks } from '../../../text/decode.js';
import { inMiB, XML_LIMITS } from '../../../xml/limits.js';
import { SaxesParser } from '../../../xml/saxes.js';
import { checkExpansion } from '../../files/compression.js';
import { inTemporaryFolder, namelessFile } from '../../run/spool.js';
import { TABLE_LIMITS } from '../row.js';

const MOST_PARTS = 100_000;
/** For a part whose content stays in memory, such as the texts that the cells share. */
const LARGEST_KEPT_PART = 256 * 1024 * 1024;

export type Attributes = Record<string, string | undefined>;

/** Elements are given by their local names. */
export interface PartHandlers {
  open?: (name: string, attributes: Attributes) => void;
  text?: (text: string) => void;
  close?: (name: string) => void;
}

export const refusal = (message: string): SheafError => new SheafError('BAD_INPUT', message);

const damaged = (error: unknown): SheafError =>
  error instanceof SheafError ? error : refusal(`the workbook is damaged (${messageOf(error)})`);

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

export class WorkbookPackage {
  private readonly parts = new Map<string, Entry>();

  private constructor(private readonly zip: ZipFile) {}

  /** A zip has its directory at the end, so the bytes go to a temporary file first. */
  static async open(chunks: AsyncIterable<Buffer>): Promise<WorkbookPackage> {
    const file = namelessFile();
    let opened: WorkbookPackage | undefined;
    try {
      for await (const chunk of chunks) inTemporaryFolder(() => writeFileSync(file, chunk));
      opened = new WorkbookPackage(await fromFdPromise(file, { autoClose: false }));
      await opened.listParts();
      return opened;
    } catch (error) {
      if (opened) opened.close();
      else closeSync(file);
      throw damaged(error);
    }
  }

  private async listParts(): Promise<void> {
    if (this.zip.entryCount > MOST_PARTS) throw refusal(`it has more than ${MOST_PARTS} parts`);
    let expanded = 0;
    for await (const entry of this.zip.eachEntry()) {
      // The library holds each entry to the size that it declares.
      this.checkExpansion((expanded += entry.uncompressedSize));
      this.parts.set(entry.fileName.toLowerCase(), entry);
    }
  }

  checkExpansion(expanded: number): void {
    checkExpansion(expanded, this.zip.fileSize);
  }

  /** Reads a part, and pauses after each piece of it. */
  async *stream(path: string, { open, text, close }: PartHandlers): AsyncGenerator<void> {
    const entry = this.parts.get(path.toLowerCase());
    if (!entry) throw refusal(`it is not an Excel workbook: it has no ${path}`);
    const parser = new SaxesParser({ xmlns: false, fileName: path } as const);
    let [depth, sinceTag] = [0, 0];
    parser.on('opentag', ({ name, attributes }) => {
      if (++depth > XML_LIMITS.depth) throw refusal(`${path} is nested too deeply`);
      sinceTag = 0;
      open?.(localName(name), attributes);
    });
    parser.on('closetag', ({ name }) => {
      depth--;
      close?.(localName(name));
    });
    if (text) for (const event of ['text', 'cdata'] as const) parser.on(event, text);
    try {
      const bytes = await this.zip.openReadStreamPromise(entry);
      for await (const piece of decodeChunks(bytes, 'utf-8')) {
        if ((sinceTag += piece.length) > 2 * TABLE_LIMITS.row) {
          throw refusal(`a cell passes the limit of ${inMiB(TABLE_LIMITS.cell)}`);
        }
        parser.write(piece);
        yield;
      }
      parser.close();
    } catch (error) {
      throw damaged(error);
    }
  }

  /** Reads all of a part whose content will be kept. */
  async read(path: string, handlers: PartHandlers): Promise<void> {
    if ((this.parts.get(path.toLowerCase())?.uncompressedSize ?? 0) > LARGEST_KEPT_PART) {
      throw refusal(
        `${path} passes the limit of ${inMiB(LARGEST_KEPT_PART)}; save the sheet as CSV`,
      );
    }
    const pieces = this.stream(path, handlers);
    while (!(await pieces.next()).done);
  }

  close(): void {
    this.zip.close();
  }
}
