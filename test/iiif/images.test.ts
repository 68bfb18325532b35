import { describe, expect, it } from 'vitest';
import { at, CC_BY } from '../formats/lido-records.js';
import { catalogueOf, valuesCase } from '../support/catalogue.js';
import { imageSet, object, objects, rendition } from '../values/records.js';

const image = (name) => `https://images.example.org/${name}`;
const painted = ({ items = [] }) => items.map((canvas) => canvas.items[0].items[0].body);

describe('what a IIIF manifest paints', () => {
  it('follows sortorder, is not the preview, and credits its source', async () => {
    const { nodes, manifest } = await catalogueOf(valuesCase('lido-images'));
    const media = (name) => `https://museum.example.org/media/${name}`;
    const [painting] = await nodes('thumbnail');
    expect(painting.thumbnail).toBe(media('front-1.jpg'));
    const found = await manifest(painting);
    expect(painted(found).map(({ id }) => id)).toEqual([media('front-2.jpg'), media('back.jpg')]);
    expect(JSON.stringify(found.requiredStatement)).toMatch(/Photo Studio.*Art Trust/);
  });

  it('is an image that browsers can show', async () => {
    const cases = {
      tiff: [rendition(image('a.tif'), 'image_master'), rendition(image('a.jpg'))],
      misspelt: [
        at(
          'resourceRepresentation',
          `<linkResource formatResource="image/jpg">${image('b')}</linkResource>`,
        ),
      ],
      service: [rendition(image('c/info.json'))],
      viewer: [rendition(image('viewer?id=d')), rendition(image('d.html'))],
    };
    const { nodes, manifest } = await catalogueOf(
      objects(
        ...Object.entries(cases).map(([title, renditions]) =>
          object(title, { resources: imageSet(CC_BY, ...renditions) }),
        ),
      ),
    );
    const bodies = {};
    for (const node of await nodes('')) bodies[node.title] = painted(await manifest(node));
    expect(bodies).toMatchObject({
      tiff: [{ id: image('a.jpg') }],
      misspelt: [{ id: image('b'), format: 'image/jpeg' }],
      service: [{ id: image('c/full/max/0/default.jpg'), service: [{ '@id': image('c') }] }],
      viewer: [],
    });
  });
});
