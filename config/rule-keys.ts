import { FIELDS, type Field } from '../model/fields.js';
import { suggestion } from '../model/nearest.js';
import { compilePattern } from '../model/rights/policy.js';
import { RULE_ACTIONS, type Rule, type RuleAction } from '../model/rules/rule.js';
import type { SourceSettings } from '../model/source.js';
import { fieldNamed } from './field-names.js';
import { quoted } from './given.js';
import { oneOrMany } from './keys.js';
import * as value from './values.js';
import type { YamlEntry } from './yaml-entry.js';

/** Far above real use. It stops rule sets that multiply by using each other many times. */
const MOST_RULES = 1000;

export const pattern: value.ValueType<string> = {
  ...value.text('pattern'),
  expected:
    'a regular expression, with a backslash before each of ( ) [ ] * + ? that is meant as it stands',
  parse: (text) => (text !== '' && compilePattern(text) ? text : undefined),
};

/** What each action needs beside its field. Any may have an `if`. */
const NEEDS: Record<RuleAction, string[]> = {
  split: ['at'],
  move: ['to'],
  replace: ['pattern', 'with'],
  map: ['values'],
  add: ['value'],
  drop: [],
  skip: [],
};

const STARTS = [...RULE_ACTIONS, 'use'];
const DETAILS = ['if', ...Object.values(NEEDS).flat()];

const isAction = (key: string): key is RuleAction => Object.hasOwn(NEEDS, key);

function readField(entry: YamlEntry): Field {
  const name = entry.text().trim();
  const field = fieldNamed(name);
  if (field) return field;
  const hint = suggestion(name, FIELDS) || ` The fields are ${FIELDS.join(', ')}.`;
  throw entry.mistake(`unknown field ${quoted(name)}.${hint}`);
}

/** Spaces count, so the text is not trimmed. */
function readPattern(entry: YamlEntry): string {
  const text = entry.text();
  if (pattern.parse(text, '') !== undefined) return text;
  throw entry.mistake(
    `expected ${pattern.expected}, got ${text === '' ? 'nothing' : quoted(text)}`,
  );
}

function readTexts(entry: YamlEntry): string[] {
  const texts = entry.items().map((item) => item.text());
  if (texts.length > 0 && !texts.includes('')) return texts;
  throw entry.mistake('expected a text, or a list of them. Put punctuation in quotes');
}

function readRule(item: YamlEntry, start: YamlEntry, action: RuleAction): Rule {
  const given = new Map(item.entries().map((entry) => [entry.key, entry]));
  const valid = [action, 'if', ...NEEDS[action]];
  for (const entry of given.values()) if (!valid.includes(entry.key)) throw entry.unknownKey(valid);
  const needed = (key: string): YamlEntry => {
    const entry = given.get(key);
    if (!entry) throw start.mistake(`this rule also needs "${key}"`);
    return entry;
  };
  const condition = given.get('if');
  const common = { field: readField(start), ...(condition && { if: readPattern(condition) }) };
  switch (action) {
    case 'split':
      return { action, ...common, at: readTexts(needed('at')) };
    case 'move': {
      const to = readField(needed('to'));
      if (to === common.field) throw start.mistake('it moves values to the field that they are in');
      return { action, ...common, to };
    }
    case 'replace':
      return {
        action,
        ...common,
        pattern: readPattern(needed('pattern')),
        with: needed('with').text(),
      };
    case 'map':
      return {
        action,
        ...common,
        values: needed('values')
          .entries()
          .map((row) => [row.name, row.text()]),
      };
    case 'add':
      return { action, ...common, value: readTexts(needed('value')).map((text) => text.trim()) };
    default:
      return { action, ...common };
  }
}

/** The entry that says what a rule does. */
function startOf(item: YamlEntry): YamlEntry {
  const entries = item.entries();
  const [start, second] = entries.filter(({ key }) => STARTS.includes(key));
  if (second) throw second.mistake('one rule does one thing: begin the next with "- "');
  if (start) return start;
  const unknown = entries.find(({ key }) => !DETAILS.includes(key));
  throw unknown?.unknownKey(STARTS) ?? item.mistake(`a rule needs one of ${STARTS.join(', ')}`);
}

type PlacedRule = [rule: Rule, line: string];

/** The file's `rule-sets`, which lists of rules take in with `use`. */
export class RuleSets {
  private readonly entries: Map<string, YamlEntry>;
  private readonly read = new Map<string, PlacedRule[]>();

  constructor(sets: YamlEntry | undefined) {
    this.entries = new Map(sets?.entries().map((entry) => [entry.name, entry]));
    // A set that no source uses yet is checked too.
    for (const [name, entry] of this.entries) this.read.set(name, this.placed(entry, [name]));
  }

  /** A source's `rules`, with each `use` replaced by the rules of its set. */
  settingsFor(list: YamlEntry | undefined): Pick<SourceSettings, 'rules' | 'ruleLines'> {
    const placed = list ? this.placed(list, []) : [];
    if (placed.length === 0) return {};
    return { rules: placed.map(([rule]) => rule), ruleLines: placed.map(([, line]) => line) };
  }

  private placed(list: YamlEntry, inUse: string[]): PlacedRule[] {
    const rules = list.items().flatMap((item): PlacedRule[] => {
      const start = startOf(item);
      if (isAction(start.key)) return [[readRule(item, start, start.key), start.line]];
      const other = item.entries().find(({ key }) => key !== 'use');
      if (other) throw other.unknownKey(['use']);
      return readTexts(start).flatMap((name) => this.used(name.trim(), start, inUse));
    });
    if (rules.length > MOST_RULES) throw list.mistake(`more than ${MOST_RULES} rules`);
    return rules;
  }

  private used(name: string, use: YamlEntry, inUse: string[]): PlacedRule[] {
    const set = this.entries.get(name);
    if (!set) {
      const hint = suggestion(name, [...this.entries.keys()]);
      throw use.mistake(`there is no ${quoted(name)} under rule-sets.${hint}`);
    }
    if (inUse.includes(name)) throw use.mistake(`the rule set ${quoted(name)} uses itself`);
    const rules = this.read.get(name) ?? this.placed(set, [...inUse, name]);
    this.read.set(name, rules);
    return rules;
  }
}

const TEXT = { type: 'string' };
const FIELD = { enum: [...FIELDS] };

export const RULES_SCHEMA: value.JsonSchema = {
  type: ['array', 'null'],
  items: {
    type: 'object',
    additionalProperties: false,
    properties: {
      ...Object.fromEntries([...RULE_ACTIONS, 'to'].map((key) => [key, FIELD])),
      use: oneOrMany(TEXT),
      if: TEXT,
      at: oneOrMany(TEXT),
      pattern: TEXT,
      with: { type: ['string', 'number', 'null'] },
      values: { type: 'object' },
      value: oneOrMany({ type: ['string', 'number'] }),
    },
  },
};
