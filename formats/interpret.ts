import { titleOf } from '../model/content.js';
import { faultsOf } from '../model/contract.js';
import { faultFor, type Fault } from '../model/quarantine.js';
import { decideRights, type RightsDecision } from '../model/rights/decide.js';
import { mediaToDecide } from '../model/rules/alteration.js';
import type { Policy } from '../model/source.js';
import type { Reading } from './format.js';
import type { Original } from './original.js';
import { read } from './read.js';

/** An original, with what it says. */
export interface Interpreted {
  original: Original;
  reading: Reading;
  /** What its own statements allow. `publish` adds rulings, the units above it and the date. */
  decision: RightsDecision;
}

/** The record is accepted when `faults` is empty. Without a `reading`, it could not be read at all. */
export type Interpretation = { identifier?: string; title?: string } & (
  | (Interpreted & { faults: Fault[] })
  | { original: Original; reading?: undefined; decision?: undefined; faults: [Fault] }
);

/**
 * Reads an original, and decides whether it is accepted. Every record comes through here, from any
 * adapter, from the quarantine and from the store. It does no I/O and never throws.
 */
export function interpret(original: Original, policy: Policy): Interpretation {
  const { header, context } = original;
  try {
    const reading = read(original, policy);
    const identifier = header ? header.identifier : reading.identifier;
    const title = titleOf(reading.content);
    const decision = decideRights(reading.rights, mediaToDecide(reading), policy);
    // A component is accepted or refused with its finding aid.
    const faults = context ? [] : faultsOf(identifier, title, decision);
    if (reading.internal && !context) {
      faults.unshift({ cause: 'internal', message: reading.internal });
    }
    return { original, reading, decision, identifier, title, faults };
  } catch (error) {
    return { original, identifier: header?.identifier, faults: [faultFor(error)] };
  }
}
