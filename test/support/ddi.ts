import fc from 'fast-check';
import { ddi } from '../../formats/ddi/index.js';
import { writersFor } from '../../formats/render.js';
import { STUDY_FIELDS } from '../../model/study.js';
import { readXml } from '../../xml/reader.js';
import { written } from './crosswalk.js';

const readerOf = (element) =>
  ddi.readers.find((reader) => reader.roots.includes(element.local) && reader.matches(element));

/** Each DDI record in a document, streamed, with the text that would be kept of it. */
export async function readDdi(xml, options = {}) {
  let reader;
  const layout = {
    isRecord: (element) => (reader = readerOf(element)) !== undefined,
    interrupts: () => false,
    treat: (element) => (reader.skips(element) ? 'skip' : 'keep'),
    detached: () => undefined,
    boundary: () => '(?!)',
  };
  const readings = [];
  for await (const events of readXml([Buffer.from(xml)], layout)) {
    for (const event of events) {
      if (event.type === 'broken') throw new Error(event.message);
      if (event.type !== 'record') continue;
      const reading = readerOf(event.element).read(event.element, options);
      readings.push({
        ...reading,
        study: reading.content.study,
        kept: event.textOf(event.element),
      });
    }
  }
  return readings;
}

/** A study in each format that it has, by prefix. */
export function renderings(study) {
  const content = { kind: 'study', study };
  const writers = writersFor({ content, withheld: [] });
  return Object.fromEntries(writers.map((writer) => [writer.prefix, written(writer, content)]));
}

export const codebookOf = (study) => written(ddi.writers[0], { kind: 'study', study });

const LIKELY = {
  language: ['en', 'fi', 'en_US', 'Deutsch (alt)'],
  value: ['code', 'työ', '2020-01-31', '1st', 'a:b'],
  distributionDate: ['2021', '2022-02'],
  agency: ['DOI', 'URN'],
  event: ['start', 'END', 'middle'],
};

/** Any of the 37 fields, with any of their attributes, filled from `text`. */
export function anyStudy(text) {
  const cell = (key) => {
    if (key === 'included') return fc.boolean();
    return LIKELY[key] ? fc.oneof(fc.constantFrom(...LIKELY[key]), text) : text;
  };
  const fields = Object.entries(STUDY_FIELDS).map(([field, attributes]) => {
    const keys = ['value', 'language', ...attributes].map((key) => [key, cell(key)]);
    const item = fc.record(Object.fromEntries(keys), { requiredKeys: [] });
    return [field, fc.array(item, { maxLength: 3 })];
  });
  return fc.record(Object.fromEntries(fields));
}
