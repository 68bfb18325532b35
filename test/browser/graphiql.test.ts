import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { docStore, serve } from '../graphql/support.js';

/** Serves `origin` under /catalogue, and nothing else. */
async function startProxy(origin) {
  const proxy = createServer((asked, answer) => {
    const { url, method, headers } = asked;
    if (!url.startsWith('/catalogue/')) return void answer.writeHead(404).end();
    const target = origin + url.slice('/catalogue'.length);
    asked.pipe(
      request(target, { method, headers }, (reply) =>
        reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/catalogue`;
}

test("GraphiQL runs its first example under a proxy's prefix, with nothing from elsewhere", async () => {
  const base = await startProxy((await serve((await docStore()).store)).origin);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(100_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.route(
    ({ href }) => href.startsWith('http') && !href.startsWith(`${base}/graphql`),
    (route) => {
      problems.push(route.request().url());
      return route.abort();
    },
  );

  await page.goto(`${base}/graphql`);
  await page.locator('.graphiql-query-editor').getByText('earliestDatestamp').waitFor();
  await page.locator('.graphiql-execute-button').click();
  await page.locator('.result-window').getByText('"Test"').waitFor();
  expect(await page.locator('.graphiql-tab').allInnerTexts()).toEqual([
    'Overview',
    'Records',
    'Rights',
    'Studies',
    'Changes',
  ]);
  expect(problems).toEqual([]);
});
