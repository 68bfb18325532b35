import type { Presentation, SourceSettings } from './source.js';

/** What one command says about a source. */
export interface GivenSettings {
  flags: SourceSettings;
  /** From `sheaf.yaml`; undefined when there is no such file. */
  declared?: SourceSettings;
}

/**
 * Flags beat the file, which beats what is remembered. What the file once said and no longer does
 * is forgotten; with no file at all it stays, so that a run from another folder changes no rights.
 */
export function mergeSettings(stored: SourceSettings, given: GivenSettings): SourceSettings {
  const { declared } = given;
  const flags = Object.entries(given.flags).filter(([, value]) => value !== undefined);
  const wasDeclared = stored.declared ?? [];
  const kept = Object.entries(stored).filter(([key]) => !declared || !wasDeclared.includes(key));
  const keys = declared ? Object.keys(declared) : wasDeclared;
  return {
    ...Object.fromEntries(kept),
    ...declared,
    ...Object.fromEntries(flags),
    declared: keys.filter((key) => !flags.some(([flag]) => flag === key)),
  };
}

export const PRESENTATION_KEYS = ['label', 'homepage', 'contact', 'keepSets'] as const;

/** The stored settings with what the file now says of the presentation, and nothing else of it. */
export function withPresentation(stored: SourceSettings, given: Presentation): SourceSettings {
  const { label, homepage, contact, keepSets } = given;
  const others = (stored.declared ?? []).filter(
    (key) => !PRESENTATION_KEYS.some((each) => each === key),
  );
  const declared = [...others, ...PRESENTATION_KEYS.filter((key) => given[key] !== undefined)];
  return { ...stored, label, homepage, contact, keepSets, declared };
}
