import { describe, expect, it } from 'vitest';
import { acceptDeletions, listHeldDeletions } from '../../curation/deletions.js';
import { healthOf } from '../../curation/health.js';
import { discard, reopen } from '../../curation/quarantine/status.js';
import { gatherStatus } from '../../ingest/run/status.js';
import { OWN_STORES } from '../support/own-stores.js';
import { dc, findingAid, numbered, record, response, titled } from '../support/records.js';
import { artefact, CC_BY, curatedFolder, curatedStore, PROSE, unit } from './support.js';

const FULL = { full: true };
const untitled = (id, more = {}) => record(id, dc({ subject: 'Harbours', ...more }));
const storyOf = async (store, id) => (await store.explain(id)).story.join(' ');
const status = async (store) => (await gatherStatus(store.writer))[0];

async function undoLastRun(store) {
  const [run] = await store.writer.tables.keptRuns(await store.sourceId('partner'));
  await store.writer.undo(run, {});
}

describe.each(OWN_STORES)('"where is my record?" in $name', (kind) => {
  it('tells of a refused record that is no longer listed, and forgets that when it comes again', async () => {
    const store = await curatedStore(kind);
    const refused = [untitled('plain'), record('ruled', artefact('ruled', PROSE))];
    await store.load(response([titled('kept'), ...refused]));
    await store.rule('ruled', 'takedown');
    await store.load(response([titled('kept')]), FULL);
    expect(await store.quarantine()).toEqual([]);
    for (const id of ['plain', 'ruled']) {
      expect((await store.explain(id)).state).toBe('unlisted');
      expect(await storyOf(store, id)).toMatch(/was sent, the gate refused it, and the partner no/);
    }
    await store.lift('ruled');
    expect((await store.rule('ruled', 'rights', { statement: CC_BY })).public).toBe(false);

    await store.load(response([untitled('plain'), titled('ruled')]));
    expect((await store.explain('plain')).state).toBe('quarantined');
    expect(await store.explain('ruled')).toMatchObject({ state: 'public', quarantine: [] });
  });

  it('finds a record by an identifier in it, whether it is public or not', async () => {
    const store = await curatedStore(kind);
    await store.load(
      response([
        record('oai:m:1', artefact('REC_1', CC_BY)),
        record('oai:m:2', artefact('REC_12', CC_BY)),
        record(
          'oai:m:3',
          dc({ title: 'Tides', identifier: ['doi:10.5072/Tides', 'Ö 7/1', 'Box 9'] }),
        ),
        untitled('oai:m:4', { identifier: ['http://hdl.handle.net/1234/56', 'Box 9'] }),
        record('oai:m:5', dc({ title: 'A <b>', identifier: 'INV-5' })),
        record('oai:m:6', dc({ title: 'On 10.5072/tides', relation: '10.5072/other' })),
      ]),
    );
    await store.rule('oai:m:3', 'takedown');
    for (const [asked, title, state] of [
      ['REC_1', 'Title of REC_1', 'public'],
      ['https://doi.org/10.5072/tides', 'Tides', 'takedown'],
      ['ö 7/1', 'Tides', 'takedown'],
      ['hdl:1234/56', undefined, 'quarantined'],
    ]) {
      expect(await store.explain(asked), asked).toMatchObject({ title, state, foundBy: asked });
    }
    await expect(store.explain('Box 9')).rejects.toThrow(/several.*oai:m:3 .*oai:m:4 /);
    await expect(store.explain('INV-5')).rejects.toThrow(/^no record.*cannot be read/);
    await expect(store.explain('10.5072/other')).rejects.toThrow(/^no source has sent/);

    await store.writer.removeSource(await store.sourceId('partner'));
    expect(await storyOf(store, 'oai:m:1')).toMatch(/its source was removed/);
    await expect(store.explain('REC_1')).rejects.toThrow(/source that was removed: partner/);
  });

  it('names a correction, and lets it be reopened and made again', async () => {
    const store = await curatedStore(kind);
    await store.load(response([untitled('a'), untitled('junk'), untitled('')]));
    const signed = { author: 'anna', reason: 'From the catalogue' };
    await store.resolve({ ids: ['a'] }, { xml: dc({ title: 'Hrabours' }), ...signed });
    const story = await storyOf(store, 'a');
    expect(story).toMatch(/a curator's correction, made by anna on \S+ \(From the catalogue\)/);
    expect(story).not.toMatch(/let it in/);

    await discard(store.writer, { ids: ['junk'], author: 'ben' });
    expect(await storyOf(store, 'junk')).toMatch(/discarded by ben/);
    for (const id of ['a', 'junk']) expect(await reopen(store.writer, { ids: [id] })).toBe(1);
    await store.resolve({ ids: ['a'] }, { xml: dc({ title: 'Harbours' }) });
    expect((await store.explain('junk')).state).toBe('quarantined');

    const ids = [(await store.quarantine()).find(({ identifier }) => !identifier).id];
    await store.resolve({ ids }, { xml: titled('mistyped') });
    await reopen(store.writer, { ids });
    await store.resolve({ ids }, { xml: titled('right') });
    expect(await store.titles()).toEqual(['Harbours', 'Title of right']);
    expect(await storyOf(store, 'mistyped')).toMatch(/corrected it again, under another/);
  });

  it('blames an internal mark, of a finding aid or of a component, and not a deletion', async () => {
    const store = await curatedStore(kind);
    const units = ['c1', 'c2', 'c3'].map((id) => unit(id, CC_BY));
    const internal = (xml, tag) => xml.replace(tag, '$& audience="internal"');
    await store.load(findingAid('f', 'Papers', ...units));
    const later = findingAid(
      'f',
      'Papers',
      units[0],
      internal(units[1], '<c'),
      internal(unit('new', CC_BY), '<c'),
    );
    await store.load(later);
    expect((await store.explain('f#c2')).state).toBe('internal');
    expect(await storyOf(store, 'f#c3')).toMatch(/its finding aid no longer has it/);
    await expect(store.explain('f#new')).rejects.toThrow(/marked the component "new"/);

    await store.load(internal(later, '<archdesc'));
    await discard(store.writer, { ids: ['f'] });
    for (const id of ['f', 'f#c1', 'c1']) {
      const story = await storyOf(store, id);
      expect(story, id).toMatch(/^The record is not public[^.]*marked it as internal/);
      expect(story, id).not.toMatch(/deleted it|no longer does/);
    }
  });

  it('shows held deletions until they come again or are accepted', async () => {
    const store = await curatedStore(kind);
    const { tables } = store.writer;
    const records = numbered(20);
    await store.load(response(records));
    await store.load(response([...records.slice(0, 4), untitled('r4')]), FULL);
    await discard(store.writer, { ids: ['r4'] });
    const seen = await listHeldDeletions(tables, 'partner');
    expect(seen.count).toBe(15);
    expect(seen.records[0]).toMatchObject({ sourceIdentifier: 'r5', title: 'Title of r5' });

    await store.load(response([records[5]]));
    expect(healthOf(await status(store))).toEqual({
      health: 'partial',
      reasons: ['14 deletions are held.'],
    });
    expect(await storyOf(store, 'r6')).toMatch(/^The record is public.*its deletion is held/);
    for (const id of ['r4', 'r5']) expect(await storyOf(store, id)).not.toMatch(/is held/);
    const stale = { source: 'partner', ifVersion: seen.version };
    await expect(acceptDeletions(store.writer, stale)).rejects.toThrow(/have changed/);

    expect(await acceptDeletions(store.writer, { source: 'partner' })).toBe(14);
    expect(await store.titles()).toHaveLength(6);
    expect(healthOf(await status(store))).toEqual({ health: 'healthy', reasons: [] });
    await undoLastRun(store);
    expect(await store.titles()).toHaveLength(20);
  });

  it("holds a finding aid's missing components likewise", async () => {
    const store = await curatedStore(kind);
    const units = numbered(14, (id) => unit(id, CC_BY));
    await store.load(findingAid('f', 'Papers', ...units));
    await store.load(findingAid('f', 'Papers', units[0]));
    await store.load(response([titled('other')]));
    expect((await status(store)).held).toBe(13);
    expect(await storyOf(store, 'f#r5')).toMatch(/its deletion is held/);
    expect(await acceptDeletions(store.writer, { source: 'partner' })).toBe(13);
    expect(await store.titles()).toEqual(['Papers', 'Title of other', 'Title of r0']);
  });

  it('tells of an undone run', async () => {
    const store = await curatedStore(kind);
    await store.load(response([titled('old')]));
    await store.load(response([titled('old', 'Untitled'), titled('new')]));
    await undoLastRun(store);
    expect(await storyOf(store, 'new')).toMatch(/^[^.]*the run that brought it was undone/);
    expect(await storyOf(store, 'old')).toMatch(
      /^The record is public.*run 2 did to it was undone/,
    );
  });

  it('says that a released record is not public, and is healthy once the quarantine is clear', async () => {
    const store = await curatedStore(kind);
    await store.load(response([record('a', artefact('a', PROSE))]));
    expect(healthOf(await status(store)).reasons).toEqual(['1 record waits in the quarantine.']);
    await store.rule('a', 'takedown');
    expect(await store.resolve({ ids: ['a'] }, { rights: `${CC_BY}.` })).toMatchObject({
      hidden: 1,
      warnings: ['1 record is not public: a takedown is in force'],
    });
    expect(await storyOf(store, 'a')).toMatch(/a curator's statement stands for one/);
    expect(healthOf(await status(store)).health).toBe('healthy');
  });
});

it('explains a skipped or rekeyed record, and lists and accepts held deletions, on the command line', async () => {
  const { run, json, write } = await curatedFolder(response(numbered(4)), {
    'pairs.csv': 'old,new\nr0,moved\n',
    'sheaf.yaml': 'sources:\n  museum:\n    rules: [{ skip: titles, if: r0 }]\n',
  });
  expect((await run('explain', 'r0')).stdout).toMatch(/and one of the source's rules skips it/);
  write('input.xml', response(numbered(1)));
  await run('import', 'input.xml', '--source', 'museum', '--full');
  expect((await run('status')).stdout).toContain('deletions held: 3');
  expect((await run('deletions', 'list', 'museum')).stdout).toContain('r3  Title of r3');
  expect(await json('deletions', 'accept', 'museum', '--reason', 'Sold')).toEqual({ deleted: 3 });
  expect((await run('log')).stdout).toContain('museum: Accepted 3 held deletions (Sold)');
  expect((await run('deletions', 'accept', 'museum')).stderr).toContain('no deletions');
  await run('source', 'rekey', 'museum', '--map', 'pairs.csv');
  expect((await run('explain', 'r0')).stdout).toMatch(/first sent as "r0"[^]*sent it as "moved"/);
});
