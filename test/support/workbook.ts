import { crc32, deflateRawSync } from 'node:zlib';

/** A zip of these names and texts. */
function zipOf(files) {
  const [locals, directory] = [[], []];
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

const relationships = (...targets) =>
  `<Relationships>${targets.map(([type, target], at) => `<Relationship Id="r${at}" Type="http://example.org/${type}" Target="${target}"/>`).join('')}</Relationships>`;

/** An .xlsx. A cell is a text, which is shared, or `{ number, format }`. `format` is a code or a built-in id. */
export function workbook(rows, { from1904 = false } = {}) {
  const [texts, formats] = [new Map(), []];
  const cell = (value, column, row) => {
    const at = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (value === '') return '';
    if (typeof value !== 'string') {
      return `<c ${at} s="${formats.push(value.format ?? 0) - 1}"><v>${value.number}</v></c>`;
    }
    if (!texts.has(value)) texts.set(value, texts.size);
    return `<c ${at} t="s"><v>${texts.get(value)}</v></c>`;
  };
  const sheet = rows.map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((each, at) => cell(each, at, row)).join('')}</row>`,
  );
  const idOf = (format, at) => (typeof format === 'number' ? format : 200 + at);
  return zipOf({
    '_rels/.rels': relationships(['officeDocument', 'xl/workbook.xml']),
    'xl/_rels/workbook.xml.rels': relationships(
      ['worksheet', 'worksheets/sheet1.xml'],
      ['sharedStrings', '/xl/sharedStrings.xml'],
      ['styles', 'styles.xml'],
    ),
    'xl/workbook.xml': `<?xml version="1.0"?><workbook xmlns:r="urn:r"><workbookPr date1904="${from1904}"/><sheets><sheet name="Objects" r:id="r0"/></sheets></workbook>`,
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${sheet.join('')}</sheetData></worksheet>`,
    'xl/sharedStrings.xml': `<sst>${[...texts.keys()].map((text) => `<si><r><t>${text}</t></r><rPh><t>guide</t></rPh></si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${formats.map((code, at) => `<numFmt numFmtId="${200 + at}" formatCode="${code}"/>`).join('')}</numFmts><cellXfs>${formats.map((each, at) => `<xf numFmtId="${idOf(each, at)}"/>`).join('')}</cellXfs></styleSheet>`,
  });
}
