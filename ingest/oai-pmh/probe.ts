import { OAI_DC } from '../../formats/dc/namespaces.js';
import { OFFERS } from '../../formats/registry.js';
import { SheafError } from '../../model/errors.js';
import { isDefined } from '../../model/lists.js';
import { first, select, text, type XmlElement } from '../../xml/tree.js';
import { describeError } from '../xml/envelope.js';
import { baseUrlOf } from './base-url.js';
import { PartnerFailure } from '../http/failure.js';
import type { PartnerOptions } from '../http/client.js';
import { Partner, type Arguments } from './partner.js';
import { askAbout, type Answer } from './response.js';
import { shellQuoted } from './shell.js';

const MOST_SET_PAGES = 20;
const MOST_FORMATS_TRIED = 20;
const NOTHING_THERE = ['noSetHierarchy', 'noRecordsMatch'];

interface OfferedFormat {
  prefix: string;
  namespace?: string;
  schema?: string;
  readable: boolean;
}

/** What an endpoint offers, and what `sheaf probe --json` prints. */
export interface Probe {
  url: string;
  redirectedTo?: string;
  repositoryName?: string;
  adminEmails: string[];
  earliestDatestamp?: string;
  granularity?: string;
  deletedRecord?: string;
  formats: OfferedFormat[];
  sets: { spec: string; name?: string }[];
  /** There are more sets than these. */
  moreSets: boolean;
  /** Of the list in the suggested format, deleted records included, if the partner tells. */
  size?: number;
  /** Absent when no format can be read. */
  command?: string;
  warnings: string[];
}

/** Higher for a richer format, and 0 for one that we do not read. */
function rankOf({ namespace = '', prefix }: Omit<OfferedFormat, 'readable'>): number {
  // The protocol reserves this prefix (§3.4), whatever namespace the partner gives for it.
  const stated = prefix === 'oai_dc' ? OAI_DC : namespace;
  const offers = OFFERS.filter(
    (offer) => offer.namespace.test(stated) && (offer.prefix?.test(prefix) ?? true),
  );
  return Math.max(0, ...offers.map(({ rank }) => rank));
}

const named = (answer: Answer | undefined, local: string): XmlElement[] =>
  answer?.elements.filter((element) => element.local === local) ?? [];

function formatsIn(answer: Answer | undefined): OfferedFormat[] {
  return select(named(answer, 'ListMetadataFormats')[0], 'metadataFormat').map((element) => {
    const format = {
      prefix: text(first(element, 'metadataPrefix')) ?? '',
      namespace: text(first(element, 'metadataNamespace')),
      schema: text(first(element, 'schema')),
    };
    return { ...format, readable: rankOf(format) > 0 };
  });
}

type Ask = (query: Arguments & { verb: string }) => Promise<Answer | undefined>;

async function setsOf(ask: Ask): Promise<Pick<Probe, 'sets' | 'moreSets'>> {
  const names = new Map<string, string | undefined>();
  let resumptionToken: string | undefined;
  for (let page = 0; page < MOST_SET_PAGES && (page === 0 || resumptionToken); page++) {
    const answer = await ask({ verb: 'ListSets', resumptionToken });
    if (!answer) break;
    for (const set of named(answer, 'set'))
      names.set(text(first(set, 'setSpec')) ?? '', text(first(set, 'setName')));
    resumptionToken = answer.envelope.token;
  }
  return {
    sets: Array.from(names, ([spec, name]) => ({ spec, name })),
    moreSets: resumptionToken !== undefined,
  };
}

async function sizeOf(ask: Ask, metadataPrefix: string): Promise<number | undefined> {
  const answer = await ask({ verb: 'ListIdentifiers', metadataPrefix });
  if (!answer) return undefined;
  const { token, completeListSize } = answer.envelope;
  return token === undefined ? named(answer, 'header').length : completeListSize;
}

/** The richest readable format that has records. Many endpoints also name formats that have none. */
async function suggestFormat(
  ask: Ask,
  formats: OfferedFormat[],
): Promise<{ prefix: string; size?: number } | undefined> {
  const ranked = formats.filter(({ readable }) => readable).sort((a, b) => rankOf(b) - rankOf(a));
  for (const { prefix } of ranked.slice(0, MOST_FORMATS_TRIED)) {
    const size = await sizeOf(ask, prefix);
    if (size !== 0) return { prefix, size };
  }
  const [richest] = ranked;
  return richest && { prefix: richest.prefix, size: 0 };
}

async function examine(partner: Partner): Promise<Probe> {
  const url = partner.baseUrl;
  const identity = await askAbout(partner, { verb: 'Identify' }, 1);
  const [refusal] = identity.envelope.errors;
  if (refusal)
    throw new SheafError('BAD_INPUT', `${url} answered Identify with ${describeError(refusal)}`);
  const [identify] = named(identity, 'Identify');
  const warnings: string[] = [];
  const ask: Ask = async (query) => {
    try {
      const answer = await askAbout(partner, query, 1);
      const error = answer.envelope.errors.find(({ code }) => !NOTHING_THERE.includes(code));
      if (!error) return answer;
      warnings.push(`${query.verb} gave ${describeError(error)}`);
    } catch (error) {
      if (!(error instanceof PartnerFailure) || error.endsRun) throw error;
      warnings.push(error.message);
    }
    return undefined;
  };
  const formats = formatsIn(await ask({ verb: 'ListMetadataFormats' }));
  const sets = await setsOf(ask);
  const best = await suggestFormat(ask, formats);
  const name = new URL(url).hostname.replace(/^www\./, '');
  return {
    url,
    repositoryName: text(first(identify, 'repositoryName')),
    adminEmails: select(identify, 'adminEmail').map(text).filter(isDefined),
    earliestDatestamp: text(first(identify, 'earliestDatestamp')),
    granularity: text(first(identify, 'granularity')),
    deletedRecord: text(first(identify, 'deletedRecord')),
    formats,
    ...sets,
    size: best?.size,
    command:
      best &&
      `sheaf harvest ${shellQuoted(url)} --source ${shellQuoted(name)} --prefix ${shellQuoted(best.prefix)}`,
    redirectedTo: partner.redirectedTo,
    warnings,
  };
}

/** Only a failed Identify, or a refusal, is an error. Whatever else fails is a warning. */
export async function probeEndpoint(url: string, options: PartnerOptions): Promise<Probe> {
  const partner = new Partner(baseUrlOf(url), options);
  try {
    return await examine(partner);
  } finally {
    partner.close();
  }
}
