import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DEFAULT_FILES } from '../../config/configuration.js';
import { SCHEMA_FILE, TEMPLATE } from '../../config/template.js';
import { defineCommand } from '../command.js';

export const init = defineCommand({
  name: 'init',
  summary: 'Write a commented sheaf.yaml, and its JSON Schema for editors',
  arguments: { '[folder]': 'Where to write them; by default the working directory' },
  options: [],
  examples: ['sheaf init'],
  async run({ args: [folder = '.'] }) {
    const { sheafFileSchema } = await import('../../config/json-schema.js');
    const schema = join(folder, SCHEMA_FILE);
    const file = join(folder, DEFAULT_FILES[0]);
    const existing = DEFAULT_FILES.map((name) => join(folder, name)).find((each) =>
      existsSync(each),
    );
    await mkdir(folder, { recursive: true });
    await writeFile(schema, `${JSON.stringify(sheafFileSchema(), undefined, 2)}\n`);
    if (existing === undefined) await writeFile(file, TEMPLATE, { flag: 'wx' });
    process.stdout.write(
      existing === undefined
        ? `Wrote ${file} and ${schema}. Declare your sources in the first, then run "sheaf harvest" and "sheaf serve".\n`
        : `Wrote ${schema}. ${existing} exists already, and is left as it is.\n`,
    );
    return 'complete';
  },
});
