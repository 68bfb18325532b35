import { expect, onTestFinished, test } from 'vitest';
import { docStore, serve } from '../graphql/support.js';
import { launchChromium, startProxy } from '../support/browser.js';

test("GraphiQL runs an example at the first click, under a proxy's prefix, with nothing from elsewhere", async () => {
  const base = await startProxy((await serve((await docStore()).store)).origin);
  const browser = await launchChromium();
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
    'Search',
    'Counts',
    'Rights',
    'Studies',
    'Changes',
  ]);
  await page.locator('.graphiql-tab-button', { hasText: 'Records' }).click();
  // GraphiQL learns the new operation's name a tenth of a second later, when it also saves the query.
  await page.waitForFunction(() =>
    localStorage.getItem('graphiql:query')?.includes('query Records'),
  );
  await page.locator('.graphiql-execute-button').click();
  await page.locator('.result-window').getByText('"totalCount"').waitFor();
  expect(await page.locator('.graphiql-logo').innerText()).toBe('Sheaf GraphiQL');
  expect(problems).toEqual([]);
});
