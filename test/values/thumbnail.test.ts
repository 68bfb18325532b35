import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { at, CC_BY, IN_COPYRIGHT, stating } from '../formats/lido-records.js';
import { catalogueOf, valuesCase } from '../support/catalogue.js';
import { c, did, ead2002, listing } from '../support/ead.js';
import { dc, record, response } from '../support/records.js';
import { callSheaf } from '../support/call-sheaf.js';
import { tempFolder } from '../support/sheaf.js';
import { dataset, imageSet, object, objects, rendition, study } from './records.js';

const image = (name) => `https://images.example.org/${name}`;
const [SMALL, LARGE] = [image('s.jpg'), image('l.jpg')];
const PREVIEW = image('7/thumbnail.jpg');
const PAGE = 'https://library.example.org/items/7';
const SHOW = { showThumbnails: true };

const width = (pixels) =>
  at(
    'resourceMeasurementsSet',
    at('measurementType', 'width'),
    at('measurementUnit', 'px'),
    at('measurementValue', pixels),
  );
const pair = (small = SMALL, large = LARGE) => [
  rendition(large, 'image_master'),
  rendition(small, 'image_thumb'),
];
const daos = (small = SMALL, large = LARGE) =>
  `<dao xlink:href="${large}"/><dao xlink:href="${small}" xlink:role="thumbnail"/>`;
const userestrict = (statement) => `<userestrict><p>${statement}</p></userestrict>`;

/** Each case is the renditions of one image, and the thumbnail that they must give. */
async function expectThumbnails(cases, statement, settings?) {
  const records = Object.entries(cases).map(([title, [renditions]]) =>
    object(title, { resources: imageSet(statement, ...renditions) }),
  );
  const { byTitle } = await catalogueOf(objects(...records), settings);
  expect(await byTitle('thumbnail')).toEqual(
    Object.fromEntries(Object.entries(cases).map(([title, [, url]]) => [title, url])),
  );
}

describe('the thumbnail', () => {
  it('is the smallest rendition of an open image that a browser can show', () =>
    expectThumbnails(
      {
        marked: [pair(), SMALL],
        measured: [[rendition(LARGE, '', width(3000)), rendition(SMALL, '', width(300))], SMALL],
        evident: [[rendition(LARGE), rendition(PREVIEW)], PREVIEW],
        only: [[rendition(LARGE)], LARGE],
        tiff: [[rendition(image('a.tif'))], null],
        service: [[rendition(image('a/info.json'))], null],
        script: [[rendition('javascript:alert(1)//a.jpg', 'image_thumb')], null],
      },
      CC_BY,
    ));

  it('is not shown for a gated image', () =>
    expectThumbnails({ marked: [pair(), null] }, IN_COPYRIGHT));

  it('is the preview that a finding aid links beside its scan', async () => {
    const { byTitle } = await catalogueOf(
      ead2002(listing(c(did('letter', daos()) + userestrict(CC_BY)))),
    );
    expect(await byTitle('thumbnail')).toEqual({ 'Harbour Board': null, letter: SMALL });
  });
});

describe('show-thumbnails', () => {
  it("shows a gated image's preview, but never its only or its full-size rendition", () =>
    expectThumbnails(
      {
        marked: [pair(), SMALL],
        evident: [[rendition(LARGE), rendition(PREVIEW)], PREVIEW],
        only: [[rendition(SMALL, 'image_thumb')], null],
        unmarked: [[rendition(LARGE, '', width(3000)), rendition(SMALL, '', width(300))], null],
        same: [pair(LARGE), null],
        resized: [pair(`${LARGE}?width=100`), null],
        huge: [[rendition(LARGE), rendition(SMALL, 'image_thumb', width(4000))], null],
        full: [pair(image('a/full/max/0/default.jpg')), null],
      },
      IN_COPYRIGHT,
      SHOW,
    ));

  it('shows none during an embargo, or for what is closed', async () => {
    const described = (title, fields) =>
      record(title, dc({ title, description: PREVIEW, ...fields }));
    const closed = '<accessrestrict><p>Closed until 2090.</p></accessrestrict>';
    const { byTitle } = await catalogueOf(
      {
        'dc.xml': response([
          described('gated', { rights: IN_COPYRIGHT }),
          described('embargo', { date: 'info:eu-repo/date/embargoEnd/2999-01-01' }),
          described('embargo with no end', { rights: 'info:eu-repo/semantics/embargoedAccess' }),
          described('closed', { rights: 'info:eu-repo/semantics/closedAccess' }),
        ]),
        'ead.xml': ead2002(
          listing(
            c(did('letter', daos()) + userestrict(IN_COPYRIGHT)),
            c(
              did('closed file', daos(image('2s.jpg'), image('2l.jpg'))) +
                closed +
                c(did('closed item', daos(image('3s.jpg'), image('3l.jpg')))),
            ),
          ),
        ),
      },
      SHOW,
    );
    const shown = Object.entries(await byTitle('thumbnail')).filter(([, url]) => url);
    expect(Object.fromEntries(shown)).toEqual({ gated: PREVIEW, letter: SMALL });
  });

  it('is a key of a source, opens nothing else, and yields to a takedown', async () => {
    const cwd = tempFolder({
      'jug.xml': objects(object('jug', { resources: imageSet(IN_COPYRIGHT, ...pair()) })),
      'sheaf.yaml': 'sources:\n  museum:\n    path: jug.xml\n    show-thumbnails: true\n',
    });
    const run = async (...args) => (await callSheaf(args, { cwd })).stdout;
    await run('harvest', 'museum');
    const jug = JSON.parse(await run('export', '--format', 'jsonl'));
    expect(jug).toMatchObject({ thumbnail: SMALL, media: [], access: 'METADATA_ONLY' });

    await run('takedown', jug.identifier, '--media-only', '--reason', 'Asked');
    expect(await run('export')).toMatch(/^(?![^]*images\.example)[^]*,jug,/);
  });
});

