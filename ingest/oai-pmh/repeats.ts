import { digestOf } from '../../formats/original.js';
import { hashOf, NumberSet } from '../../model/number-set.js';
import type { Received } from '../run/received.js';

function versionOf(received: Received): string {
  if (received.type === 'unreadable') return received.raw;
  const { identifier = '', datestamp = '' } = received.delivery.header ?? {};
  const content =
    received.type === 'original'
      ? `${received.components?.digest ?? ''} ${digestOf(received.original)}`
      : '';
  return `${identifier}\n${datestamp}\n${content}`;
}

/** Tells what is new in a list, and keeps what is only sent again from being counted twice. */
export class Repeats {
  /** Records whose identifier the list had not had before. */
  newRecords = 0;
  private identifiers = new NumberSet();
  /** Each version's hash, plus the round in which it came. */
  private readonly versions = new NumberSet();
  private round = 0;

  /** A page is about to come again. */
  repeatPage(): void {
    this.round++;
  }

  /** The list is about to come again. */
  repeatList(): void {
    this.round++;
    this.identifiers = new NumberSet();
  }

  private cameInEarlierRound(version: number): boolean {
    for (let round = 0; round < this.round; round++)
      if (this.versions.has(version + round)) return true;
    this.versions.add(version + this.round);
    return false;
  }

  *filter(records: Iterable<Received>): Generator<Received> {
    for (const received of records) {
      const version = hashOf(versionOf(received));
      const identifier =
        received.type === 'original' ? received.original.header?.identifier : received.identifier;
      if (this.identifiers.add(identifier === undefined ? version : hashOf(identifier))) {
        this.newRecords++;
      }
      if (!this.cameInEarlierRound(version)) yield received;
    }
  }
}
