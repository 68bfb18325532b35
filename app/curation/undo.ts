import { diff } from '../../curation/kept-runs.js';
import { undo, type UndoResult } from '../../curation/undo.js';
import { signedBy } from '../../model/log.js';
import type { Context } from '../context.js';
import type { RunControls } from '../runs/controls.js';
import { withStore } from '../stores.js';

export function diffRun(
  source: string,
  { options: { store, run } }: Context<'store' | 'run'>,
): ReturnType<typeof diff> {
  return withStore(store, 'read', ({ tables }) => diff(tables, { source, run }));
}

export function undoRun(
  source: string,
  { options }: Context<'store' | 'run' | 'author' | 'reason'>,
  controls: RunControls,
): Promise<UndoResult> {
  const order = { source, run: options.run, ...signedBy(options) };
  return withStore(options.store, 'write', (store) => undo(store, order, controls.stopSignal()));
}
