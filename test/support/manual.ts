import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './sheaf.js';

/** The README and every page under docs/, each with its `name` from `root`, and its `text`. */
export function manualPages(root = ROOT) {
  const names = readdirSync(join(root, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);
  return ['README.md', ...names].map((name) => ({
    name,
    text: readFileSync(join(root, name), 'utf8'),
  }));
}

const FENCE = /^( *)```(\w*)\n(.*?)^\1```$/gms;

/** The fenced blocks of a page, in order: `{ language, code }`. */
export const codeBlocks = (text) =>
  [...text.matchAll(FENCE)].map(([, indent, language, code]) => ({
    language,
    code: code.replace(new RegExp(`^${indent}`, 'gm'), ''),
  }));

export const withoutCodeBlocks = (text) => text.replace(FENCE, '');

/** The words of a shell command, up to a redirection or a comment. */
export function shellWords(line) {
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  const end = words.findIndex((word) => /^[#>|&]/.test(word));
  return words
    .slice(0, end < 0 ? undefined : end)
    .map((word) => word.replace(/(["'])(.*?)\1/g, '$2'));
}
