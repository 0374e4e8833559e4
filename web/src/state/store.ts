// Values that several views share, and the hooks that follow them.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";

export class Store<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set value(value: T) {
    this.current = value;
    for (const listener of this.listeners) listener();
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, redraw] = useState({});
  useLayoutEffect(() => store.listen(() => redraw({})), [store]);
  return store.value;
}

/** The outcome of the latest `ask`, which runs when `inputs` change. The one before stays until it arrives. */
export function useAnswer<T>(ask: () => Promise<T> | undefined, inputs: unknown[]): { value?: T; error?: string } {
  const [outcome, setOutcome] = useState<{ value?: T; error?: string }>({});
  useEffect(() => {
    let isLatest = true;
    Promise.resolve(ask()).then(
      (value) => isLatest && setOutcome({ value }),
      (error: Error) => isLatest && setOutcome({ error: error.message }),
    );
    return () => {
      isLatest = false;
    };
  }, inputs);
  return outcome;
}
