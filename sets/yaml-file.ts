import { readFileSync, statSync } from 'node:fs';
import { isNode, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { messageOf, SheafError } from '../model/errors.js';
import { SET_SPEC_PART } from '../model/set-spec.js';
import { decodeText } from '../text/decode.js';
import { normalizeLines } from '../text/lines.js';

const MOST_MIB = 32;

type Path = readonly PropertyKey[];

export interface YamlFile {
  /** Null for a file with nothing in it. */
  value: unknown;
  /** `file:line` of the value at a path, or of the nearest one around it. */
  placeOf(path: Path): string;
  /** The value at `path`, in the schema's shape. Anything else throws, with file, line and cause. */
  check<T>(schema: z.ZodType<T>, value: unknown, path?: Path): T;
}

/** A zod message that tells a missing value from one of the wrong kind. */
export const expected =
  (what: string) =>
  ({ input }: { input?: unknown }): string =>
    input === undefined || input === null ? 'is missing' : `must be ${what}`;

const anyText = z.string({ error: expected('text') }).trim();
export const text = anyText.min(1, 'is empty');
export const optionalText = anyText
  .nullish()
  .transform((value) => (value === '' ? undefined : (value ?? undefined)));
export const specPart = text.regex(SET_SPEC_PART, {
  error: ({ input }) =>
    `is ${JSON.stringify(input)}, but a setSpec may have only A-Z a-z 0-9 and -_.!~*'()`,
});

export function badFile(place: string, cause: string): SheafError {
  return new SheafError('BAD_INPUT', `${place}: ${cause}`);
}

function readText(file: string, namedAt: string | undefined): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MOST_MIB * 2 ** 20) throw new Error(`it is larger than ${MOST_MIB} MiB`);
    const content = decodeText(readFileSync(file));
    if (content === undefined) throw new Error('it is not text');
    return normalizeLines(content);
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const cause = missing ? 'there is no such file' : messageOf(error);
    const message = `cannot read the set file ${file}: ${cause}`;
    throw new SheafError('BAD_INPUT', namedAt === undefined ? message : `${namedAt}: ${message}`);
  }
}

function subjectOf(path: Path): string {
  const last = path.at(-1);
  if (last === undefined) return 'the file';
  return typeof last === 'number' ? `item ${last + 1} of the list` : `"${String(last)}"`;
}

/** `namedAt` is the place in another file that points to this one. */
export function readYamlFile(file: string, namedAt?: string): YamlFile {
  const lineCounter = new LineCounter();
  // Every scalar but null is text: `no` is Norway's code, and `0123` an identifier.
  const document = parseDocument(readText(file, namedAt), {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
    lineCounter,
  });
  const placeAt = (offset: number): string =>
    `${file}:${Math.max(lineCounter.linePos(offset).line, 1)}`;
  const [error] = document.errors;
  if (error) throw badFile(placeAt(error.pos[0]), `not valid YAML: ${error.message}`);

  const placeOf = (path: Path): string => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return placeAt(node.range[0]);
    return path.length > 0 ? placeOf(path.slice(0, -1)) : placeAt(0);
  };
  const check = <T>(schema: z.ZodType<T>, value: unknown, path: Path = []): T => {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const [issue] = result.error.issues;
    const at = [...path, ...(issue?.path ?? [])];
    throw badFile(placeOf(at), `${subjectOf(at)} ${issue?.message ?? 'is not valid'}`);
  };
  try {
    return { value: document.toJS(), placeOf, check };
  } catch (cause) {
    throw badFile(placeAt(0), `not valid YAML: ${messageOf(cause)}`);
  }
}
