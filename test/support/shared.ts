import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const root = resolve(process.env.SHEAF_TEST_DATA ?? `${import.meta.dirname}/../../../shared`);
if (!existsSync(`${root}/corpus/expected.tsv`)) {
  throw new Error(`This suite needs the public corpus and schemas in ${root}`);
}

export const corpusPath = (file) => `${root}/corpus/${file}`;

export const FEEDS = `${root}/feeds`;

/** One object for each row of the `expected.tsv` in a folder, with its columns as keys. */
export function corpusFacts(folder = `${root}/corpus`) {
  const lines = readFileSync(`${folder}/expected.tsv`, 'utf8').replace(/\n$/, '').split('\n');
  const [names, ...rows] = lines.map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at] ?? ''])));
}

/** What the official schemas hold against a document: nothing when it is valid. */
export function schemaErrors(xml, schema?) {
  const env = schema ? { ...process.env, SCHEMA: schema } : process.env;
  const options = { input: xml, encoding: 'utf8', env, maxBuffer: 2 ** 28 } as const;
  const { status, stderr } = spawnSync('bash', [`${root}/schemas/validate`, '-'], options);
  if (status !== 0 && status !== 1) throw new Error(`The validator cannot run: ${stderr}`);
  return status === 0 ? [] : stderr.split('\n').filter((line) => line && !/^- fails/.test(line));
}

/** What a portal's schema and rules hold against the records in some files: nothing when all pass. */
export function portalErrors(kind, files) {
  const options = { encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const validate = `${root}/schemas-more/validate`;
  const { status, stderr } = spawnSync('bash', [validate, kind, ...files], options);
  if (status !== 0 && status !== 1) throw new Error(`The validator cannot run: ${stderr}`);
  return status === 0 ? [] : stderr.split('\n').filter((line) => line && !/ validates /.test(line));
}

/**
 * A file's first title. expected.tsv runs a `unittitle` and the `unitdate` in it together, so one
 * space is put back, at the place that the file itself shows.
 */
export function firstTitleOf({ file, kind, first_title: title }) {
  if (kind !== 'ead') return title;
  const xml = readFileSync(corpusPath(file), 'utf8');
  const [, before, date] = /<unittitle[^>]*>([^<]*[^<\s])<unitdate[^>]*>([^<]+)/.exec(xml) ?? [];
  return before && title === before + date ? `${before} ${date}` : title;
}
