import {
  holdingKeyOf,
  originKeys,
  partIdentifier,
  type Holding,
  type HoldingKey,
} from '../../model/holding.js';
import { gather } from '../../model/lists.js';
import { HoldingMap } from './holding-map.js';

/** Sets of holdings under names. */
class Groups {
  private readonly groups = new Map<string, Set<Holding>>();

  add(name: string, holding: Holding): void {
    this.groups.set(name, (this.groups.get(name) ?? new Set<Holding>()).add(holding));
  }

  delete(name: string, holding: Holding): void {
    const group = this.groups.get(name);
    if (group?.delete(holding) && group.size === 0) this.groups.delete(name);
  }

  get(name: string): Holding[] {
    return [...(this.groups.get(name) ?? [])];
  }

  oneOfEach(): Holding[] {
    return gather([...this.groups.values()], ([first]) => (first ? [first] : []));
  }
}

/** A look-up by origin needs every DocStore copy, but only one other holding of each source and record. */
const groupNameOf = (holding: Holding): string =>
  holding.isCopy ? `copy ${holdingKeyOf(holding)}` : `${holding.sourceId} ${holding.recordId}`;

/** The holdings that are in memory, by key, record and origin. */
export class HoldingIndex {
  /** Undefined for one that is known not to exist. */
  private readonly byKey = new HoldingMap<Holding | undefined>();
  private readonly byRecord = new Groups();
  private readonly copies = new Groups();
  private readonly byOrigin = new Map<string, Groups>();
  /** Those of all origins that it has had. */
  private readonly originIdentifiers = new Set<string>();

  knows(key: HoldingKey): boolean {
    return this.byKey.has(key);
  }

  get(key: HoldingKey): Holding | undefined {
    return this.byKey.get(key);
  }

  set(key: HoldingKey, holding: Holding | undefined): void {
    const earlier = this.get(key);
    if (earlier) this.list(earlier, 'delete');
    this.byKey.set(key, holding);
    if (holding) this.list(holding, 'add');
  }

  private list(holding: Holding, change: 'add' | 'delete'): void {
    this.byRecord[change](holding.recordId, holding);
    if (holding.isCopy) this.copies[change](holding.recordId, holding);
    for (const { identifier } of holding.provenance) {
      this.originIdentifiers.add(partIdentifier(identifier, holding.part?.key));
    }
    for (const origin of originKeys(holding)) {
      const groups = this.byOrigin.get(origin) ?? new Groups();
      this.byOrigin.set(origin, groups);
      groups[change](groupNameOf(holding), holding);
    }
  }

  ofRecord(recordId: string): Holding[] {
    return this.byRecord.get(recordId);
  }

  copiesOf(recordId: string): Holding[] {
    return this.copies.get(recordId);
  }

  mayHaveFrom({ provenance, part }: Pick<Holding, 'provenance' | 'part'>): boolean {
    return provenance.some(({ identifier }) =>
      this.originIdentifiers.has(partIdentifier(identifier, part?.key)),
    );
  }

  /** Every copy with this origin, and one other holding for each source and record. Thousands may share it. */
  fromOrigin(origin: string): Holding[] {
    return this.byOrigin.get(origin)?.oneOfEach() ?? [];
  }
}
