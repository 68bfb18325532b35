import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { callSheaf } from './call-sheaf.js';
import { newStore } from './own-stores.js';
import { tempFolder } from './sheaf.js';

/** A folder with these files and a store, whose `sheaf.yaml` gives the source `museum` these keys. */
export async function mappedSource(keys, files = {}, env = {}) {
  const cwd = tempFolder(files);
  const store = await newStore({ location: () => join(cwd, 'sheaf.db') });
  const write = (name, content) => writeFileSync(join(cwd, name), content);
  const declare = (museum) => write('sheaf.yaml', stringify({ sources: { museum } }));
  declare(keys);
  const sheaf = (...args) => (store.tick(), callSheaf(args, { cwd, env }));
  const run = async (...args) => {
    const { stdout, stderr } = await sheaf(...args, '--json');
    if (stdout === '') throw new Error(stderr);
    return JSON.parse(stdout);
  };
  return {
    ...store,
    cwd,
    write,
    declare,
    sheaf,
    run,
    load: (path, ...flags) => run('import', path, '--source', 'museum', ...flags),
    /** The public descriptions, by the partner's identifiers. */
    async described() {
      const records = await store.records({ deleted: 'EXCLUDE' });
      return Object.fromEntries(
        records.map((each) => [each.sourceIdentifier, each.body.content.description]),
      );
    },
  };
}
