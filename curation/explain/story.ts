import { COMMAND_LINE } from '../../model/log.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import type { RightsRule } from '../../model/rights/tier.js';
import type { SignatureView } from '../log.js';
import type { RulingView } from '../ruling-log.js';
import type { Delivery, Facts, State } from './facts.js';

// A record's facts in plain words.

/** Each ends the sentence "The record is not public:". */
const STATES: Record<Exclude<State, 'public'>, string> = {
  draft: 'its source is a draft',
  quarantined: 'it is in the quarantine',
  discarded: 'the gate refused it, and a curator discarded the entry',
  unlisted: 'it was sent, the gate refused it, and the partner no longer lists it',
  internal: 'the partner has marked it as internal',
  undone: 'the run that brought it was undone',
  takedown: 'a curator took it down',
  embargo: 'it is under an embargo',
  skipped: "one of its source's rules skips it, or a unit above it",
  deleted: 'the partner deleted it, or no longer lists it',
};

const CAUSES: Record<Exclude<Facts['cause'], 'finding-aid' | undefined>, string> = {
  'unit-above': 'a unit above it is gone',
  'removed-component': 'its finding aid no longer has it. An edit can give a component a new key',
  'removed-or-internal':
    'the partner has either marked it as internal or taken it out of its finding aid',
  'corrected-again': 'a curator has corrected it again, under another identifier',
  'source-removed': 'its source was removed',
  'no-holding':
    'no source holds it under this identifier now. It was joined with a duplicate or in a rekey, or its source was removed',
};

function answerOf({ state, cause }: Facts): string {
  if (state === 'public') return 'The record is public.';
  if (state === 'draft') return `The record is not public yet: ${STATES.draft}.`;
  if (cause === 'finding-aid') {
    return `The record is not public, because its finding aid is not: ${STATES[state]}.`;
  }
  return `The record is not public: ${cause ? CAUSES[cause] : STATES[state]}.`;
}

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

const signed = (signature: SignatureView | undefined): string =>
  signature ? `${by(signature.author)} on ${signature.at}${because(signature.reason)}` : '';

/** What came of the version that is stored. It follows the words on who sent it. */
function outcomeOf({ corrected, correctedBy, skipped, refused }: Delivery, facts: Facts): string {
  if (corrected) {
    return `. The gate refused it, and what is stored is a curator's correction, made${signed(correctedBy) || ' earlier'}.`;
  }
  if (skipped === 'yes') return ", and one of the source's rules skips it.";
  if (!refused) return ', and the gate let it in.';
  return facts.rulings.some(({ kind, inForce }) => kind === 'rights' && inForce)
    ? ". It has no rights statement that the gate accepts, and a curator's statement stands for one."
    : ". The gate would refuse it under today's policy.";
}

function describeDelivery(delivery: Delivery, facts: Facts): (string | false)[] {
  const { source, sourceIdentifier, run, copied, deleted, undoneRun } = delivery;
  const when = run ? ` in run ${run.id} (${run.kind}, ${run.startedAt})` : '';
  const sent = `The source "${source}" sent it as "${sourceIdentifier}"${when}`;
  // Only the partner's own deletion may be put down to the partner.
  const isByPartner = !delivery.wins || (facts.state === 'deleted' && facts.cause === undefined);
  let arrival = sent + outcomeOf(delivery, facts);
  if (deleted && isByPartner) {
    arrival = `The source "${source}" had it as "${sourceIdentifier}", and no longer does.`;
  } else if (deleted) arrival = `The source "${source}" had it as "${sourceIdentifier}".`;
  else if (copied) {
    arrival = `It was copied from a DocStore into "${source}", as "${sourceIdentifier}".`;
  }
  return [
    arrival,
    delivery.deletionHeld &&
      `"${source}" no longer has it, but its deletion is held until a curator accepts that.`,
    delivery.skipped === 'held' &&
      `A rule of "${source}" would now skip it. That takes a reprocess, which holds a large drop.`,
    undoneRun !== undefined &&
      `What run ${undoneRun} did to it was undone, and is not taken if it comes again.`,
  ];
}

function whyItLost(winner: Delivery, loser: Delivery): string {
  let why = 'their provenance chains are equally long, and it comes first by name';
  if (winner.hops < loser.hops) {
    why = `its provenance chain is shorter (${winner.hops} against ${loser.hops})`;
    if (winner.deleted) why += ', so its deletion silences the relayed copy';
  } else if (loser.deleted && !winner.deleted) why = 'it still has the record';
  if (loser.skipped === 'yes' && winner.skipped !== 'yes') why = 'a rule skips the other';
  return `Of these duplicates "${winner.source}" wins over "${loser.source}": ${why}.`;
}

function describeEntry(entry: Facts['quarantine'][number]): string {
  const { id, source, place, runId, faults, status, lastSeenAt } = entry;
  const run = runId === undefined ? '' : `run ${runId}, `;
  const why = faults.map(({ message }) => message).join('; ');
  const standing = {
    open: 'is open',
    resolved: entry.closedBy
      ? `was resolved with a correction${signed(entry.closedBy)}`
      : 'was resolved',
    discarded: `was discarded${signed(entry.closedBy)}`,
    unlisted: 'was closed, as the partner no longer lists the record',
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
  const isByUndone = rule === 'in-doubt' && facts.deliveries[0]?.restrictedByUndone;
  const why = isByUndone ? 'the partner restricted it in a version that was undone' : RULES[rule];
  return [
    `Its tier is ${access}, because ${why}.`,
    statement !== undefined && `The statement is ${labelled(statement)}.`,
    facts.tierChanged && "The operator's policy gives that statement this tier.",
    withheldMedia > 0 &&
      `${withheldMedia} media ${withheldMedia === 1 ? 'address is' : 'addresses are'} withheld${embargoEnd ? ` until ${embargoEnd}` : ''}.`,
    `It is served as ${formats.join(', ')}, in ${sets.length > 0 ? `the sets ${sets.join(', ')}` : 'no set'}, with the datestamp ${facts.datestamp ?? ''}.`,
  ];
}

export function storyOf(facts: Facts): string[] {
  const { deliveries, findingAid, foundBy, undoneCreation } = facts;
  const [winner, ...losers] = deliveries;
  return [
    answerOf(facts),
    foundBy !== undefined && `It was found by "${foundBy}", which stands in it.`,
    facts.firstSentAs !== undefined && `It was first sent as "${facts.firstSentAs}".`,
    undoneCreation !== undefined &&
      `Run ${undoneCreation} brought it and was undone. The same version is not taken again, but a later one is.`,
    facts.overdue && 'A change to it is due, and is published as soon as "sheaf serve" runs.',
    findingAid !== undefined && `It is a component of the finding aid ${findingAid}.`,
    ...deliveries.flatMap((delivery) => describeDelivery(delivery, facts)),
    ...(winner ? losers.map((loser) => whyItLost(winner, loser)) : []),
    ...facts.quarantine.map(describeEntry),
    ...facts.rulings.map(describeRuling),
    ...facts.inheritedRulings.map(
      (ruling) => `On the unit ${ruling.identifier} above it: ${describeRuling(ruling)}`,
    ),
    ...describePublic(facts),
  ].filter((sentence) => typeof sentence === 'string');
}
