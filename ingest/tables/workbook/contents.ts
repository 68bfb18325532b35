// What a sheet's cells refer to: the list of sheets, the shared texts and the number formats.
import { posix } from 'node:path';
import { BUILT_IN_FORMATS, numberFormatOf, type NumberFormat } from './numbers.js';
import type { Attributes, WorkbookPackage } from './package.js';

export interface Contents {
  /** Those that are not hidden, in order. */
  sheets: { name: string; path: string }[];
  texts: string[];
  /** The number format of each style. */
  formats: NumberFormat[];
  /** Its dates count from 1904, as in old versions for the Mac. */
  from1904: boolean;
}

/** Gathers the text of a cell from its runs, without the phonetic guides of Japanese text. */
export class CellText {
  private text = '';
  private isInText = false;
  private isInGuide = false;

  open(name: string): void {
    if (name === 'rPh') this.isInGuide = true;
    this.isInText = (name === 't' || name === 'v') && !this.isInGuide;
  }

  add(text: string): void {
    if (this.isInText) this.text += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.isInGuide = false;
    this.isInText = false;
  }

  /** Excel writes a character that XML forbids as `_x000D_`. */
  take(): string {
    const { text } = this;
    this.text = '';
    return text
      .replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
      .replace(/\r\n?/g, '\n')
      .trim();
  }
}

interface Relationship {
  id: string | undefined;
  /** The last word of its URI. */
  type: string;
  path: string;
}

async function relationshipsOf(book: WorkbookPackage, part: string): Promise<Relationship[]> {
  const folder = posix.dirname(part);
  const found: Relationship[] = [];
  await book.read(posix.join(folder, '_rels', `${posix.basename(part)}.rels`), {
    open(name, { Id: id, Type: type = '', Target: target = '' }) {
      const path = target.startsWith('/') ? target.slice(1) : posix.join(folder, target);
      if (name === 'Relationship') found.push({ id, type: posix.basename(type), path });
    },
  });
  return found;
}

async function sharedTexts(book: WorkbookPackage, path: string): Promise<string[]> {
  const texts: string[] = [];
  const cell = new CellText();
  await book.read(path, {
    open: (name) => cell.open(name),
    text: (text) => cell.add(text),
    close(name) {
      cell.close(name);
      if (name === 'si') texts.push(cell.take());
    },
  });
  return texts;
}

async function numberFormats(book: WorkbookPackage, path: string): Promise<Contents['formats']> {
  const byId = new Map(BUILT_IN_FORMATS.map(([id, code]) => [id, numberFormatOf(code)]));
  const formats: Contents['formats'] = [];
  let list = '';
  await book.read(path, {
    open(name, { numFmtId, formatCode = '' }) {
      if (name === 'numFmts' || name === 'cellXfs') list = name;
      if (name === 'numFmt' && list === 'numFmts')
        byId.set(Number(numFmtId), numberFormatOf(formatCode));
      if (name === 'xf' && list === 'cellXfs') formats.push(byId.get(Number(numFmtId)) ?? {});
    },
    close(name) {
      if (name === list) list = '';
    },
  });
  return formats;
}

const relationshipId = (attributes: Attributes): string | undefined =>
  Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];

export async function contentsOf(book: WorkbookPackage): Promise<Contents> {
  const top = await relationshipsOf(book, '');
  const main = top.find(({ type }) => type === 'officeDocument')?.path ?? 'xl/workbook.xml';
  const related = await relationshipsOf(book, main);
  const worksheets = new Map(
    related.filter(({ type }) => type === 'worksheet').map(({ id, path }) => [id, path]),
  );
  const contents: Contents = { sheets: [], texts: [], formats: [], from1904: false };
  await book.read(main, {
    open(element, attributes) {
      const { name = '', state = 'visible', date1904 } = attributes;
      if (element === 'workbookPr') contents.from1904 ||= date1904 === '1' || date1904 === 'true';
      const path = element === 'sheet' ? worksheets.get(relationshipId(attributes)) : undefined;
      if (path !== undefined && state === 'visible') contents.sheets.push({ name, path });
    },
  });
  const [texts, styles] = ['sharedStrings', 'styles'].map((wanted) =>
    related.find(({ type }) => type === wanted),
  );
  if (texts) contents.texts = await sharedTexts(book, texts.path);
  if (styles) contents.formats = await numberFormats(book, styles.path);
  return contents;
}
