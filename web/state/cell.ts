import { useSyncExternalStore } from 'react';

interface Cell<Value> {
  get: () => Value;
  set: (value: Value) => void;
  /** A hook: the component is drawn again when the value changes. */
  use: () => Value;
}

/** A value that the whole console shares, and that code outside React can set. */
export function cell<Value>(value: Value): Cell<Value> {
  const listeners = new Set<() => void>();
  const get = (): Value => value;
  const subscribe = (listener: () => void): (() => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  return {
    get,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    use: () => useSyncExternalStore(subscribe, get),
  };
}
