import { isObject, JSON_LIMITS, parseIfValid, type Json } from '../../formats/json/parse.js';
import { meantKey, select } from '../../formats/json/path.js';
import { identifierIn, jsonReader } from '../../formats/json/read.js';
import { originalFor } from '../../formats/original.js';
import { listed } from '../../formats/table/columns.js';
import { isDefined } from '../../model/lists.js';
import { placeOfSelector, selectorsOf, type SourceSettings } from '../../model/source.js';
import { inMiB } from '../../xml/limits.js';
import type { Ingestion } from '../run/ingestion.js';
import type { Delivery, Received } from '../run/received.js';
import type { JsonText } from './scanner.js';

// What JSON files and JSON APIs share.

const STEP = { records: 100, characters: 256 * 1024 } as const;

export function receivedOf({ text, isCut }: JsonText, delivery: Delivery): Received {
  const reader = jsonReader.name;
  if (!isCut) return { type: 'original', delivery, original: originalFor(reader, text) };
  const message = `the record passes the limit of ${inMiB(JSON_LIMITS.recordSize)}; if it is a list of records, set "records"`;
  const fault = { cause: 'limit', message } as const;
  return { type: 'unreadable', delivery, fault, raw: text, rawIsCut: true, reader };
}

/** The records, a few at a time. Those before an error are still given. */
export async function* inSteps(records: AsyncIterable<JsonText>): AsyncGenerator<JsonText[]> {
  let step: JsonText[] = [];
  let size = 0;
  try {
    for await (const record of records) {
      size += record.text.length;
      if (step.push(record) < STEP.records && size < STEP.characters) continue;
      yield step;
      [step, size] = [[], 0];
    }
  } catch (error) {
    if (step.length > 0) yield step;
    throw error;
  }
  if (step.length > 0) yield step;
}

/** Says that a selector finds nothing in these values, and what may have been meant. */
export function selectsNothing(
  selector: string,
  values: Json[],
  settings: SourceSettings,
  where = '',
): string {
  const meant = meantKey(selector, values);
  const keys = listed(values.filter(isObject).flatMap(Object.keys));
  const hint =
    meant === undefined ? keys && `. The keys are ${keys}` : `. Did you mean "${meant}"?`;
  return `${placeOfSelector(settings, selector)}${selector} selects nothing${where}${hint}`;
}

function noIdentifier(records: Json[], settings: SourceSettings): string {
  const entries = records.filter(isObject).flatMap((record) => Object.entries(record));
  const [list] = entries.find(([, value]) => Array.isArray(value) && isObject(value[0])) ?? [];
  const advice =
    list !== undefined && records.length === 1 && settings.records === undefined
      ? ` If the records are the items of "${list}", add: records: $['${list}'][*]`
      : '';
  if (settings.id !== undefined) return selectsNothing(settings.id, records, settings) + advice;
  return (
    `no key is known as the identifier. The keys are ${listed(entries.map(([key]) => key))}. ` +
    `Name the one that never changes for a record, with a line like this under the source in sheaf.yaml: id: $.KEY${advice && `.${advice}`}`
  );
}

const checkedRuns = new WeakSet<Ingestion>();

/**
 * Tries the source's selectors on the first records of a run. It gives the reason to stop if none
 * of them has an identifier, and warns of other selectors, whose keys may be optional.
 */
export function checkSelectors(first: JsonText[], ingestion: Ingestion): string | undefined {
  if (checkedRuns.has(ingestion)) return undefined;
  const { settings } = ingestion.writer;
  const records = first.map(({ text }) => parseIfValid(text)).filter(isDefined);
  if (records.length === 0) return undefined;
  if (records.every((record) => identifierIn(record, settings) === undefined)) {
    return noIdentifier(records, settings);
  }
  checkedRuns.add(ingestion);
  for (const selector of selectorsOf(settings)) {
    if (records.some((record) => select(selector, record).length > 0)) continue;
    const where = ` in the first ${records.length === 1 ? 'record' : `${records.length} records`}`;
    ingestion.tally.notes.warn(selectsNothing(selector, records, settings, where));
  }
  return undefined;
}
