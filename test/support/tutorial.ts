import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { codeBlocks, shellWords } from './manual.js';
import { startSheaf, tempFolder } from './sheaf.js';

const isOnStandardError = (line) => line.startsWith('warning: ');
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A line that is only `…` stands for any lines, and `…` within a line for any text. */
const patternOf = (lines) =>
  lines
    .map((line) => (line === '…' ? '(?:.*\\n)*' : `${escaped(line).replaceAll('…', '.*')}\\n`))
    .join('');

/** A terminal mixes the two streams, so the page's lines are sorted back into them. */
function expectOutput({ stdout, stderr }, shown, command) {
  const lines = shown.split('\n').slice(0, -1);
  const printed = lines.filter((line) => !isOnStandardError(line));
  expect(stdout, command).toMatch(new RegExp(`^${patternOf(printed)}$`));
  for (const warning of lines.filter(isOnStandardError)) {
    expect(stderr, command).toMatch(new RegExp(patternOf([warning])));
  }
}

/**
 * Follows docs/tutorial.md of the package in `root`: writes its YAML, runs its commands with
 * `run(args, options)`, and compares their output with the page's. Servers get free ports.
 */
export async function followTutorial(root, run, options = {}) {
  const home = tempFolder();
  cpSync(join(root, 'examples/tutorial'), home, { recursive: true });
  const page = readFileSync(join(root, 'docs/tutorial.md'), 'utf8');
  const servers = new Map();
  const withRealPorts = (text) =>
    text.replace(/http:\/\/127\.0\.0\.1:\d+/g, (url) => servers.get(url)?.url ?? url);

  async function serve(shown, cwd) {
    const server = await startSheaf([], { ...options, cwd });
    const [url] = /http:\S+/.exec(shown);
    const settings = await run(['serve', '--print-configuration'], { ...options, cwd });
    expect(settings.stdout).toContain(new URL(url).port);
    servers.set(url, server);
    await vi.waitFor(() => expectOutput(server, withRealPorts(shown), 'sheaf serve'));
  }

  for (const { language, code } of codeBlocks(page)) {
    if (language === 'yaml') appendFileSync(join(home, 'sheaf.yaml'), code);
    if (language !== 'console') continue;
    // A block that changes folder is typed in a terminal of its own.
    let cwd = home;
    for (const [, command, shown] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const [program, ...args] = shellWords(withRealPorts(command));
      if (program === 'cd') cwd = join(cwd, args[0]);
      else if (command === 'sheaf serve') await serve(shown, cwd);
      else {
        const result = await run(args, { ...options, cwd });
        expect(result.status, `${command}\n${result.stderr}`).toBe(
          /: partial$/m.test(shown) ? 3 : 0,
        );
        expectOutput(result, withRealPorts(shown), command);
      }
    }
  }

  const aggregator = servers.get('http://127.0.0.1:6003');
  const { data } = await aggregator.graphql(
    '{ all: records { totalCount } records(filter: { text: "herring" }) { nodes { sourceName } } }',
  );
  expect(data.all.totalCount).toBe(6);
  expect(data.records.nodes.map(({ sourceName }) => sourceName).sort()).toEqual([
    'library',
    'photos',
  ]);
  const edm = await aggregator.oai({ verb: 'ListRecords', metadataPrefix: 'edm' });
  expect(edm.match(/<record>/g)).toHaveLength(2);
  expect(edm).not.toContain('photos.example.org/3.jpg');
  await Promise.all([...servers.values()].map((server) => server.stop()));
}
