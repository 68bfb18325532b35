import type { Text } from '../../model/description.js';
import { FIELDS, type Field } from '../../model/fields.js';
import { UnreadableRecord } from '../../model/quarantine.js';
import { afterEditing, mediaToDecide } from '../../model/rules/alteration.js';
import { Editor } from '../../model/rules/editor.js';
import { selectorsOf, type Policy } from '../../model/source.js';
import { withinTimeLimit } from '../../model/time-limit.js';
import { withholder } from '../../model/withhold.js';
import type { XmlElement } from '../../xml/tree.js';
import { anyXmlReader } from '../any-xml/index.js';
import type { Reading, XmlReader } from '../format.js';
import type { Original } from '../original.js';
import { withNamedRestrictions } from './named-restrictions.js';
import { viewOf, type View } from './view.js';
import { causeOf, problemOf, select, type Selected } from './xpath.js';

/** Fields whose values are in some language. */
const WITH_LANGUAGE = new Set<Field>([
  'titles',
  'subjects',
  'abstracts',
  'places',
  'types',
  'forms',
  'rights',
]);

/** Media come before thumbnails, and landing pages before links, since an address is in only one. */
const ORDER = FIELDS.toReversed();

function refuse(selector: string, why: string): never {
  const message = `the selector "${selector}" ${why}`;
  throw new UnreadableRecord({ cause: 'unprocessable', message });
}

function selectAll(
  selectors: string[],
  view: View,
  policy: Policy,
  size: number,
): Map<string, Selected[]> {
  let running = '';
  for (const selector of selectors) {
    const problem = problemOf(selector, policy.namespaces);
    if (problem !== undefined) refuse(selector, `cannot be used: ${problem}`);
  }
  const textsOf = (selector: string): [string, Selected[]] => {
    running = selector;
    try {
      return [selector, select(selector, view, policy.namespaces)];
    } catch (error) {
      return refuse(selector, `fails on this record: ${causeOf(error)}`);
    }
  };
  const task = { owner: policy, size, culprit: () => `the selector "${running}"` };
  return withinTimeLimit(task, () => new Map(selectors.map(textsOf)));
}

interface XmlRecord {
  original: Original;
  root: XmlElement;
  reader: XmlReader;
}

/** An identifier is public, and outlasts any later takedown. Only a plain address can be withheld from it. */
function checkIdentifier(
  id: string,
  read: Reading,
  { original, root, reader }: XmlRecord,
  policy: Policy,
): void {
  const { identifier } = read;
  const addresses = mediaToDecide(read).map(({ url }) => url);
  if (identifier === undefined || addresses.length === 0) return;
  if (addresses.includes(identifier) || withholder(addresses).mentions(identifier)) return;
  const without = selectAll([id], viewOf(root, reader, addresses), policy, original.text.length);
  if (without.get(id)?.[0]?.value !== identifier) {
    refuse(id, "makes the identifier from a medium's address, which could then not be withheld");
  }
}

/** Puts what a source's `id` and `fields` select in the place of what the reader gave. */
export function withSelected(
  reading: Reading,
  record: XmlRecord,
  policy: Policy,
  withheld?: readonly string[],
): Reading {
  const { original, root, reader } = record;
  const { fields = {}, defaultLanguage } = policy;
  // A header's identifier counts, and a component is known by its place.
  const id = (original.header ?? original.context ?? withheld) ? undefined : policy.id;
  const selectors = selectorsOf({ id, fields });
  const found = selectAll(selectors, viewOf(root, reader, withheld), policy, original.text.length);
  const editor = new Editor(reading.content);
  for (const field of ORDER) {
    const texts = fields[field]?.flatMap((selector) => found.get(selector) ?? []);
    const inLanguage = ({ value, language = defaultLanguage }: Text): Text =>
      WITH_LANGUAGE.has(field) ? { value, language } : { value };
    if (texts) editor.replaceAll(field, texts.map(inLanguage));
  }
  const edited = (before: Reading): Reading => afterEditing(before, editor, policy);
  let read: Reading;
  if (reader !== anyXmlReader) read = edited(reading);
  // In XML of no known format the order matters. Restrictions that come first keep a selected licence
  // from opening. That is right only for one that the selector made up, and not for the partner's own.
  else if (fields.rights?.some((each) => found.get(each)?.some(({ isComputed }) => isComputed))) {
    read = edited(withNamedRestrictions(reading, root));
  } else read = withNamedRestrictions(edited(reading), root);
  read.idleSelectors = selectors.filter((selector) => found.get(selector)?.length === 0);
  if (id === undefined) return read;
  read.identifier = found.get(id)?.[0]?.value;
  checkIdentifier(id, read, record, policy);
  return read;
}
