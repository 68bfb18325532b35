import { SheafError } from '../../app/model.js';
import { defineCommand } from '../command.js';
import { print, printJson } from '../print.js';
import { progressDisplay } from '../progress.js';
import { keepHeapSmall } from '../runtime-tuning.js';

export const report = defineCommand({
  name: 'report',
  summary: "Say how good a source's records are, or what a portal would refuse",
  arguments: { '<name>': "The source's name. It may be a draft" },
  options: ['store', 'for', 'html', 'json'],
  needsOnlyStore: true,
  examples: [
    'sheaf report museum',
    'sheaf report museum --html > museum.html',
    'sheaf report museum --for europeana',
  ],
  async run({ args: [name = ''], ...context }) {
    const { html, json } = context.options;
    if (html && json) throw new SheafError('USAGE', 'choose either --html or --json');
    const { reportAsPage, reportAsText, reportOn } = await import('../../app/report.js');
    keepHeapSmall();
    const made = await reportOn(name, context, progressDisplay(name));
    if (json) printJson(made);
    else if (html) process.stdout.write(reportAsPage(made));
    else print(reportAsText(made));
    return 'complete';
  },
});
