import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { savedResponse } from '../../support/harvester.js';
import { numbered, refuse, startPartner } from '../../support/partner.js';
import { from, newSite } from '../../support/partner-site.js';
import { hostSheaf } from '../../support/host-sheaf.js';

const idsOf = async (site) => (await site.records()).map(({ id }) => id);

describe('sheaf harvest', () => {
  it('takes every source side by side, whatever becomes of the others', async () => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    // The first partner answers only once the last has been read to its end.
    const slow = await startPartner({ records: numbered(3, 'Slow'), misbehave: () => released });
    const down = await startPartner({ misbehave: ({ response }) => refuse(response, 503) });
    const quick = await startPartner({ misbehave: ({ page }) => page === 3 && release() });
    const site = newSite({
      'exports/a.xml': savedResponse('https://files.example.org/oai', [
        { identifier: 'f', title: 'Filed' },
      ]),
      'sheaf.yaml': `sources:
        a: { url: "${slow.url}", prefix: oai_dc }
        b: { url: "${down.url}", prefix: oai_dc }
        c: { path: exports }
        d: { path: missing }
        e: { url: "${quick.url}", prefix: oai_dc }
        rights-only: { require-rights: true }`,
    });
    const summary = await site.harvest();
    expect(summary).toMatchObject({
      status: 'failed',
      created: 9,
      error: expect.stringMatching(/^b: .*503; d: /),
    });
    expect(summary.sources.map(({ status }) => status)).toEqual([
      'complete',
      'failed',
      'complete',
      'failed',
      'complete',
    ]);
    expect(
      (await site.status()).map(({ name, records, runs }) => [name, records, runs[0]?.status]),
    ).toEqual([
      ['a', 3, 'complete'],
      ['b', 0, 'failed'],
      ['c', 1, 'complete'],
      ['d', 0, 'failed'],
      ['e', 5, 'complete'],
      ['rights-only', 0, undefined],
    ]);
  });

  it.each([
    ['', 2, /no source to harvest/],
    ['URL --prefix oai_dc', 2, /--source is required/],
    ['URL --source p', 2, /--prefix is required/],
    ['data.example.org --source p --prefix oai_dc', 2, /expected an http/],
    ['URL --source p --prefix oai_dc --from 2024-02-01 --until 2024-01-01', 2, /later than/],
    ['nobody', 1, /no source named "nobody"/],
  ])('refuses "%s" and makes no store', async (line, exit, message) => {
    const site = newSite();
    const words = line.replace('URL', (await startPartner()).url).split(' ');
    const { status, stderr } = await site.run('harvest', ...words.filter(Boolean));
    expect([status, stderr]).toEqual([exit, expect.stringMatching(message)]);
    expect(existsSync(site.path)).toBe(false);
  });
});

describe('a known partner under another URL', () => {
  it('is held, and the command that is named joins the two', async () => {
    const [old, moved] = [await startPartner(), await startPartner({ records: numbered(6) })];
    const site = newSite();
    await site.harvest(...from(old));
    const ids = await idsOf(site);
    const { error, received } = await site.harvest(...from(moved, 'again'));
    expect(received).toBe(0);
    for (const command of /run: (.*?)\. If/.exec(error)[1].split(' && ')) {
      expect((await site.run(...command.split(' ').slice(1))).status).toBe(0);
    }
    expect(await site.harvest()).toMatchObject({ status: 'complete', unchanged: 5, created: 1 });
    expect((await idsOf(site)).slice(0, 5)).toEqual(ids);
    expect(await site.status()).toMatchObject([
      { name: 'p', url: moved.url, formerUrls: [old.url] },
    ]);
  });

  it('is let in when the titles differ, or on request', async () => {
    const site = newSite();
    await site.harvest(...from(await startPartner()));
    expect(
      (await site.harvest(...from(await startPartner({ records: numbered(5, 'Map') }), 'q')))
        .created,
    ).toBe(5);
    expect(
      (await site.harvest(...from(await startPartner(), 'r'), '--allow-duplicates')).created,
    ).toBe(5);
    expect(await site.titles()).toHaveLength(15);
  });
});

describe('the same record through two partners', () => {
  const relayed = (url) =>
    numbered(3, 'Relayed').map((each) => ({
      ...each,
      identifier: each.identifier.replace(':p:', ':relay:'),
      about: `<provenance xmlns="http://www.openarchives.org/OAI/2.0/provenance">
        <originDescription harvestDate="2024-02-01" altered="true"><baseURL>${url}</baseURL>
        <identifier>${each.identifier}</identifier><datestamp>2024-01-10</datestamp></originDescription></provenance>`,
    }));

  it.each(['origin relay', 'relay origin'])(
    'is one record, harvested in the order %s',
    async (order) => {
      const origin = await startPartner({ records: numbered(3) });
      const partners = { origin, relay: await startPartner({ records: relayed(origin.url) }) };
      const site = newSite();
      for (const name of order.split(' ')) await site.harvest(...from(partners[name], name));
      expect(await site.titles()).toEqual(['Record 1', 'Record 2', 'Record 3']);
      const ids = (await idsOf(site)).sort();
      expect(ids).toHaveLength(3);

      origin.records[0].deleted = true;
      partners.relay.records[1].deleted = true;
      await site.harvest('--full');
      expect(await site.titles()).toEqual(['Record 2', 'Record 3']);
      await site.run('source', 'remove', 'origin');
      expect(await site.titles()).toEqual(['Relayed 1', 'Relayed 3']);
      expect((await idsOf(site)).sort()).toEqual(ids);
    },
  );
});

