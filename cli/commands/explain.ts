import { defineCommand } from '../command.js';
import { withStore } from '../curation/store.js';
import { ID_HELP } from '../curation/ruling.js';
import { print, printJson } from '../print.js';

export const explain = defineCommand({
  name: 'explain',
  summary: "Tell one record's story: where it came from, and why it is public or not",
  arguments: { '<id>': ID_HELP },
  options: ['store', 'source', 'json', 'oaiSetSourcesPath', 'oaiSetConfigurablePath'],
  examples: ['sheaf explain inv-1042', 'sheaf explain oai:museum.example.org:17 --json'],
  async run({ args: [identifier = ''], options, logger }) {
    const curation = await import('../../curation/explain.js');
    const { openSets } = await import('../../sets/open-sets.js');
    const { openReadStore } = await import('../../store/open.js');
    const explanation = await withStore(options.store, 'read', async ({ tables }) => {
      const sets = await openSets({
        sourcesPath: options.oaiSetSourcesPath,
        configurablePath: options.oaiSetConfigurablePath,
        namedSources: true,
        logger,
      });
      const store = await openReadStore(options.store);
      try {
        const reference = { identifier, source: options.source };
        return await curation.explain(tables, { store, sets }, reference);
      } finally {
        sets.close();
        await store.close();
      }
    });
    const { identifier: ours, title, story, quarantine } = explanation;
    const heading = [title, ours && `Our identifier: ${ours}`].filter((line) => line !== undefined);
    const entries = quarantine.map((entry) => ({ ...entry, raw: undefined }));
    if (options.json) printJson({ ...explanation, quarantine: entries });
    else print([...heading, ...(heading.length > 0 ? [''] : []), ...story]);
    return 'complete';
  },
});
