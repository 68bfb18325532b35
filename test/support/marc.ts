import { escapeText } from '../../xml/escape.js';

// A field is written as its tag, a space, and its content: `245 10$aTitle :$bsubtitle`.

export const SLIM = 'http://www.loc.gov/MARC21/slim';
export const BOOK = '00000nam a2200000 i 4500';

/** An 008 with these dates, such as `s1987`. */
export const fixed = (dates, language = 'eng') => `008 240101${dates.padEnd(29)}${language} d`;

export const book = (id, ...more) => [`001 ${id}`, `245 10$aTitle ${id}.`, ...more];

export function marcXml(fields, { leader = BOOK, attributes = ` xmlns="${SLIM}"` } = {}) {
  const written = fields.map((field) => {
    const [tag, [head, ...subfields]] = [field.slice(0, 3), field.slice(4).split('$')];
    if (subfields.length === 0) return `<controlfield tag="${tag}">${head}</controlfield>`;
    const inner = subfields.map(
      (each) => `<subfield code="${each[0]}">${escapeText(each.slice(1))}</subfield>`,
    );
    return `<datafield tag="${tag}" ind1="${head[0]}" ind2="${head[1]}">${inner.join('')}</datafield>`;
  });
  return `<record${attributes}><leader>${leader}</leader>${written.join('')}</record>`;
}

/** With `latin1`, each character is the byte to write. `lengthOf` can count wrongly. */
export function iso2709(fields, { leader = BOOK, encoding = 'utf8', lengthOf = undefined } = {}) {
  const size = lengthOf ?? ((text) => Buffer.byteLength(text, encoding));
  const digits = (value, width) => String(value).padStart(width, '0');
  let [directory, data] = ['', ''];
  for (const field of fields) {
    const content = `${field.slice(4).replace(/(?<!\u001b)\$/g, '\x1F')}\x1E`; // eslint-disable-line no-control-regex -- MARC-8's escape
    directory += field.slice(0, 3) + digits(size(content), 4) + digits(size(data), 5);
    data += content;
  }
  const base = 25 + directory.length;
  const head =
    digits(base + size(data) + 1, 5) + leader.slice(5, 12) + digits(base, 5) + leader.slice(17);
  return Buffer.from(`${head}${directory}\x1E${data}\x1D`, encoding);
}

export const marc8 = (fields) =>
  iso2709(fields, { leader: '00000nam  2200000 a 4500', encoding: 'latin1' });
