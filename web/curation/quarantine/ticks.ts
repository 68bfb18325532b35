import { useState } from 'react';
import type { QuarantineCause } from '../../api/operations.generated.js';

export interface Tick {
  id: string;
  cause: QuarantineCause;
  /** That of the list in which it was ticked. */
  revision: number;
}

export interface Ticks {
  all: Tick[];
  set: (tick: Tick, isTicked: boolean) => void;
  clear: () => void;
}

/** The entries that are ticked, on any page of a list. */
export function useTicks(): Ticks {
  const [all, setAll] = useState<Tick[]>([]);
  return {
    all,
    set: (tick, isTicked) =>
      setAll([...all.filter(({ id }) => id !== tick.id), ...(isTicked ? [tick] : [])]),
    clear: () => setAll([]),
  };
}
