import type { Options } from '../../config/options.js';
import { SheafError } from '../../app/model.js';
import type { RulingKind } from '../../model/ruling.js';
import { defineCommand } from '../command.js';
import { carryOut, ID_HELP, loadRulings, RULING_OPTIONS } from '../curation/ruling.js';

const WHICH = ['takedown', 'mediaOnly', 'embargo', 'rights'] as const;

/** Where both takedowns are in force the record's goes first, so that its media stay down. */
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
  summary: 'End a ruling; it must be named if the record has several',
  arguments: { '<id>': ID_HELP },
  options: [...WHICH, 'ruling', ...RULING_OPTIONS],
  examples: [
    'sheaf lift inv-1042 --ruling 12',
    'sheaf lift inv-1042 --embargo --reason "The donor agreed"',
  ],
  async run(context) {
    const kinds = kindsOf(context.options);
    const { ruling } = context.options;
    const { liftRuling } = await loadRulings();
    return carryOut(context, (store, order) => liftRuling(store, { ...order, kinds, ruling }));
  },
});
