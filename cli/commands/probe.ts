import type { Probe } from '../../ingest/oai-pmh/probe.js';
import { defineCommand } from '../command.js';
import { print, printJson, printWarnings } from '../print.js';
import { PARTNER_OPTIONS } from '../../app/runs/options.js';

const SETS_SHOWN = 20;

const DELETIONS: Record<string, string> = {
  no: 'not reported; only --full notices them',
  transient: 'reported for a while (transient); use --full now and then',
  persistent: 'reported for good (persistent)',
};

function describe(probe: Probe): string[] {
  const { formats, sets, moreSets, deletedRecord, command } = probe;
  const facts = {
    URL: probe.url,
    'Redirects to': probe.redirectedTo,
    Contact: probe.adminEmails.join(', '),
    Earliest: probe.earliestDatestamp,
    Granularity: probe.granularity,
    Deletions:
      Object.entries(DELETIONS).find(([policy]) => policy === deletedRecord)?.[1] ?? deletedRecord,
    Records: String(probe.size ?? 'not told'),
  };
  return [
    probe.repositoryName ?? 'A repository without a name',
    ...Object.entries(facts).flatMap(([name, value]) =>
      value ? `  ${name.padEnd(13)}${value}` : [],
    ),
    'Formats',
    ...formats.map(
      ({ prefix, namespace = '', readable }) =>
        `  ${prefix.padEnd(16)} ${(readable ? 'read' : 'not read').padEnd(9)}${namespace}`,
    ),
    `Sets: ${moreSets ? 'more than ' : ''}${sets.length}`,
    ...sets.slice(0, SETS_SHOWN).map(({ spec, name = '' }) => `  ${spec.padEnd(16)} ${name}`),
    ...(sets.length > SETS_SHOWN ? ['  … --json lists the rest'] : []),
    ...(command ? ['To harvest it:', `  ${command}`] : ['It names no format that Sheaf reads.']),
  ];
}

export const probe = defineCommand({
  name: 'probe',
  summary: 'Show what an OAI-PMH endpoint offers',
  arguments: { '<url>': "The endpoint's base URL" },
  options: ['json', ...PARTNER_OPTIONS],
  examples: ['sheaf probe https://data.example.org/oai'],
  async run({ args: [url = ''], options }) {
    const { probeUrl } = await import('../../app/probe.js');
    const found = await probeUrl(url, options);
    printWarnings(found.warnings);
    if (options.json) printJson(found);
    else print(describe(found));
    return found.warnings.length > 0 ? 'partial' : 'complete';
  },
});
