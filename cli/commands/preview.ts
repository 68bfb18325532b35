import { PREVIEW_OPTIONS } from '../../app/runs/options.js';
import type { RecordPreview } from '../../ingest/preview/record.js';
import { defineCommand } from '../command.js';
import { print, printJson, printWarnings } from '../print.js';

const SHOWN = { lines: 40, characters: 2000 } as const;

const section = (heading: string, lines: string[]): string[] =>
  lines.length === 0 ? [] : [`  ${heading}`, ...lines.map((line) => `    ${line}`)];

const quoted = (text: string): string => JSON.stringify(text);

function startOf(original: string): string[] {
  const lines = original.slice(0, SHOWN.characters).replaceAll('\t', '  ').trimEnd().split(/\r?\n/);
  const isWhole = original.length <= SHOWN.characters && lines.length <= SHOWN.lines;
  return isWhole ? lines : [...lines.slice(0, SHOWN.lines), '… --json has the rest'];
}

function describeChange({ by, field, before, after }: RecordPreview['changes'][number]): string {
  const now = after.map(quoted).join(', ');
  if (before === undefined) return `${by}: ${field} ${now ? `gains ${now}` : 'has a new order'}`;
  return `${by}: ${now ? `${quoted(before)} becomes ${now}` : `${field} loses ${quoted(before)}`}`;
}

function describeRights(rights: RecordPreview['rights']): string[] {
  if (!rights) return [];
  const { access, rule, statement, withheldMedia } = rights;
  return [
    `${access} (${rule})${statement === undefined ? '' : `: ${statement}`}`,
    ...withheldMedia.map((url) => `withheld: ${url}`),
  ];
}

function describe(record: RecordPreview): string[] {
  const { identifier = 'No identifier', place, outcome, reasons, unchangedFormats } = record;
  const values = Object.entries(record.fields ?? {}).flatMap(([field, texts]) =>
    texts.map((text, at) => `${(at === 0 ? field : '').padEnd(14)}${text}`),
  );
  const own = unchangedFormats.map(
    (prefix) =>
      `Rules do not change the partner's own ${prefix}: it is served with every value as it came.`,
  );
  return [
    `${identifier} (${place})`,
    ...section('As it came', startOf(record.original)),
    ...section('Changes', [...record.changes.map(describeChange), ...own]),
    ...section(`Would be ${outcome}`, outcome === 'published' ? values : reasons),
    ...section('Rights', describeRights(record.rights)),
    '',
  ];
}

export const preview = defineCommand({
  name: 'preview',
  summary: 'Show the first records as they came and as they would be published',
  arguments: { '<source>': "A source's name, a file or folder, or a URL" },
  options: PREVIEW_OPTIONS,
  examples: [
    'sheaf preview museum',
    'sheaf preview objects.csv --source museum --limit 10',
    'sheaf preview https://data.example.org/oai --prefix lido',
  ],
  async run({ args: [target = ''], ...context }) {
    const { runPreview } = await import('../../app/runs/preview.js');
    const found = await runPreview(target, context);
    const { records, warnings, error } = found;
    if (context.options.json) printJson(found);
    else {
      print(records.flatMap(describe));
      if (records.length === 0 && error === undefined) print(['There are no records.']);
      printWarnings(warnings.filter((warning) => !error?.endsWith(warning)));
    }
    if (error === undefined) return 'complete';
    print([`sheaf: ${error}`], process.stderr);
    return 'failed';
  },
});
