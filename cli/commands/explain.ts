import { defineCommand } from '../command.js';
import { ID_HELP } from '../curation/ruling.js';
import { print, printJson } from '../print.js';

export const explain = defineCommand({
  name: 'explain',
  summary: 'Show where a record came from, and why it is public or not',
  arguments: { '<id>': `${ID_HELP}, or one in the record, such as a DOI` },
  options: ['store', 'source', 'json', 'oaiSetSourcesPath', 'oaiSetConfigurablePath'],
  examples: ['sheaf explain inv-1042', 'sheaf explain oai:museum.example.org:17 --json'],
  async run({ args: [identifier = ''], ...context }) {
    const { explainRecord } = await import('../../app/curation/explain.js');
    const explanation = await explainRecord(identifier, context);
    const { identifier: ours, title, story, quarantine } = explanation;
    const heading = [title, ours && `Our identifier: ${ours}`].filter((line) => line !== undefined);
    const entries = quarantine.map((entry) => ({ ...entry, raw: undefined }));
    if (context.options.json) printJson({ ...explanation, quarantine: entries });
    else
      print([
        ...heading,
        ...(heading.length > 0 ? [''] : []),
        ...story,
        ...entries
          .filter(({ status }) => status === 'open')
          .map(({ id }) => `To see what was refused: sheaf quarantine show ${id}`),
        '',
        `Version: ${explanation.version}`,
      ]);
    return 'complete';
  },
});
