import { createRequire } from 'node:module';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  at,
  CC_BY,
  CC0,
  IN_COPYRIGHT,
  record,
  resourceSet,
  stating,
} from '../formats/lido-records.js';
import { callSheaf } from '../support/call-sheaf.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { tempFolder } from '../support/sheaf.js';

const { parseManifest } = createRequire(import.meta.url)('manifesto.js');

const FREE_ACCESS = 'http://www.europeana.eu/rights/rr-f/';
const image = (name) => `https://images.example.org/${name}.jpg`;
const object = (id, resources, title = 'Jug') =>
  record({
    ids: `<lidoRecID>${id}</lidoRecID>`,
    titles: at('titleSet/appellationValue', title),
    resources,
  });
const rendition = (type, name) =>
  at(`resourceRepresentation type="${type}"/linkResource`, image(name));

describe('a IIIF manifest', () => {
  let server;
  let ids;
  const ask = (name) =>
    fetch(`${server.url}/iiif/${encodeURIComponent(ids[name] ?? name)}/manifest`);

  beforeAll(async () => {
    const front = at(
      'resourceSet',
      rendition('image_thumb', 'small'),
      rendition('image_master', 'front view'),
      at(
        'rightsResource',
        stating('https://creativecommons.org/licenses/by/4.0/deed.de'),
        at('creditLine', 'Photo: Example Museum'),
      ),
    );
    const objects = [
      object(
        'mixed',
        front + resourceSet(image('gated'), IN_COPYRIGHT) + resourceSet(image('back'), CC0),
      ),
      object('gated', resourceSet(image('gated'), IN_COPYRIGHT)),
      object('opened', resourceSet(image('free'), FREE_ACCESS), '&lt;x>Jug&lt;/x>'),
      object('script', resourceSet('javascript:alert(1)//a.jpg', CC0)),
    ];
    const cwd = tempFolder({
      'objects.xml': `<lidoWrap>${objects.join('')}</lidoWrap>`,
      'sheaf.yaml': `rights:\n  tiers:\n    ${FREE_ACCESS}: OPEN\n`,
    });
    expect((await callSheaf(['import', 'objects.xml', '--source', 'museum'], { cwd })).status).toBe(
      0,
    );
    const base = [
      '--oai-pmh-base-url',
      'https://portal.example.org/data/v0/oai',
      '--oai-pmh-admin-email',
      'oai@example.org',
    ];
    server = await hostSheaf([...base, '--oai-pmh-namespace-identifier', 'example.org'], { cwd });
    const { data } = await server.graphql('{ records { nodes { identifier sourceIdentifier } } }');
    ids = Object.fromEntries(
      data.records.nodes.map((node) => [node.sourceIdentifier, node.identifier]),
    );
  });

  it('gives a IIIF library the open images, with their rights and attribution', async () => {
    const response = await ask('mixed');
    expect(response.headers.get('access-control-allow-origin')).toBe('*');
    expect(response.headers.get('content-type')).toMatch(/^application\/ld\+json;profile=/);
    const text = await response.text();
    expect(text).not.toContain('gated');

    const manifest = parseManifest(JSON.parse(text));
    expect(manifest.isManifest()).toBe(true);
    expect(manifest.id).toBe(
      `https://portal.example.org/data/iiif/${ids.mixed.split(':')[2]}/manifest`,
    );
    expect(manifest.getLabel().getValue('en')).toBe('Jug');
    expect(manifest.getProperty('rights')).toBe(CC_BY);
    expect(manifest.getRequiredStatement().getValues().join()).toMatch(/Example (Museum|Portal)/);
    const canvases = manifest.getSequences()[0].getCanvases();
    expect(
      canvases.map((canvas) => [
        canvas.getContent()[0].getBody()[0].id,
        canvas.getProperty('rights'),
        canvas.getWidth(),
      ]),
    ).toEqual([
      [image('front%20view'), CC_BY, 1000],
      [image('back'), CC0, 1000],
    ]);
    expect(canvases[0].getThumbnail().id).toBe(image('small'));
  });

  it('tells in words a statement that `rights` cannot hold, and keeps text from being HTML', async () => {
    const manifest = await (await ask('opened')).json();
    expect(manifest).not.toHaveProperty('rights');
    expect(manifest.requiredStatement.value.none).toContain(
      'Rights Reserved - Free Access (Europeana)',
    );
    expect(manifest.label.en).toEqual(['\u200B<x>Jug</x>']);
  });

  it.each(['gated', 'script', 'unknown', '%'])('is not found for the record "%s"', async (name) => {
    expect((await ask(name)).status).toBe(404);
  });
});
