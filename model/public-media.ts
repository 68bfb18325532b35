// The part of publishing that carries out a rights decision.

import type { CandidateReading } from './candidate.js';
import { mediaOf, withMedia } from './content.js';
import type { Medium } from './description.js';
import { filesOf } from './files.js';
import { distinct, isDefined } from './lists.js';
import { recogniseDoi } from './openaire.js';
import type { Provenance } from './provenance.js';
import type { Body } from './record.js';
import type { RightsDecision } from './rights/decide.js';
import { isOpen } from './rights/tier.js';
import { withoutDerivedValues } from './rules/derived.js';
import type { Policy } from './source.js';
import { isPreview } from './values/images.js';
import { gatedPreviewOf, withGatedPreview } from './values/thumbnail.js';
import { withhold } from './withhold.js';

/** A record whose rights are decided. */
interface Decided {
  reading: CandidateReading;
  provenance: Provenance;
  /** What `mediaToDecide` gives. The decision has one tier for each. */
  media: Medium[];
  decision: RightsDecision;
  /** An embargo, a takedown or a doubt withholds all its media, whatever the decision says. */
  isGated: boolean;
  /** Addresses that it mentions, and that are media of another unit of its finding aid. */
  elsewhere?: string[];
}

interface PublicParts extends Pick<Body, 'content' | 'provenance' | 'withheldMedia'> {
  /** All the addresses that were taken out. */
  removed: string[];
}

const isOpenAt = ({ decision, isGated }: Decided, index: number): boolean =>
  !isGated && isOpen(decision.media[index]);

/**
 * The media that are not open. A record that is gated or closed also loses the files that it links
 * to.
 */
function addressesToWithhold(record: Decided): string[] {
  const { content, alteration } = record.reading;
  const hidesFiles = record.isGated || record.decision.isClosed;
  return distinct([
    ...record.media.filter((_, index) => !isOpenAt(record, index)).map(({ url }) => url),
    ...(hidesFiles ? [...filesOf(content), ...(alteration?.files ?? [])] : []),
  ]);
}

/** Each has the statement that opened it in place of the partner's claims. */
function openMedia(record: Decided, withheld: string[]): Medium[] {
  const isWithheld = new Set(withheld);
  return mediaOf(record.reading.content).flatMap((medium, index) =>
    isOpenAt(record, index) && !isWithheld.has(medium.url)
      ? [{ ...medium, rights: [record.decision.media[index]?.statement].filter(isDefined) }]
      : [],
  );
}

/** How many of the withheld addresses a selector or a rule has removed anyway. */
function countRemovedByRules(
  { content, alteration }: CandidateReading,
  withheld: string[],
): number {
  if (!alteration) return 0;
  const present = new Set([...mediaOf(content).map(({ url }) => url), ...filesOf(content)]);
  return withheld.filter((url) => !present.has(url)).length;
}

/** Whether a selector or a rule made this preview from a withheld address that is no preview. */
function isFromFullSize(
  preview: string | undefined,
  reading: CandidateReading,
  removed: string[],
): boolean {
  const { content, alteration, readWithout } = reading;
  if (preview === undefined || !alteration || !readWithout) return false;
  const isFullSize = (medium: Medium): boolean => !isPreview(medium);
  if (alteration.removedMedia.some((each) => each.url === preview && isFullSize(each))) return true;
  const previews = [...mediaOf(content), ...alteration.removedMedia].filter(isPreview);
  const allowed = new Set(previews.map(({ url }) => url));
  return !readWithout(removed.filter((url) => !allowed.has(url))).some((each) =>
    mediaOf(each).some(({ url }) => url === preview),
  );
}

/** The gated rendition that `show-thumbnails` lets the public see. */
function allowedPreview(
  record: Decided,
  withheld: string[],
  removed: string[],
): string | undefined {
  const { reading, media, decision, isGated, elsewhere } = record;
  if (isGated) return undefined;
  const found = gatedPreviewOf(reading.content, withheld, elsewhere);
  const isClosed = decision.closedMedia.some((closed, at) => closed && media[at]?.url === found);
  return isClosed || isFromFullSize(found, reading, removed) ? undefined : found;
}

/**
 * The content and the provenance without the media that are not open, and without any mention of
 * them.
 */
export function withoutGatedMedia(record: Decided, policy: Policy): PublicParts {
  const { reading, provenance, elsewhere = [] } = record;
  const withheld = addressesToWithhold(record);
  // Only the unit that links a medium knows whether it is open, so no other unit shows it.
  const removed = [...withheld, ...elsewhere];

  const whole = policy.recogniseDois ? recogniseDoi(reading.content) : reading.content;
  const safe = withhold(
    { content: withMedia(whole, openMedia(record, withheld)), provenance },
    removed,
  );
  if (reading.readWithout && removed.length > 0) {
    safe.content = withoutDerivedValues(safe.content, reading.readWithout(removed));
  }

  const preview = policy.showThumbnails ? allowedPreview(record, withheld, removed) : undefined;
  const shown = preview === undefined ? 0 : 1;
  return {
    content: withGatedPreview(safe.content, preview),
    provenance: safe.provenance,
    withheldMedia: withheld.length - countRemovedByRules(reading, withheld) - shown,
    removed,
  };
}
