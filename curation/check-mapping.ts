import { badSelector } from '../formats/json/path.js';
import { jsonReader } from '../formats/json/read.js';
import { storedOriginal } from '../formats/original.js';
import { columnsOf, noSuchColumn } from '../formats/table/columns.js';
import { headingsIn, tableReader } from '../formats/table/read.js';
import { SelectorCheck } from '../ingest/run/selector-check.js';
import { SheafError } from '../model/errors.js';
import { selectorsOf, type SourceSettings } from '../model/source.js';
import type { Tables } from '../store/backend.js';

const STEP = 100;

/** Throws for a selector that fits none of a source's stored records, before it empties a field. */
export async function checkMapping(
  tables: Tables,
  sourceId: number,
  settings: SourceSettings,
): Promise<void> {
  if (selectorsOf(settings).length === 0) return;
  const headings = new Set<string>();
  const xpaths = new SelectorCheck(settings);
  for (let after: string | undefined; ;) {
    const page = await tables.holdings({ sourceId, live: true, after, limit: STEP });
    const mistake = page.some(({ reader }) => reader === jsonReader.name) && badSelector(settings);
    if (mistake) throw new SheafError('BAD_INPUT', mistake);
    for (const holding of page) xpaths.check(storedOriginal(holding));
    const rows = page.filter(({ reader }) => reader === tableReader.name);
    if (rows.length === 0 && headings.size === 0) return;
    for (const text of await tables.originals(rows)) {
      for (const heading of headingsIn(text ?? '')) headings.add(heading);
    }
    const [missing] = columnsOf([...headings], settings).missing;
    if (missing === undefined) return;
    after = page.at(-1)?.identifier;
    if (after === undefined) {
      throw new SheafError('BAD_INPUT', noSuchColumn(missing, [...headings], settings));
    }
  }
}
