import type { HoldingKey } from '../../model/holding.js';
import { gather } from '../../model/lists.js';

/**
 * A map by a holding's key. A commit looks each holding up some twenty times, and a key of one
 * string would have to be made and hashed for each.
 */
export class HoldingMap<Value> {
  private readonly bySource = new Map<number, Map<string, Value>>();

  has({ sourceId, identifier }: HoldingKey): boolean {
    return this.bySource.get(sourceId)?.has(identifier) ?? false;
  }

  get({ sourceId, identifier }: HoldingKey): Value | undefined {
    return this.bySource.get(sourceId)?.get(identifier);
  }

  set({ sourceId, identifier }: HoldingKey, value: Value): void {
    const ofSource = this.bySource.get(sourceId);
    if (ofSource) ofSource.set(identifier, value);
    else this.bySource.set(sourceId, new Map([[identifier, value]]));
  }

  delete({ sourceId, identifier }: HoldingKey): void {
    this.bySource.get(sourceId)?.delete(identifier);
  }

  /** Source by source, each in the order of insertion. */
  values(): Value[] {
    return gather([...this.bySource.values()], (ofSource) => [...ofSource.values()]);
  }

  clear(): void {
    this.bySource.clear();
  }
}
