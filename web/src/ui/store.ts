import { useSyncExternalStore } from "react";

interface Store<T> {
  get: () => T;
  set: (value: T) => void;
  useValue: () => T;
}

/** A value that code outside React sets and components show. */
export function createStore<T>(initial: T): Store<T> {
  const listeners = new Set<() => void>();
  let current = initial;
  const get = (): T => current;

  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  function set(value: T): void {
    current = value;
    for (const listener of listeners) listener();
  }

  return { get, set, useValue: () => useSyncExternalStore(subscribe, get) };
}