describe('another Sheaf', () => {
  it('gives its records with the provenance one level deeper, and then its deletions', async () => {
    const partner = await startPartner();
    const [first, second] = [newSite(), newSite()];
    await first.harvest(...from(partner));
    const server = await hostSheaf(['--oai-pmh-list-size-oai-dc', '2'], { cwd: first.cwd });
    expect(await second.harvest(...from({ url: server.oaiUrl }))).toMatchObject({
      status: 'complete',
      created: 5,
      expected: 5,
    });
    const [original] = await first.records();
    const copy = (await second.records()).find(({ title }) => title === 'Record 1');
    expect(copy.provenance).toMatchObject([
      { baseUrl: server.oaiUrl, identifier: original.id },
      ...original.provenance,
    ]);
    await first.run('source', 'remove', 'p');
    expect(await second.harvest('p')).toMatchObject({ deleted: 5 });
    expect(await second.titles()).toEqual([]);
  });
});

describe('sheaf source', () => {
  it('renames, lists and removes, and says what sheaf.yaml still declares', async () => {
    const partner = await startPartner();
    const site = newSite({
      'sheaf.yaml': `sources: { p: { url: "${partner.url}", prefix: oai_dc } }`,
    });
    await site.harvest('p');
    const ids = await idsOf(site);
    expect((await site.run('source', 'rename', 'p', 'port')).stderr).toMatch(/still declares "p"/);
    expect((await site.run('source', 'list')).stdout).toContain(`port: ${partner.url} (oai_dc)`);
    expect((await site.run('source', 'remove', 'prot')).stderr).toMatch(/no source named "prot"/);
    expect(await site.run('source', 'remove', 'port')).toMatchObject({ status: 0, stderr: '' });
    expect(await site.records()).toMatchObject(
      ids.map((id) => ({ id, deleted: true, source: 'port' })),
    );
  });
});

describe('sheaf probe', () => {
  it('tells what is offered, and gives a command that works', async () => {
    const partner = await startPartner();
    Object.assign(partner.formats, {
      unimarc: 'http://www.loc.gov/MARC21/slim',
      oai_ddi25: 'ddi:codebook:2_5',
    });
    partner.records[0].set = 'maps';
    const site = newSite();
    const found = JSON.parse((await site.run('probe', partner.url, '--json')).stdout);
    expect(found).toMatchObject({
      repositoryName: 'Harbour archive',
      granularity: 'YYYY-MM-DDThh:mm:ssZ',
      deletedRecord: 'transient',
      formats: [{ readable: true }, { prefix: 'unimarc', readable: false }, { readable: true }],
      sets: [{ spec: 'maps', name: 'Set maps' }],
      size: 5,
      command: expect.stringMatching(/--prefix oai_ddi25$/),
    });
    expect((await site.run('probe', partner.url)).stdout).toMatch(/unimarc +not read/);
    expect((await site.harvest(...found.command.split(' ').slice(2))).created).toBe(5);
  });

  it('passes over a richer format that has no records', async () => {
    const partner = await startPartner({
      misbehave: ({ query }) =>
        query.metadataPrefix === 'marc21'
          ? '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><error code="noRecordsMatch"/></OAI-PMH>'
          : undefined,
    });
    partner.formats.marc21 = 'http://www.loc.gov/MARC21/slim';
    const found = JSON.parse((await newSite().run('probe', partner.url, '--json')).stdout);
    expect(found).toMatchObject({ size: 5, command: expect.stringMatching(/--prefix oai_dc$/) });
  });

  it('recommends MARC 21 before Dublin Core', async () => {
    const partner = await startPartner();
    partner.formats.marc21 = 'http://www.loc.gov/MARC21/slim';
    expect((await newSite().run('probe', partner.url)).stdout).toContain('--prefix marc21');
  });

  it("recommends the richest of a repository's formats", async () => {
    const [partner, site] = [await startPartner(), newSite()];
    for (const [prefix, namespace] of [
      ['qdc', 'http://purl.org/dc/terms/'],
      ['oai_openaire', 'http://namespace.openaire.eu/schema/oaire/'],
      ['dim', 'http://www.dspace.org/xmlns/dspace/dim'],
      ['xoai', 'http://www.lyncode.com/xoai'],
    ]) {
      partner.formats[prefix] = namespace;
      expect((await site.run('probe', partner.url)).stdout).toContain(`--prefix ${prefix}`);
    }
  });

  it('says when an address is no endpoint', async () => {
    const partner = await startPartner({ misbehave: () => '<html><body>Welcome</body></html>' });
    expect(await newSite().run('probe', partner.url)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/HTML page/),
    });
  });
});
