import { crc32, deflateRawSync } from 'node:zlib';

/** A zip of these names and texts. */
function zipOf(files: Record<string, string>): Buffer {
  const [locals, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const [path, text] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(text)];
    const packed = deflateRawSync(bytes);
    const facts = Buffer.alloc(26);
    facts.writeUInt16LE(20, 0);
    facts.writeUInt16LE(8, 4);
    facts.writeUInt32LE(crc32(bytes), 10);
    facts.writeUInt32LE(packed.length, 14);
    facts.writeUInt32LE(bytes.length, 18);
    facts.writeUInt16LE(name.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    locals.push(Buffer.from('504b0304', 'hex'), facts, name, packed);
    directory.push(Buffer.from('504b01021400', 'hex'), facts, place, name);
    offset += 30 + name.length + packed.length;
  }
  const end = Buffer.alloc(22);
  end.write('504b0506', 'hex');
  for (const at of [8, 10]) end.writeUInt16LE(Object.keys(files).length, at);
  end.writeUInt32LE(Buffer.concat(directory).length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...locals, ...directory, end]);
}

const relationships = (targets: [type: string, target: string][]): string =>
  `<Relationships>${targets.map(([type, target], at) => `<Relationship Id="r${at}" Type="http://example.org/${type}" Target="${target}"/>`).join('')}</Relationships>`;

/** A code, or the id of a built-in format. */
type Format = string | number;
/** A text is shared. */
export type Cell = string | { number: number | string; format?: Format };

const columnName = (column: number): string =>
  (column < 26 ? '' : columnName(Math.floor(column / 26) - 1)) +
  String.fromCharCode(65 + (column % 26));

/** An .xlsx. A row may have holes. `otherSheets` are only named. */
export function workbook(rows: Cell[][], { from1904 = false, otherSheets = 0 } = {}): Buffer {
  const [texts, styles] = [new Map<string, number>(), new Map<Format, number>()];
  const cell = (value: Cell, column: number, row: number): string => {
    const at = `r="${columnName(column)}${row + 1}"`;
    if (value === '') return '';
    if (typeof value !== 'string') {
      const { number, format = 0 } = value;
      if (!styles.has(format)) styles.set(format, styles.size);
      return `<c ${at} s="${styles.get(format)}"><v>${number}</v></c>`;
    }
    if (!texts.has(value)) texts.set(value, texts.size);
    return `<c ${at} t="s"><v>${texts.get(value)}</v></c>`;
  };
  const sheet = rows.map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((each, at) => cell(each, at, row)).join('')}</row>`,
  );
  const formats = [...styles.keys()];
  const others = Array.from({ length: otherSheets }, (_, at) => at + 3);
  const idOf = (format: Format, at: number): number =>
    typeof format === 'number' ? format : 200 + at;
  return zipOf({
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': relationships([
      ['worksheet', 'worksheets/sheet1.xml'],
      ['sharedStrings', '/xl/sharedStrings.xml'],
      ['styles', 'styles.xml'],
      ...others.map((at): [string, string] => ['worksheet', `worksheets/sheet${at}.xml`]),
    ]),
    'xl/workbook.xml': `<?xml version="1.0"?><workbook xmlns:r="urn:r"><workbookPr date1904="${from1904}"/><sheets><sheet name="Objects" r:id="r0"/>${others.map((at) => `<sheet name="Sheet ${at}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${sheet.join('')}</sheetData></worksheet>`,
    'xl/sharedStrings.xml': `<sst>${[...texts.keys()].map((text) => `<si><r><t>${text}</t></r><rPh><t>guide</t></rPh></si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${formats.map((code, at) => `<numFmt numFmtId="${200 + at}" formatCode="${code}"/>`).join('')}</numFmts><cellXfs>${formats.map((each, at) => `<xf numFmtId="${idOf(each, at)}"/>`).join('')}</cellXfs></styleSheet>`,
  });
}
