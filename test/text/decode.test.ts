import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { decodeText } from '../../text/decode.js';
import { readTextStream } from '../../text/stream.js';
import { decodeXml } from '../../xml/decode.js';

function* cut(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function piecesOf(stream) {
  const pieces = [];
  for await (const piece of stream) pieces.push(piece);
  return pieces;
}

const marked = (text, encoding) => iconv.encode(text, encoding, { addBOM: true });
const declared = (name) => `<?xml version="1.0" encoding="${name}"?>`;

describe('the encoding of XML', () => {
  const ROOT = '<a>Łódź</a>';

  it.each([
    ['a mark beats the source', ROOT, 'utf-16be', { encoding: 'windows-1250' }, true],
    ['a mark beats an unknown name', declared('utf-8-sig') + ROOT, 'utf-8', {}, true],
    ['the source beats the declaration', declared('UTF-8') + ROOT, 'cp852', { encoding: 'cp852' }],
    ['the declaration beats the charset', declared('UTF-8') + ROOT, 'utf-8', { charset: 'latin1' }],
    ['the charset beats UTF-8', `<?xml version="1.0"?>${ROOT}`, 'latin2', { charset: 'latin2' }],
    ['an unknown charset is ignored', ROOT, 'utf-8', { charset: 'none' }],
    ['debris may come first', `<b>Notice</b>\n${declared('ISO-8859-2')}${ROOT}`, 'latin2', {}],
    ['a quoted declaration is text', `<a><![CDATA[${declared('latin1')}]]>ä</a>`, 'utf-8', {}],
    ['declared ASCII may be UTF-8', declared('US-ASCII') + ROOT, 'utf-8', {}],
    ['UTF-8 has other spellings', declared('UTF_8') + ROOT, 'utf-8', {}],
    ['a wide name on narrow bytes', declared('UTF-32') + ROOT, 'utf-8', {}],
    ['Latin-1 has Windows’ quotes', `${declared('latin-1')}<a>“ä”</a>`, 'cp1252', {}],
    ['a DOS code page', declared('IBM852') + ROOT, 'cp852', {}],
    ['UTF-16 with no mark', declared('UTF-16') + ROOT, 'utf-16le', {}],
    ['little-endian UTF-32', declared('UTF-32') + ROOT, 'utf-32le', {}, true],
    ['big-endian UTF-32', ROOT, 'utf-32be', {}, true],
    ['an HTML meta is content', '<a><meta charset="latin1"/>ä</a>', 'utf-8', {}],
  ])('%s', async (_rule, xml, encoding, hints, addBOM = false) => {
    const pieces = await piecesOf(decodeXml([iconv.encode(xml, encoding, { addBOM })], hints));
    expect(pieces.join('')).toBe(xml);
  });

  it('is refused, with the way out, when its name is unknown', async () => {
    await expect(
      piecesOf(decodeXml([Buffer.from(declared('Klingon') + ROOT)], {})),
    ).rejects.toThrow(/"Klingon".*the source's "encoding"/);
  });
});

describe('text that declares nothing', () => {
  async function read(bytes, hints = {}) {
    const warnings = [];
    const stream = readTextStream(cut(bytes, 65_536), hints, (message) => warnings.push(message));
    return { text: (await piecesOf(stream)).join(''), warnings };
  }

  const TABLE = 'id;title\n1;Café “Åbo” – 5 €\n';

  it.each([
    ['UTF-8', Buffer.from(TABLE)],
    ['UTF-8 with a mark', marked(TABLE, 'utf-8')],
    ['UTF-16 with a mark', marked(TABLE, 'utf-16le')],
    ['UTF-16 with none', iconv.encode(TABLE, 'utf-16be')],
    ['UTF-32', marked(TABLE, 'utf-32le')],
  ])('is read as %s with no warning', async (_name, bytes) => {
    expect(await read(bytes)).toEqual({ text: TABLE, warnings: [] });
    expect(decodeText(bytes)).toBe(TABLE);
  });

  it('is otherwise read as Windows-1252, with a warning', async () => {
    expect(await read(iconv.encode(TABLE, 'windows-1252'))).toEqual({
      text: TABLE,
      warnings: [expect.stringMatching(/read as Windows-1252; .* "encoding"/)],
    });
  });

  it.each([{ encoding: 'windows-1250' }, { charset: 'windows-1250' }])(
    'follows %o',
    async (hints) => {
      expect(await read(iconv.encode('Łódź', 'cp1250'), hints)).toEqual({
        text: 'Łódź',
        warnings: [],
      });
    },
  );

  it('is UTF-8 also when the sample ends inside a character', async () => {
    const text = '€'.repeat(400_000);
    expect(await read(Buffer.from(text))).toEqual({ text, warnings: [] });
  });

  it('stops at the line of a late byte that is not UTF-8', async () => {
    const late = Buffer.from(`${'a line of plain ASCII\n'.repeat(60_000)}café\n`, 'latin1');
    await expect(read(late)).rejects.toThrow(/^line 60001 has a byte that is not UTF-8/);
  });

  it('is refused when it is not text', async () => {
    await expect(read(Buffer.from('SQLite format 3\0\x10\0\x01'))).rejects.toThrow('not text');
  });

  it('comes in whole characters, wherever its chunks end', async () => {
    const encodings = fc.constantFrom('utf-8', 'utf-16le', 'utf-16be');
    const texts = fc.string({ unit: 'grapheme', minLength: 1 });
    await fc.assert(
      fc.asyncProperty(
        texts,
        encodings,
        fc.integer({ min: 1, max: 9 }),
        async (end, name, size) => {
          // Past the sample, since that is read as one chunk.
          const sample = marked(' '.repeat(2 ** 20), name);
          const chunks = [sample, ...cut(iconv.encode(end, name), size)];
          const pieces = await piecesOf(readTextStream(chunks, { charset: 'utf-8' }, () => {}));
          expect(pieces.every((piece) => piece.isWellFormed())).toBe(true);
          expect(pieces.join('').slice(2 ** 20)).toBe(end);
        },
      ),
      { seed: 1, numRuns: 25 },
    );
  });
});
