import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { dc, findingAid, numbered } from '../support/records.js';
import { tempFolder } from '../support/sheaf.js';

const GOOD = dc({ identifier: 'good', title: 'Good' });

const unit = (id, more = '', attributes = '') =>
  `<c id="${id}"${attributes}><did><unittitle>Letter ${id}</unittitle></did>${more}</c>`;
const wide = (count) => findingAid('wide', 'Wide', ...numbered(count, unit));

describe.each(OWN_STORES)('a full import into $name', (kind) => {
  async function storeWith(findingAidXml) {
    const store = await newStore(kind);
    await store.load({ 'good.xml': GOOD, 'wide.ead': findingAidXml });
    return store;
  }

  it('fails and deletes nothing when the temporary folder cannot be used', async () => {
    // Large enough for its components to wait on the disk.
    const long = `<odd><p>${'Ships and shipping. '.repeat(3000)}</p></odd>`;
    const xml = findingAid('wide', 'Wide', ...numbered(20, (id) => unit(id, long)));
    const store = await storeWith(xml);
    const folder = tempFolder({ 'good.xml': GOOD, 'wide.ead': xml });
    vi.stubEnv('TMPDIR', '/missing');
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await store.loadFolder(folder, { full: true, acceptDeletions: true })).toMatchObject({
      status: 'failed',
      vanished: 0,
      error: expect.stringContaining('the temporary folder /missing'),
    });
    expect(await store.titles()).toHaveLength(22);
  });

  it.each([
    ['cut off before its first record', wide(3).slice(0, 20)],
    ['in an unknown encoding', `<?xml version="1.0" encoding="x-unheard"?>${wide(3)}`],
    ['a gzip that is cut off', gzipSync(wide(3)).subarray(0, 14)],
    ['empty', ''],
    ['filled with zeros', Buffer.alloc(600)],
  ])('takes a file that is %s for a gap, whatever its name', async (_how, content) => {
    const store = await storeWith(wide(3));
    const files = { 'good.xml': GOOD, 'wide.ead': content };
    const summary = await store.load(files, { full: true, acceptDeletions: true });
    expect(summary).toMatchObject({ status: 'partial', vanished: 0 });
    expect(summary.warnings.join()).toContain('wide.ead');
    expect(await store.titles()).toHaveLength(5);
  });

  it.each([
    ['is gone', {}, 31],
    ['comes back with most of its components gone', { 'wide.ead': wide(4) }, 26],
  ])('holds the deletions when a finding aid %s', async (_how, rest, gone) => {
    const store = await storeWith(wide(30));
    const files = { 'good.xml': GOOD, ...rest };
    const held = { status: 'partial', held: gone, vanished: 0 };
    expect(await store.load(files, { full: true, dryRun: true })).toMatchObject(held);
    const summary = await store.load(files, { full: true });
    expect(summary).toMatchObject(held);
    expect(summary.warnings.join()).toContain('--accept-deletions');
    expect(await store.load(files, { full: true })).toMatchObject(held);
    expect(await store.titles()).toHaveLength(32);
    expect(await store.load(files, { full: true, acceptDeletions: true })).toMatchObject({
      status: 'complete',
      vanished: gone,
    });
    expect(await store.titles()).toHaveLength(32 - gone);
  });

  it('never holds back components that the partner has marked internal', async () => {
    const store = await storeWith(wide(30));
    const hidden = numbered(30, (id) => unit(id, '', ' audience="internal"'));
    const summary = await store.load(findingAid('wide', 'Wide', ...hidden));
    expect(summary).toMatchObject({ held: 0, vanished: 30 });
    expect(await store.titles()).toEqual(['Good', 'Wide']);
  });
});
