import { visit, type Document, type ErrorCode, type YAMLError } from 'yaml';

export const BACKSLASH_ADVICE = String.raw`a backslash has a meaning between double quotes. Put a Windows path or a pattern in single quotes, as in 'C:\exports\objects.xml'`;

/** Where the parser's own words would not help. */
const CAUSES: Partial<Record<ErrorCode, string>> = {
  BAD_ALIAS: 'a value that starts with * or & needs quotes, as in "*"',
  BAD_DQ_ESCAPE: BACKSLASH_ADVICE,
  DUPLICATE_KEY: 'this key is given twice',
  MULTILINE_IMPLICIT_KEY: 'expected "key: value" on this line, with a space after the colon',
  BLOCK_AS_IMPLICIT_KEY:
    'the next line is indented too far, or a value with ": " in it needs quotes',
  MULTIPLE_DOCS: 'a second document starts here',
};

interface LocatedError {
  offset: number;
  cause: string;
}

/** The parser notices a quote that is not closed only lines later, at the end of the quoted text. */
function openQuote(
  text: string,
  document: Document,
  { pos, message }: YAMLError,
): LocatedError | undefined {
  let found: LocatedError | undefined;
  visit(document, {
    Scalar(_key, { type, range }) {
      const [start = 0, end = 0] = range ?? [];
      if (!type?.startsWith('QUOTE') || start > pos[0] || end + 1 < pos[0]) return;
      if (!text.slice(start, end).includes('\n') && !message.startsWith('Missing closing')) return;
      const cause = `the quote on this line is never closed; end the value with ${text.charAt(start)}`;
      const isEscaped = /^"[^\n]*\\"\s*$/m.test(text.slice(start, text.indexOf('\n', start) + 1));
      found ??= { offset: start, cause: isEscaped ? BACKSLASH_ADVICE : cause };
    },
  });
  return found;
}

/** A parser's error, at the place that needs mending and with what to type there. */
export function syntaxError(text: string, document: Document, error: YAMLError): LocatedError {
  const reported = { offset: error.pos[0], cause: CAUSES[error.code] ?? error.message };
  return error.code === 'BAD_DQ_ESCAPE' ? reported : (openQuote(text, document, error) ?? reported);
}
