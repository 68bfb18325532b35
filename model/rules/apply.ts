import { compilePattern, wordingKey } from '../rights/policy.js';
import type { Editor } from './editor.js';
import type { Rule } from './rule.js';

/** Applies one rule to a record. True if the record is to be skipped. */
type Step = (editor: Editor) => boolean;

function compiled(source: string): RegExp {
  const pattern = compilePattern(source);
  if (!pattern) throw new SyntaxError(`"${source}" is no regular expression`);
  return pattern;
}

/** What a rule that works value by value puts in the place of one. */
function rewriterOf(rule: Rule): (value: string) => string[] | undefined {
  switch (rule.action) {
    case 'split':
      return (value) =>
        rule.at.reduce((parts, at) => parts.flatMap((part) => part.split(at)), [value]);
    case 'replace': {
      const pattern = compiled(rule.pattern);
      return (value) => [value.replace(pattern, rule.with)];
    }
    case 'map': {
      const exact = new Map(rule.values);
      const loose = new Map(rule.values.toReversed().map(([from, to]) => [wordingKey(from), to]));
      return (value) => {
        const to = exact.get(value) ?? loose.get(wordingKey(value));
        return to === undefined ? undefined : [to];
      };
    }
    default:
      return () => [];
  }
}

function stepOf(rule: Rule): Step {
  const { field } = rule;
  const condition = rule.if === undefined ? undefined : compiled(rule.if);
  const isChosen = (value: string): boolean => !condition || value.search(condition) >= 0;
  const hasChosen: Step = (editor) => editor.values(field).some(({ value }) => isChosen(value));
  if (rule.action === 'skip') return hasChosen;
  const rewrite = rewriterOf(rule);
  return (editor) => {
    if (rule.action === 'move') editor.move(field, rule.to, isChosen);
    else if (rule.action !== 'add') {
      const textsFor = (value: string): string[] | undefined =>
        isChosen(value) ? rewrite(value) : undefined;
      editor.rewrite(field, textsFor);
      if (field === 'titles') editor.rewriteTitleAbove(textsFor);
    } else if (!condition || hasChosen(editor)) {
      editor.add(
        field,
        rule.value.map((value) => ({ value })),
      );
    }
    return false;
  };
}

const steps = new WeakMap<Rule[], Step[]>();

/**
 * Runs the rules in order, and gives the position of the first that skips the record. The rest run
 * too, since the record stays public if its deletion is held.
 */
export function applyRules(editor: Editor, rules: Rule[]): number | undefined {
  const own = steps.get(rules) ?? rules.map(stepOf);
  steps.set(rules, own);
  let skippedBy: number | undefined;
  for (const [position, step] of own.entries()) {
    editor.rule = position;
    if (step(editor)) skippedBy ??= position;
  }
  return skippedBy;
}

export const hasPatterns = (rules: Rule[]): boolean =>
  rules.some((rule) => rule.if !== undefined || rule.action === 'replace');