describe('a description that is only a web address', () => {
  const FIELDS = 'thumbnail abstracts { value } relations { value } dc: metadata(prefix: "oai_dc")';

  it('is the thumbnail if it is a preview, and stays in oai_dc', async () => {
    const { nodes } = await catalogueOf(valuesCase('dc-preview-as-description'));
    const thumbnail = 'https://library.example.org/photos/1011/thumbnail.jpg';
    expect(await nodes(FIELDS)).toMatchObject([
      {
        thumbnail,
        abstracts: [{ value: 'A view of the quay.' }],
        dc: expect.stringContaining(`<dc:description>${thumbnail}<`),
      },
    ]);
  });

  it('is otherwise a relation, in every format', async () => {
    const { nodes } = await catalogueOf({
      'dc.xml': dc({ identifier: 'a', title: 'A', description: PAGE }),
      'datacite.xml': dataset(
        'B',
        `<identifier identifierType="DOI">10.5072/b</identifier><descriptions><description>${PAGE}</description></descriptions>`,
      ),
      'ddi.xml': study('C', { more: `<stdyInfo><abstract>${PAGE}</abstract></stdyInfo>` }),
      'ead.xml': ead2002(did('D', `<abstract>${PAGE}</abstract>`)),
      'lido.xml': objects(
        object('E', {
          identification: at(
            'objectDescriptionWrap/objectDescriptionSet/descriptiveNoteValue',
            PAGE,
          ),
        }),
      ),
    });
    const expected = {
      thumbnail: null,
      abstracts: [],
      relations: [{ value: PAGE }],
      dc: expect.stringContaining(PAGE),
    };
    expect(await nodes(FIELDS)).toMatchObject(Array(5).fill(expected));
  });
});

describe.each([false, true])('with show-thumbnails %s', (showThumbnails) => {
  const MAKERS = {
    lido: ({ title, small, large, statement, page }) =>
      objects(
        object(title, {
          recordWrap: at('recordRights', stating(CC_BY)) + at('recordInfoSet/recordInfoLink', page),
          identification: at(
            'objectDescriptionWrap/objectDescriptionSet/descriptiveNoteValue',
            page,
          ),
          resources: imageSet(statement, ...pair(small, large)),
        }),
      ),
    ead: ({ title, small, large, statement, page }) =>
      ead2002(
        did(title, `<unitid><extref xlink:href="${page}"/></unitid>${daos(small, large)}`) +
          userestrict(statement),
        `<eadheader><eadid url="${page}">${title}</eadid></eadheader>`,
      ),
    oai_dc: ({ title, small, statement }) =>
      dc({
        title,
        identifier: [title, small],
        description: small,
        relation: small,
        rights: statement,
      }),
  };
  const anyRecord = fc.record({
    format: fc.constantFrom(...Object.keys(MAKERS)),
    statement: fc.constantFrom(CC_BY, IN_COPYRIGHT, IN_COPYRIGHT),
    tail: fc.constantFrom('', '.jpg', '/full/0', '?a=1'),
    isResized: fc.boolean(),
    pageIs: fc.constantFrom('page', 'small', 'large', 'viewer'),
  });

  it('no withheld address is a thumbnail, a landing page or anywhere else', async () => {
    const records = fc.sample(anyRecord, { numRuns: 60, seed: 16 }).map((drawn, n) => {
      const large = image(`large${n}x${drawn.tail}`);
      const from = drawn.isResized && drawn.format !== 'oai_dc' ? `?of=${large}` : '';
      const small = image(`small${n}x/thumbnail.jpg${from}`);
      const viewer = `${PAGE}?image=${encodeURIComponent(large)}`;
      const page = { page: PAGE, small, large, viewer }[drawn.pageIs];
      return { ...drawn, n, title: `r${n}`, small, large, page, mayShow: showThumbnails && !from };
    });
    const { nodes, manifest } = await catalogueOf(
      Object.fromEntries(records.map((each) => [`${each.n}.xml`, MAKERS[each.format](each)])),
      { showThumbnails },
    );
    const published = await nodes(`thumbnail landingPage media { url } links { url }
      identifiers { value } relations { value } abstracts { value }
      dc: metadata(prefix: "oai_dc") lido: metadata(prefix: "lido") ead: metadata(prefix: "ead")`);

    for (const { n, title, statement, small, mayShow } of records) {
      const { thumbnail, ...rest } = published.find((node) => node.title === title);
      const isOpen = statement === CC_BY;
      expect(thumbnail, title).toBe(isOpen || mayShow ? small : null);
      if (isOpen) continue;
      expect(JSON.stringify([rest, await manifest(rest)])).not.toMatch(
        RegExp(`(small|large)${n}x`),
      );
    }
  });
});
