import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { dc, deleted, record, response, titled } from '../support/records.js';
import { tempFolder } from '../support/sheaf.js';

/** A file that is large enough to be hashed. */
const large = (...records) => `${response(records)}<!--${' '.repeat(1_000_000)}-->`;

async function imported(kind, ...records) {
  const store = await newStore(kind);
  const folder = tempFolder({ 'a.xml': large(...records) });
  /** A run that reads records commits a batch, and so reports progress. */
  async function again(options = {}) {
    const onProgress = vi.fn();
    const summary = await store.loadFolder(folder, { ...options, onProgress });
    return { summary, wasRead: onProgress.mock.calls.length > 0 };
  }
  await again();
  return { store, folder, again };
}

describe.each(OWN_STORES)('the same files again in $name', (kind) => {
  it('are not read, and give the summary that reading them does', async () => {
    const { again } = await imported(kind, titled('a', 'Salt & tar'), titled('b'), deleted('c'));
    const [second, third, read] = [await again(), await again(), await again({ full: true })];
    expect(read).toMatchObject({ wasRead: true, summary: { unchanged: 2, deleted: 1 } });
    expect(read.summary.warnings).toHaveLength(1);
    for (const each of [second, third]) expect(each).toEqual({ ...read, wasRead: false });
  });

  it('are read after a change to them, to the settings or to what the source holds', async () => {
    const { store, folder, again } = await imported(kind, titled('a', 'Oar'));
    writeFileSync(join(folder, 'a.xml'), large(titled('a', 'Jar')));
    expect((await again()).summary.updated).toBe(1);

    expect((await again({ settings: { defaultLanguage: 'fi' } })).summary.updated).toBe(1);
    await store.load(response([titled('a', 'From another file')]));
    expect((await again()).summary.updated).toBe(1);

    const sourceId = await store.sourceId('partner');
    await store.writer.rekey(sourceId, [{ from: 'a', to: 'moved' }]);
    expect((await again()).summary.created).toBe(1);

    const [kept] = await store.writer.tables.keptRuns(sourceId);
    await store.writer.undo(kept, {});
    expect((await again({ acceptUndone: true })).wasRead).toBe(true);
  });

  it('are read if one was refused, or once an embargo in them has ended', async () => {
    expect((await (await imported(kind, titled('a', ''))).again()).wasRead).toBe(true);

    const date = 'info:eu-repo/date/embargoEnd/2090-01-01';
    const { again } = await imported(kind, record('a', dc({ title: 'A thesis', date })));
    expect((await again()).wasRead).toBe(false);
    vi.setSystemTime('2090-01-03');
    expect((await again()).wasRead).toBe(true);
  });
});
