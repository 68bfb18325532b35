import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Json } from './docstore-query.js';

export type StudyJson = Json & { _aggregator_identifier: string; _metadata: Json };

export const docStoreFixture = (name: string): string =>
  fileURLToPath(new URL(`../fixtures/docstore/${name}`, import.meta.url));

/** A fresh copy of the studies in a JSON Lines file: by default the twelve, S01 first. */
export function readStudies(path = docStoreFixture('docstore-studies.jsonl')): StudyJson[] {
  const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

export const asJsonLines = (studies: unknown[]): string =>
  studies.map((study) => `${JSON.stringify(study)}\n`).join('');

/** Small studies from three endpoints. Every 2nd has a DOI, every 50th is deleted, and dates tie. */
export function generateStudies(count: number): StudyJson[] {
  return Array.from({ length: count }, (_, n) => {
    const host = `${['alpha', 'beta', 'gamma'][n % 3]}.example.org`;
    const base_url = `https://${host}/oai`;
    const identifier = `oai:${host}:${n}`;
    const language = ['en', 'fi', 'de', 'sv'][n % 4];
    const updated = `${new Date(Date.UTC(2024, 0, 1, 0, n >> 3)).toISOString().slice(0, 19)}Z`;
    const isDeleted = n % 50 === 49;
    return {
      _id: { $oid: n.toString(16).padStart(24, '0') },
      _aggregator_identifier: createHash('sha256')
        .update(`${base_url}-${identifier}`)
        .digest('hex'),
      _direct_base_url: base_url,
      study_number: `study_${n}`,
      identifiers: [{ agency: n % 2 ? 'Local' : 'DOI', identifier: `10.5072/s${n}`, language }],
      study_titles: [{ study_title: `Survey ${n}: työ & {arki}`, language }],
      abstracts: [{ abstract: `Households answered questions in wave ${n}.`, language }],
      principal_investigators: [
        { principal_investigator: 'Survey Unit', organization: null, language },
      ],
      publishers: [{ publisher: host, abbreviation: null, language }],
      publication_years: [{ publication_year: '2020', distribution_date: null, language }],
      _provenance: [
        {
          base_url,
          identifier,
          datestamp: updated,
          harvest_date: updated,
          metadata_namespace: 'ddi:codebook:2_5',
          altered: true,
          direct: true,
        },
      ],
      _metadata: {
        created: updated,
        updated,
        deleted: isDeleted ? updated : null,
        status: isDeleted ? 'deleted' : 'created',
        cmm_type: 'study',
        schema_version: '1.0',
      },
    };
  });
}
