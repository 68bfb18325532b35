import { readFile } from 'node:fs/promises';
import type { PairTable } from '../../curation/rekey/by-table.js';
import { rekey, type RekeyControls, type Rekeying } from '../../curation/rekey/rekey.js';
import { messageOf, SheafError } from '../../model/errors.js';
import { signedBy } from '../../model/log.js';
import { decodeText } from '../../text/decode.js';
import type { Context } from '../context.js';
import { withStore } from '../stores.js';

export { describeRuling } from '../../curation/explain/story.js';

async function readTable(name: string): Promise<PairTable> {
  try {
    const text = decodeText(await readFile(name));
    if (text === undefined)
      throw new Error('it is no text in a known encoding; save it as CSV in UTF-8');
    return { name, text };
  } catch (error) {
    throw new SheafError('BAD_INPUT', `cannot read ${name}: ${messageOf(error)}`);
  }
}

export async function rekeySource(
  source: string,
  { options }: Context<'store' | 'by' | 'map' | 'dryRun' | 'author' | 'reason'>,
  controls: RekeyControls,
): Promise<Rekeying> {
  const { by, dryRun } = options;
  if ((by === undefined) === (options.map === undefined)) {
    throw new SheafError('USAGE', 'give either --by FIELD or --map FILE');
  }
  const map = options.map === undefined ? undefined : await readTable(options.map);
  const order = { source, by, map, dryRun, ...signedBy(options) };
  return withStore(options.store, 'write', (store) => rekey(store, order, controls));
}
