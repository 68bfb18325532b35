import { badSelector, planFor } from '../../formats/json/path.js';
import { jsonReader } from '../../formats/json/read.js';
import type { FileKind } from '../files/kind.js';
import { extensionOf, mayBe, startOf } from '../files/table-or-json.js';
import { deliveries, textOf } from '../files/text-file.js';
import { JsonDocument } from './document.js';
import { checkSelectors, inSteps, receivedOf, selectsNothing } from './records.js';
import { JsonError } from './scanner.js';

const EXTENSIONS = ['json', 'jsonl', 'ndjson', 'jsonld'];

/** JSON and JSON Lines. */
export const jsonFile: FileKind = {
  reader: jsonReader.name,
  matches(input, settings) {
    if (!mayBe('json', input, settings)) return false;
    const extension = extensionOf(input.name);
    const start = startOf(input.head);
    if (EXTENSIONS.includes(extension)) return !start.startsWith('<');
    return !input.incidental && ['', 'txt'].includes(extension) && /^\[?\s*\{/.test(start);
  },
  async *read(input, ingestion) {
    const { settings } = ingestion.writer;
    let records = 0;
    const mistake = badSelector(settings);
    if (mistake !== undefined) return { records, problem: mistake };
    // A correction holds the records alone.
    const selector = input.isCorrection ? undefined : settings.records;
    const document = new JsonDocument(planFor(selector));
    const deliveryAt = deliveries(ingestion);
    try {
      for await (const step of inSteps(document.records(textOf(input, ingestion)))) {
        const problem = records === 0 ? checkSelectors(step, ingestion) : undefined;
        if (problem !== undefined) return { records, problem };
        records += step.length;
        yield step.map((each) => receivedOf(each, deliveryAt(`${input.name}, line ${each.line}`)));
      }
    } catch (error) {
      if (!(error instanceof JsonError)) throw error;
      return records > 0 ? { records, truncated: error.message } : { records, failure: error };
    }
    const isEmptyList = document.isFound && document.listed === 0;
    if (selector === undefined || records > 0 || isEmptyList) return { records };
    return { records, problem: selectsNothing(selector, [document.envelope ?? null], settings) };
  },
};
