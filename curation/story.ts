import { COMMAND_LINE } from '../model/log.js';
import type { RightsRule } from '../model/rights.js';
import { recogniseStatement } from '../model/rights-statements.js';
import type { Delivery, Facts, State } from './facts.js';
import type { RulingView } from './ruling-log.js';

// A record's facts in plain words.

const STATES: Record<State, string> = {
  public: 'The record is public.',
  draft: 'The record is not public yet: its source is a draft.',
  quarantined: 'The record is not public: it is in the quarantine.',
  discarded: 'The record is not public: the gate refused it, and a curator discarded the entry.',
  skipped: "The record is not public: one of its source's rules skips it, or a unit above it.",
  takedown: 'The record is not public: a curator took it down.',
  embargo: 'The record is not public: it is under an embargo.',
  deleted: 'The record is not public: the partner deleted it, or no longer lists it.',
};

const RULES: Record<RightsRule, string> = {
  stated: 'the record has a recognised statement',
  mapping: "the partner's wording is mapped to a statement",
  'source-default': "it has no recognised statement, so the source's default applies",
  ruling: 'a curator set the statement',
  'other-scope': 'its statement covers only the metadata or the object',
  unstated: 'it has no recognised statement, and nothing is open by omission',
  closed: 'the partner limits access, so an open statement does not apply',
  reserved: "the partner's text reserves rights, so an open default does not apply",
  'not-in-force': 'its open statement has not begun, or has ended',
  embargo: "the partner's embargo on the media has not ended",
  'media-takedown': 'a curator took the media down',
  'in-doubt': 'the gate refused its latest version over its rights',
};

const because = (reason: string | undefined): string => (reason ? ` (${reason})` : '');

/** Only a name is worth saying. */
const by = (author: string | undefined): string =>
  author === undefined || author === COMMAND_LINE ? '' : ` by ${author}`;

const listed = (claims: string[]): string =>
  claims.map((claim) => `"${claim}"`).join(', ') || 'nothing';

function labelled(uri: string | undefined = ''): string {
  const label = recogniseStatement(uri)?.label;
  return label === undefined ? uri : `${label} <${uri}>`;
}

export function describeRuling(ruling: RulingView): string {
  const { conflict, liftedAt } = ruling;
  const what = {
    takedown: 'Takedown of the record',
    'media-takedown': 'Takedown of the media',
    embargo: `Embargo until ${ruling.until ?? ''}`,
    rights: `Rights set to ${labelled(ruling.statement)}`,
  }[ruling.kind];
  let standing = ruling.inForce ? 'in force' : 'ended';
  if (liftedAt) standing = `lifted ${liftedAt}${by(ruling.liftedBy)}${because(ruling.liftReason)}`;
  const clash = conflict
    ? ` Conflict: the partner said ${listed(conflict.partnerSaid)} then, and says ${listed(conflict.partnerSays)} now. Our ruling stays.`
    : '';
  return `${what}, ruled ${ruling.madeAt}${by(ruling.author)}${because(ruling.reason)}: ${standing}.${clash}`;
}

function describeDelivery({ source, sourceIdentifier, run, copied, deleted }: Delivery): string {
  const when = run ? ` in run ${run.id} (${run.kind}, ${run.startedAt})` : '';
  if (deleted) return `The source "${source}" had it as "${sourceIdentifier}", and no longer does.`;
  if (copied) return `It was copied from a DocStore into "${source}", as "${sourceIdentifier}".`;
  return `The source "${source}" sent it as "${sourceIdentifier}"${when}, and the gate let it in.`;
}

function whyItLost(winner: Delivery, loser: Delivery): string {
  let why = 'their provenance chains are equally long, and it comes first by name';
  if (winner.hops < loser.hops) {
    why = `its provenance chain is shorter (${winner.hops} against ${loser.hops})`;
    if (winner.deleted) why += ', so its deletion silences the relayed copy';
  } else if (loser.deleted && !winner.deleted) why = 'it still has the record';
  return `Of these duplicates "${winner.source}" wins over "${loser.source}": ${why}.`;
}

function describeEntry(entry: Facts['quarantine'][number]): string {
  const { id, source, place, runId, faults, status, lastSeenAt } = entry;
  const run = runId === undefined ? '' : `run ${runId}, `;
  const why = faults.map(({ message }) => message).join('; ');
  const standing = {
    open: `is open: see "sheaf quarantine show ${id}"`,
    resolved: "was resolved with a curator's correction",
    discarded: 'was discarded',
  }[status];
  return `The gate refused a version from "${source}" (${run}${lastSeenAt}; ${place}): ${why}. Its entry ${id} ${standing}.`;
}

function describePublic(facts: Facts): (string | false)[] {
  const { access, rule, statement, withheldMedia, embargoEnd, sets, formats } = facts;
  if (!access || !rule) {
    return [
      facts.datestamp === undefined
        ? 'It has never been public, so the public sees no trace of it.'
        : `Harvesters get a deleted header, dated ${facts.datestamp}.`,
    ];
  }
  return [
    `Its tier is ${access}, because ${RULES[rule]}.`,
    statement !== undefined && `The statement is ${labelled(statement)}.`,
    facts.tierChanged && "The operator's policy gives that statement this tier.",
    withheldMedia > 0 &&
      `${withheldMedia} media ${withheldMedia === 1 ? 'address is' : 'addresses are'} withheld${embargoEnd ? ` until ${embargoEnd}` : ''}.`,
    `It is served as ${formats.join(', ')}, in ${sets.length > 0 ? `the sets ${sets.join(', ')}` : 'no set'}, with the datestamp ${facts.datestamp ?? ''}.`,
  ];
}

export function storyOf(facts: Facts): string[] {
  const { deliveries, state, findingAid } = facts;
  const [winner, ...losers] = deliveries;
  const isOrphan = state === 'deleted' && !winner?.deleted;
  const lost = winner ? 'its finding aid is gone' : 'its source was removed';
  return [
    isOrphan ? `The record is not public: ${lost}.` : STATES[state],
    facts.overdue && 'A change to it is due, and is published as soon as "sheaf serve" runs.',
    findingAid !== undefined && `It is a component of the finding aid ${findingAid}.`,
    ...deliveries.map(describeDelivery),
    ...(winner ? losers.map((loser) => whyItLost(winner, loser)) : []),
    ...facts.quarantine.map(describeEntry),
    ...facts.rulings.map(describeRuling),
    ...facts.inheritedRulings.map(
      (ruling) => `On the unit ${ruling.identifier} above it: ${describeRuling(ruling)}`,
    ),
    ...describePublic(facts),
  ].filter((sentence) => typeof sentence === 'string');
}
