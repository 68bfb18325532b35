import { parseTime, type Seconds } from '../../model/time.js';
import { first, text } from '../../xml/tree.js';
import { PartnerFailure } from '../http/failure.js';
import type { Notes } from '../run/notes.js';
import type { Partner } from './partner.js';
import { askAbout } from './response.js';
import type { Granularity } from './window.js';

interface Dates {
  granularity: Granularity;
  earliest?: Seconds;
  /** Why Identify gave no answer. */
  failure?: string;
}

/** What a partner's Identify says of its dates. It is asked once, and only when that is needed. */
export class Identify {
  private dates: Promise<Dates> | undefined;

  constructor(
    private readonly partner: Partner,
    private readonly notes: Notes,
  ) {}

  async granularity(): Promise<Granularity> {
    const { granularity, failure } = await (this.dates ??= this.ask());
    if (failure) this.notes.warn(`whole days were asked for, since ${failure}`);
    return granularity;
  }

  async earliestDatestamp(): Promise<Seconds | undefined> {
    return (await (this.dates ??= this.ask())).earliest;
  }

  /** Every repository must understand days (§3.3.1), so a broken Identify stops no harvest. */
  private async ask(): Promise<Dates> {
    try {
      const { elements } = await askAbout(this.partner, { verb: 'Identify' }, 1);
      const identify = elements.find(({ local }) => local === 'Identify');
      const valueOf = (name: string): string => text(first(identify, name)) ?? '';
      return {
        granularity: /hh/i.test(valueOf('granularity')) ? 'seconds' : 'days',
        earliest: parseTime(valueOf('earliestDatestamp')),
      };
    } catch (error) {
      if (!(error instanceof PartnerFailure) || error.endsRun || error.kind === 'silent')
        throw error;
      return { granularity: 'days', failure: error.message };
    }
  }
}
