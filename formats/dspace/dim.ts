import { attribute, children, text, type XmlElement } from '../../xml/tree.js';
import type { Reading, ReadOptions, XmlReader } from '../format.js';
import { isForStaff } from '../qdc/describe.js';
import type { Field } from '../qdc/field.js';
import { itemField, readItem } from './item.js';

const NAMESPACE = 'http://www.dspace.org/xmlns/dspace/dim';
export const DIM = /dspace\.org\/xmlns\/dspace\/dim/i;
/** None, or the envelope's inherited by accident. */
const UNDECLARED = /^$|openarchives\.org\/OAI\/2\.0\/?$/i;

function fieldOf(element: XmlElement): Field[] {
  const value = element.local === 'field' ? text(element) : undefined;
  if (value === undefined) return [];
  const name = [
    attribute(element, 'mdschema') ?? 'dc',
    attribute(element, 'element'),
    attribute(element, 'qualifier'),
  ];
  return [
    itemField(name, value, {
      language: attribute(element, 'lang'),
      authority: attribute(element, 'authority'),
    }),
  ];
}

function read(root: XmlElement, { defaultLanguage }: ReadOptions): Reading {
  const fields = children(root).flatMap(fieldOf);
  const isWithdrawn = /^(?:y|true)/i.test(attribute(root, 'withdrawn') ?? '');
  return {
    ...readItem(fields, defaultLanguage),
    namespace: NAMESPACE,
    ...(isWithdrawn && { internal: 'the item is marked as withdrawn' }),
  };
}

/** DSpace Intermediate Metadata: a flat list of an item's fields. */
export const dimReader: XmlReader = {
  name: 'dim',
  version: 1,
  kind: 'resource',
  roots: ['dim'],
  matches: ({ namespace, parent }) =>
    DIM.test(namespace) ||
    // Other vocabularies have a `dim` too, so deep in an unknown document it is no record.
    (UNDECLARED.test(namespace) && (!parent?.parent || /^(?:metadata|record)$/.test(parent.local))),
  isForStaff: (element) => fieldOf(element).some(isForStaff),
  read,
};
