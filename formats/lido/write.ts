import { mediaOf } from '../../model/content.js';
import type { FormatWriter } from '../format.js';
import { canonical } from './canonical.js';
import { LIDO_NAMESPACE, LIDO_SCHEMA } from './namespace.js';
import { withholdMedia } from './withhold.js';

export const lidoWriter: FormatWriter = {
  prefix: 'lido',
  version: 2,
  kinds: ['museum-object'],
  namespace: LIDO_NAMESPACE,
  schema: LIDO_SCHEMA,
  fromOriginal: true,
  offers: ({ original }) => original?.reader === 'lido',
  write({ content, withheld, unlisted = [], original }) {
    if (!original) throw new Error('Only a record that arrived as LIDO can be written as LIDO');
    const root = original.root();
    withholdMedia(
      root,
      new Set([...mediaOf(content).map(({ url }) => url), ...unlisted]),
      withheld,
    );
    return canonical(root);
  },
};
