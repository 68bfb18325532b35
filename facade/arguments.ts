import { isDayOrTime } from './dates.js';
import { ProtocolError, quoted } from './errors.js';

export interface Arguments {
  identifier?: string;
  metadataPrefix?: string;
  from?: string;
  until?: string;
  set?: string;
  resumptionToken?: string;
}

type ArgumentName = keyof Arguments;

/** Which arguments a verb takes (§4). A `resumptionToken` replaces all the others. */
export interface Signature {
  name: string;
  required: ArgumentName[];
  optional: ArgumentName[];
}

const PART = String.raw`[A-Za-z0-9\-_.!~*'()]+`;
export const METADATA_PREFIX = new RegExp(`^${PART}$`);
export const SET_SPEC = new RegExp(`^${PART}(?::${PART})*$`);

const CHARACTERS = "A-Z a-z 0-9 and -_.!~*'()";
const DATE = { test: isDayOrTime, expected: 'a date as YYYY-MM-DD or YYYY-MM-DDThh:mm:ssZ' };

const SYNTAX: Partial<Record<ArgumentName, { test(value: string): boolean; expected: string }>> = {
  identifier: { test: (value) => value !== '', expected: "a record's identifier" },
  metadataPrefix: {
    test: (value) => METADATA_PREFIX.test(value),
    expected: `made of ${CHARACTERS}`,
  },
  set: {
    test: (value) => SET_SPEC.test(value),
    expected: `parts of ${CHARACTERS}, joined by colons`,
  },
  from: DATE,
  until: DATE,
};

const badArgument = (message: string): ProtocolError => new ProtocolError('badArgument', message);

export function readVerb<Verb extends Signature>(query: URLSearchParams, verbs: Verb[]): Verb {
  const [name, repeat] = query.getAll('verb');
  if (name === undefined) throw new ProtocolError('badVerb', 'Missing verb');
  if (repeat !== undefined) throw new ProtocolError('badVerb', 'The verb is repeated');
  const verb = verbs.find((candidate) => candidate.name === name);
  if (verb) return verb;
  const known = verbs.map((candidate) => candidate.name).join(', ');
  throw new ProtocolError('badVerb', `${quoted(name)} is not a verb. The verbs are ${known}`);
}

function checkRange({ from, until }: Arguments): void {
  if (from === undefined || until === undefined) return;
  if (from.length !== until.length) throw badArgument('from and until differ in granularity');
  if (from > until) throw badArgument('from is later than until');
}

export function readArguments(query: URLSearchParams, verb: Signature): Arguments {
  const allowed = [...verb.required, ...verb.optional];
  const given: Arguments = {};
  for (const [key, value] of query) {
    if (key === 'verb') continue;
    const name = allowed.find((candidate) => candidate === key);
    if (name === undefined) {
      const takes = allowed.join(', ') || 'none';
      throw badArgument(`${quoted(key)} is not an argument of ${verb.name}, which takes ${takes}`);
    }
    if (name in given) throw badArgument(`The argument ${name} is repeated`);
    const syntax = SYNTAX[name];
    if (syntax && !syntax.test(value)) {
      throw badArgument(`${name} must be ${syntax.expected}, but it is ${quoted(value)}`);
    }
    given[name] = value;
  }
  if (given.resumptionToken !== undefined) {
    if (Object.keys(given).length === 1) return given;
    throw badArgument('resumptionToken must be the only argument beside the verb');
  }
  const missing = verb.required.filter((name) => !(name in given));
  if (missing.length > 0) throw badArgument(`${verb.name} needs ${missing.join(' and ')}`);
  checkRange(given);
  return given;
}
