import { escapeText } from '../../xml/escape.js';
import type { XmlElement } from '../../xml/tree.js';
import { element, XLINK_NAMESPACE, XSI_NAMESPACE, type Attributes } from '../../xml/write.js';
import type { FormatWriter, Renderable } from '../format.js';
import { attributesFor } from './attributes.js';
import type { Dialect } from './dialect.js';
import { publicCopy } from './public-copy.js';
import { eadReader } from './read.js';
import { normaliseWhiteSpace } from './white-space.js';
import { withholdMedia } from './withhold.js';

/** No element has a prefix: one of another namespace declares it as the default. */
function markup(node: XmlElement, dialect: Dialect, around: string, first?: Attributes): string {
  const inner = node.children.map((child) =>
    typeof child === 'string' ? escapeText(child) : markup(child, dialect, node.namespace),
  );
  return element(node.local, inner.join(''), {
    xmlns: node.namespace === around ? undefined : node.namespace || dialect.namespace,
    ...first,
    ...(node.namespace === '' ? attributesFor(node, dialect) : node.attributes),
  });
}

function write(dialect: Dialect, { original, withheld }: Renderable): string {
  if (!original) throw new Error(`${dialect.prefix} is only written from an original`);
  const root = publicCopy(original.root(), dialect);
  withholdMedia(root, dialect, withheld);
  normaliseWhiteSpace(root, dialect);
  if (original.isPart) return markup(root, dialect, '');
  return markup(root, dialect, '', {
    xmlns: dialect.namespace,
    'xmlns:xlink': XLINK_NAMESPACE,
    'xmlns:xsi': XSI_NAMESPACE,
    'xsi:schemaLocation': `${dialect.namespace} ${dialect.schema}`,
  });
}

export function writerFor(dialect: Dialect): FormatWriter {
  return {
    ...dialect,
    version: 2,
    kinds: ['archival-unit'],
    fromOriginal: true,
    offers: ({ original }) =>
      original?.reader === eadReader.name && original.namespace === dialect.namespace,
    write: (record) => write(dialect, record),
  };
}
