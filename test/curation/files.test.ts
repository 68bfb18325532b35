import { describe, expect, it, vi } from 'vitest';
import { currentTime, DAY, formatTime } from '../../model/time.js';
import { OWN_STORES } from '../support/own-stores.js';
import { dc, record, response } from '../support/records.js';
import { CC_BY, curatedStore, dataset, imageOf } from './support.js';

const FILES = [
  'https://files.example.org/1/thesis.PDF',
  'https://files.example.org/bitstream/2/data.zip?sequence=1',
  'https://files.example.org/3/a.csv;jsessionid=1',
  'https://files.example.org/records/4/b.tar.gz/content',
  'https://files.example.org/get?name=c.docx',
  'https://files.example.org/5/final version.pdf',
  'ftp://files.example.org/d.sav',
];
const PAGES = [
  'https://pages.example.org/handle/1/2',
  'https://pages.example.org/record.html',
  'https://pages.example.org/view.php?id=2104.01234',
  'https://doi.org/10.5072/report.pdf',
  'https://pages.example.zip/',
];

async function everything(store) {
  const records = await store.records();
  const xml = records.flatMap(({ id, formats }) => formats.map((prefix) => store.xml(id, prefix)));
  return JSON.stringify([records, await Promise.all(xml)]);
}

describe.each(OWN_STORES)('the files of Dublin Core and DataCite in $name', (kind) => {
  it.each(['identifier', 'relation', 'source'])(
    'leave dc:%s during a media takedown, and pages stay',
    async (element) => {
      const store = await curatedStore(kind);
      const fields = {
        title: 'Paper',
        description: `Read it at ${FILES[0]} today`,
        format: 'pdf https://files.example.org/6/paper.pdf',
        [element]: [...FILES, ...PAGES],
      };
      await store.load(response([record('p', dc(fields))]));
      await store.rule('p', 'media-takedown');
      const gated = await everything(store);
      expect(gated).not.toMatch(/files\.example\.org|version\.pdf/);
      for (const text of [...PAGES, 'Read it at [withheld] today']) expect(gated).toContain(text);
      expect((await store.explain('p')).withheldMedia).toBe(FILES.length + 1);

      expect(await store.restampedBy(() => store.lift('p'))).toEqual(['p']);
      const restored = await everything(store);
      for (const address of FILES) expect(restored).toContain(address);
    },
  );

  it.each([
    ['embargoEnd in Dublin Core', (end) => paper(`info:eu-repo/date/embargoEnd/${end}`)],
    ["DataCite's Available", (end) => dataset(end)],
    ['embargoEnd in DataCite', (end) => dataset(`info:eu-repo/date/embargoEnd/${end}`)],
  ])('are withheld until the date of %s', async (_name, xml) => {
    const store = await curatedStore(kind);
    const end = formatTime(currentTime() + 2 * DAY).slice(0, 10);
    expect(await store.load(response([record('d', xml(end))]))).toMatchObject({ withheldMedia: 1 });
    expect(await everything(store)).not.toContain(imageOf('d'));
    vi.setSystemTime(Date.now() + 3 * DAY * 1000);
    expect(await store.restampedBy(() => store.writer.republishDue())).toEqual(['d']);
    expect(await everything(store)).toContain(imageOf('d'));
  });
});

const paper = (date) => dc({ title: 'Paper', rights: CC_BY, identifier: imageOf('d'), date });
