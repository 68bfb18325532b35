import { mediaOf, withMedia, type Content } from '../model/content.js';
import { UNTITLED } from '../model/description.js';
import { checkExpansion } from '../model/expansion.js';
import { UnreadableRecord } from '../model/quarantine.js';
import { afterEditing } from '../model/rules/alteration.js';
import { applyRules, hasPatterns } from '../model/rules/apply.js';
import { Editor } from '../model/rules/editor.js';
import { nameOfRule, type Rule } from '../model/rules/rule.js';
import type { Policy } from '../model/source.js';
import { withinTimeLimit } from '../model/time-limit.js';
import { cleanContent } from '../model/values/clean.js';
import { withhold } from '../model/withhold.js';
import { parseXml } from '../xml/reader.js';
import { anyXmlReader } from './any-xml/index.js';
import type { Reader, Reading } from './format.js';
import type { Original } from './original.js';
import { readerNamed } from './registry.js';
import { withSelected } from './selectors/selectors.js';
import { withWrappedRestrictions } from './selectors/wrapped.js';

// From an original to its values: the format's reader, the source's selectors, its rules, cleaning.

function readerFor({ reader: name }: Original): Reader {
  const reader = readerNamed(name);
  if (reader) return reader;
  const message = `this release has no reader for "${name}"`;
  throw new UnreadableRecord({ cause: 'unsupported-format', message });
}

function asSent(original: Original, reader: Reader, policy: Policy): Reading {
  const { defaultLanguage } = policy;
  const options = { defaultLanguage, part: original.context, mapping: policy };
  if ('mediaType' in reader) return reader.read(original.text, options);
  const root = (original.tree ??= parseXml(original.text));
  const reading = reader.read(root, options);
  return reader === anyXmlReader ? withWrappedRestrictions(reading, root) : reading;
}

function withRules(reading: Reading, rules: Rule[], policy: Policy, size: number): Reading {
  let editor: Editor | undefined;
  const work = (): Reading => {
    editor = new Editor(reading.content);
    return { ...reading, skippedBy: applyRules(editor, rules) };
  };
  const culprit = (): string => `the pattern of ${nameOfRule(rules, editor?.rule ?? 0)}`;
  const edited = hasPatterns(rules)
    ? withinTimeLimit({ owner: policy, size, culprit }, work)
    : work();
  return editor ? afterEditing(edited, editor, policy) : edited;
}

/** A component is never refused, so it needs a title whatever was done to its own. */
function withTitle(content: Content): Content {
  if (content.kind === 'study' || content.description.titles.length > 0) return content;
  return { ...content, description: { ...content.description, titles: [{ value: UNTITLED }] } };
}

function withSelectorsAndRules(
  sent: Reading,
  original: Original,
  reader: Reader,
  policy: Policy,
  withheld?: readonly string[],
): Reading {
  const { id, fields, rules } = policy;
  const { tree: root, text, context } = original;
  let reading = sent;
  if ((id ?? fields) && root && 'roots' in reader) {
    reading = withSelected(reading, { original, root, reader }, policy, withheld);
  }
  if (rules) reading = withRules(reading, rules, policy, text.length);
  return context && reading.alteration
    ? { ...reading, content: withTitle(reading.content) }
    : reading;
}

/** Throws `UnreadableRecord`. */
export function read(original: Original, policy: Policy): Reading {
  const reader = readerFor(original);
  const sent = asSent(original, reader, policy);
  if (!original.isStored) checkExpansion([sent.content, sent.alteration], original.text.length);
  const reading = withSelectorsAndRules(sent, original, reader, policy);
  if (reading !== sent) checkExpansion(reading.content, original.text.length);
  return 'isVerbatim' in reader ? reading : { ...reading, content: cleanContent(reading.content) };
}

/**
 * Contents in which nothing was made from these addresses: what the selectors and rules give when
 * they cannot see them, and what the reader gives alone.
 */
export function readWithout(
  original: Original,
  policy: Policy,
  addresses: readonly string[],
): Content[] {
  const reader = readerFor(original);
  const sent = asSent(original, reader, policy);
  const exact = new Set(addresses);
  const others = mediaOf(sent.content).filter(({ url }) => !exact.has(url));
  const content = withhold(withMedia(sent.content, others), addresses);
  const withoutAddresses = withSelectorsAndRules(
    { ...sent, content },
    original,
    reader,
    policy,
    addresses,
  );
  return [withoutAddresses, sent].map((each) => withhold(cleanContent(each.content), addresses));
}
