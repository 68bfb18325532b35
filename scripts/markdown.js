// What the generated pages of the manual share.
import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

export const code = (text) => `\`${text}\``;

const cell = (text) => text.replaceAll('|', '\\|').replace(/\s+/g, ' ');
const row = (cells) => `| ${cells.map(cell).join(' | ')} |`;

export const table = (head, rows) => [head, head.map(() => '---'), ...rows].map(row).join('\n');

export async function writePage(name, from, blocks) {
  const file = new URL(`../docs/reference/${name}`, import.meta.url);
  const page = [`<!-- Written by \`npm run generate\` from ${from}. -->`, ...blocks].join('\n\n');
  writeFileSync(file, await format(page, { ...(await resolveConfig(file)), parser: 'markdown' }));
}
