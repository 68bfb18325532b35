import type { Content } from '../../model/content.js';
import { studyRights } from '../../model/describe-study.js';
import { SheafError } from '../../model/errors.js';
import { UnreadableRecord } from '../../model/quarantine.js';
import { titleLanguageTags } from '../../model/record.js';
import type { Reading, TextReader } from '../format.js';
import { keyOf, readStudyDocument, type StudyDocument } from './document.js';

/** Throws `UnreadableRecord`. */
export function parseStudyDocument(json: string): StudyDocument {
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
    return readStudyDocument(parsed);
  } catch (error) {
    if (error instanceof SyntaxError) {
      throw new UnreadableRecord({ cause: 'ill-formed', message: `not JSON: ${error.message}` });
    }
    if (!(error instanceof SheafError)) throw error;
    const cause = keyOf(parsed)?.trim() ? 'missing-metadata' : 'missing-identifier';
    throw new UnreadableRecord({ cause, message: error.message });
  }
}

function read(json: string): Reading {
  const { id, study, provenance, baseUrl, publisher } = parseStudyDocument(json);
  const content: Content = { kind: 'study', study };
  return {
    identifier: provenance[0]?.identifier || id,
    namespace: provenance[0]?.metadataNamespace ?? '',
    content,
    rights: studyRights(study),
    // A DocStore selects by the language tag as written, and its copy must be in the same sets.
    header: { languages: titleLanguageTags(content), baseUrl, publisher },
  };
}

export const docStoreReader: TextReader = {
  name: 'docstore',
  version: 2,
  kind: 'study',
  mediaType: 'application/json',
  isVerbatim: true,
  read,
};
