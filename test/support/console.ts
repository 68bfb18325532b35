import { join } from 'node:path';
import axe from 'axe-core';
import { expect, onTestFinished } from 'vitest';
import { at, LIDO, prefixed, record, resourceSet } from '../formats/lido-records.js';
import { callSheaf } from './call-sheaf.js';
import { afterEachFile } from './clean-up.js';
import { launchChromium } from './browser.js';
import { startSheaf, tempFolder } from './sheaf.js';

export const TOKEN = 'a-token-for-the-console-tests';

const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="60"><rect width="80" height="60" fill="tan"/></svg>';
const PATIENCE = 60_000;

let browser;
afterEachFile(async () => {
  await (await browser)?.close();
  browser = undefined;
});

export const imageOf = (id) => `https://images.example.org/${id}.jpg`;

/** A LIDO record with one image under this statement. */
export const object = (id, title, statement) =>
  record({
    ids: at('lidoRecID type="local"', id),
    titles: title ? at('titleSet/appellationValue', title) : '',
    resources: resourceSet(imageOf(id), statement),
  });

export const objects = (...records) =>
  `<lido:lidoWrap xmlns:lido="${LIDO}">\n${records.map((each) => prefixed(each)).join('\n')}\n</lido:lidoWrap>`;

/** Imports each source's files (name to content), and serves them with the admin token. */
export async function serveSources(sources, settings = '') {
  const files = Object.entries(sources).flatMap(([source, each]) =>
    Object.entries(each).map(([name, content]) => [join(source, name), content]),
  );
  const cwd = tempFolder({
    ...Object.fromEntries(files),
    'sheaf.yaml': `oai-pmh-repo-name: Harbour catalogue\n${settings}`,
  });
  for (const source of Object.keys(sources)) {
    const { status, stderr } = await callSheaf(['import', source, '--source', source], { cwd });
    if (status !== 0 && status !== 3) throw new Error(stderr);
  }
  return startSheaf([], { cwd, env: { SHEAF_ADMIN_TOKEN: TOKEN } });
}

/**
 * Opens a page that can reach only the origin of `url`: an image from elsewhere is a stand-in.
 * The test fails on any other outside request, an uncaught error or a breach of the page's policy.
 */
export async function openConsole(url, options = {}) {
  const context = await (await (browser ??= launchChromium())).newContext(options);
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const [requests, faults] = [[], []];
  await context.route('**', (route, request) => {
    requests.push(request);
    if (new URL(request.url()).origin === new URL(url).origin) return route.continue();
    if (request.resourceType() === 'image')
      return route.fulfill({ contentType: 'image/svg+xml', body: PICTURE });
    faults.push(`Asked for ${request.url()}`);
    return route.abort();
  });
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  const named = (role) => (name) => page.getByRole(role, { name, exact: true });
  return Object.assign(page, {
    asked: requests,
    link: named('link'),
    button: named('button'),
    heading: named('heading'),
    sees: (text) => page.getByText(text).first().waitFor(),
  });
}

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

export async function signIn(page, token = TOKEN) {
  await page.getByLabel('Admin token').fill(token);
  await page.button('Sign in').click();
}

const LOOKS = [
  ['light', { width: 1280, height: 800 }],
  ['dark', { width: 360, height: 740 }],
];

/** No serious finding of axe and no sideways scrolling, on a light desktop and on a dark phone. */
export async function expectAccessible(page) {
  await eventually(() => page.locator('.loading, [aria-busy="true"]').count()).toBe(0);
  if (await page.evaluate('typeof axe === "undefined"')) await page.evaluate(axe.source);
  for (const [colorScheme, size] of LOOKS.toReversed()) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    expect(serious, `${page.url()} in ${colorScheme}`).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(
      size.width,
    );
  }
}
