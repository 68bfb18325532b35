import { SheafError } from '../model/errors.js';
import { recogniseStatement } from '../model/rights/statements.js';

/** The URI of the rights statement that a curator has typed. Throws if it is none that we know. */
export function canonicalStatement(text: string): string {
  // An address that is copied from a sentence often brings its punctuation along.
  const bare = text.replace(/^\s*</, '').replace(/[>.,;\s]{1,4}$/, '');
  const uri = (recogniseStatement(text) ?? recogniseStatement(bare))?.uri;
  if (uri !== undefined) return uri;
  throw new SheafError(
    'USAGE',
    `"${text}" is not a recognised rights statement: give a Creative Commons or RightsStatements.org URI, such as https://creativecommons.org/licenses/by/4.0/`,
  );
}
