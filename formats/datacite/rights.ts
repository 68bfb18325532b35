import type { RightsNote } from '../../model/description.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import type { AccessTerm } from '../../model/rights/access-terms.js';

/** OpenAIRE's guidelines for data archives have no term for "metadata only". */
const EU_REPO_NAMES: Record<AccessTerm, string> = {
  open: 'openAccess',
  embargoed: 'embargoedAccess',
  restricted: 'restrictedAccess',
  closed: 'closedAccess',
  'metadata-only': 'closedAccess',
};

/** A statement that the operator supplied, or that the partner gave only as text, gets its own note. */
export function withStatement(notes: RightsNote[], statement: string | undefined): RightsNote[] {
  const known = statement === undefined ? undefined : recogniseStatement(statement);
  if (!known || notes.some((note) => recogniseStatement(note.uri ?? '')?.uri === known.uri)) {
    return notes;
  }
  return [{ value: known.label, uri: known.uri }, ...notes];
}

/** OpenAIRE reads the access term from a `rightsURI` in its own vocabulary. */
export function withAccessTerm(notes: RightsNote[], term: AccessTerm | undefined): RightsNote[] {
  if (term === undefined) return notes;
  const uri = `info:eu-repo/semantics/${EU_REPO_NAMES[term]}`;
  if (notes.some((note) => note.uri === uri)) return notes;
  return [{ value: uri, uri }, ...notes.filter((note) => note.uri ?? note.value !== uri)];
}
