/** Remembers the values of the few keys that were asked for last. */
export class RecentCache<Value> {
  private readonly values = new Map<string, Value>();
  private readonly capacity: number;

  constructor(capacity = 1) {
    this.capacity = capacity;
  }

  get(key: unknown, compute: () => Value): Value {
    const text = JSON.stringify(key);
    const value = this.values.has(text) ? (this.values.get(text) as Value) : compute();
    this.values.delete(text);
    this.values.set(text, value);
    const [oldest] = this.values.keys();
    if (this.values.size > this.capacity) this.values.delete(oldest);
    return value;
  }
}

/** Caches `compute` on the identity of its first argument, while that lives, and on the values of the rest. */
export function cachedOn<Owner extends object, Rest extends unknown[], Value>(
  compute: (owner: Owner, ...rest: Rest) => Value,
  capacity = 1,
): (owner: Owner, ...rest: Rest) => Value {
  const caches = new WeakMap<Owner, RecentCache<Value>>();
  return (owner, ...rest) => {
    const cache = caches.get(owner) ?? new RecentCache<Value>(capacity);
    caches.set(owner, cache);
    return cache.get(rest, () => compute(owner, ...rest));
  };
}

/** Long work that survives its callers: whoever asks next carries on where the last one was dropped. */
export class Resumable<Value> {
  result?: Value;
  private readonly steps: Generator<undefined, Value>;

  constructor(steps: Generator<undefined, Value>) {
    this.steps = steps;
  }

  *finish(): Generator<undefined, Value> {
    while (this.result === undefined) {
      this.result = this.steps.next().value;
      if (this.result === undefined) yield;
    }
    return this.result;
  }
}

/** Runs stepwise work to its end at once. */
export function completed<Value>(steps: Generator<undefined, Value>): Value {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
