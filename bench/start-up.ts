import { dublinCoreStore } from './fixtures.js';
import { sideBySide, type Benchmark } from './frame.js';
import { run, serve, sheaf, using } from './processes.js';

export const startUp: Benchmark = async (settings) => {
  const store = await dublinCoreStore(settings, 1000);
  const seconds = await sideBySide(settings.rounds * 2 + 1, {
    'Node with an empty script': async () => (await run(process.execPath, ['-e', ''])).cpu,
    '`sheaf --help`': async () => (await sheaf('--help')).cpu,
    '`sheaf status`': async () => (await sheaf('status', '--store', store)).cpu,
    '`sheaf serve`, until it has answered Identify': () =>
      using(serve('--store', store), async (server) => {
        const answer = await (await fetch(`${server.url}?verb=Identify`)).text();
        if (!answer.includes('<repositoryName>')) throw new Error(`Identify gave ${answer}`);
        return server.cpu();
      }),
  });
  return Object.entries(seconds).map(([what, value]) => ({
    work: `Start-up: ${what}`,
    value,
    unit: 'CPU s',
  }));
};
