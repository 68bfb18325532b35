import type { Options } from '../../config/options.js';
import { SheafError } from '../../app/model.js';
import type { RulingKind } from '../../model/ruling.js';
import { defineCommand } from '../command.js';
import { changeRulings, ID_HELP, loadRulings, RULING_OPTIONS } from '../curation/ruling.js';

const WHICH = ['takedown', 'mediaOnly', 'embargo', 'rights'] as const;

/** If a record and its media are both taken down, `--takedown` lifts only the record's takedown. */
function kindsOf(options: Pick<Options, (typeof WHICH)[number]>): RulingKind[] | undefined {
  const choices: (RulingKind[] | false)[] = [
    options.mediaOnly ? ['media-takedown'] : options.takedown && ['takedown', 'media-takedown'],
    options.embargo && ['embargo'],
    options.rights && ['rights'],
  ];
  const [kinds, another] = choices.filter((choice) => choice !== false);
  if (another) throw new SheafError('USAGE', 'lift one ruling at a time');
  return kinds;
}

export const lift = defineCommand({
  name: 'lift',
  summary: 'Lift a takedown, an embargo or a rights ruling. Say which if the record has several',
  arguments: { '<id>': ID_HELP },
  options: [...WHICH, 'ruling', ...RULING_OPTIONS],
  needsOnlyStore: true,
  examples: [
    'sheaf lift inv-1042 --ruling 12',
    'sheaf lift inv-1042 --embargo --reason "The donor agreed"',
  ],
  async run(context) {
    const kinds = kindsOf(context.options);
    const { ruling } = context.options;
    const { liftRuling } = await loadRulings();
    return changeRulings(context, (store, order) => liftRuling(store, { ...order, kinds, ruling }));
  },
});
