import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { callSheaf } from '../support/call-sheaf.js';
import { codeBlocks, manualPages, shellWords, withoutCodeBlocks } from '../support/manual.js';
import { ROOT, tempFolder } from '../support/sheaf.js';

const PAGES = manualPages();
const WRITTEN = PAGES.filter(({ text }) => !text.startsWith('<!-- Written by'));
const read = (name) => readFileSync(join(ROOT, name), 'utf8');

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (text) =>
  [...withoutCodeBlocks(text).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

/** A page's links into the repository: `{ file, anchor }`, with the file named from the root. */
const linksOf = ({ name, text }) =>
  [...withoutCodeBlocks(text).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(
    ([, path, anchor]) => ({
      file: path ? relative(ROOT, join(ROOT, dirname(name), path)) : name,
      anchor,
    }),
  );

describe('links', () => {
  const pages = [...PAGES, { name: 'CONTRIBUTING.md', text: read('CONTRIBUTING.md') }];

  test.each(pages)('of $name lead to files and headings that exist', (page) => {
    const broken = linksOf(page).filter(
      ({ file, anchor }) =>
        !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(read(file)).includes(anchor)),
    );
    expect(broken).toEqual([]);
  });

  test('lead from the README to every page', () => {
    const reached = new Set(['README.md']);
    for (const name of reached) {
      const page = PAGES.find((each) => each.name === name);
      for (const { file } of page ? linksOf(page) : []) reached.add(file);
    }
    expect(PAGES.map(({ name }) => name).filter((name) => !reached.has(name))).toEqual([]);
  });
});

// The tutorial's blocks are parts of one file, and its own test runs them.
const blocksIn = (language) =>
  WRITTEN.filter(({ name }) => name !== 'docs/tutorial.md').flatMap(({ name, text }) =>
    codeBlocks(text)
      .filter((block) => block.language === language)
      .map(({ code }) => ({ name, code })),
  );

describe('examples', () => {
  const commands = blocksIn('sh').flatMap(({ code }) =>
    code
      .replaceAll('\\\n', ' ')
      .split('\n')
      .filter((line) => line.startsWith('sheaf ')),
  );
  const cwd = tempFolder({ 'sources.yaml': '' });

  test.each([...new Set(commands)])('%s has arguments and flags that exist', async (line) => {
    const args = [...shellWords(line).slice(1), '--print-configuration'];
    expect(await callSheaf(args, { cwd })).toMatchObject({ status: 0, stderr: '' });
  });

  test.each(blocksIn('yaml').filter(({ code }) => /^(sources|subgraphs):/m.test(code)))(
    'a sheaf.yaml of $name is valid',
    async ({ code }) => {
      const variables = [...code.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [name, 'secret']);
      const options = {
        cwd: tempFolder({ 'sheaf.yaml': code }),
        env: Object.fromEntries(variables),
      };
      const result = await callSheaf(['serve', '--print-configuration'], options);
      expect(result).toMatchObject({ status: 0, stderr: '' });
    },
  );
});

describe('length', () => {
  /** Examples count, but the bars of a table and other bare punctuation do not. */
  const wordsIn = (text) => text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;

  test('the README has under 800 words', () => {
    expect(wordsIn(read('README.md'))).toBeLessThan(800);
  });

  test('the manual has at most 25,000 words, generated pages aside', () => {
    expect(wordsIn(WRITTEN.map(({ text }) => text).join('\n'))).toBeLessThanOrEqual(25_000);
  });
});
