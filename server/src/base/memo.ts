interface Store<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

export function remember<K, V>(store: Store<K, V>, key: K, compute: () => V): V {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as V;
  const value = compute();
  store.set(key, value);
  return value;
}

export function once<V>(compute: () => V): () => V {
  const store = new Map<undefined, V>();
  return () => remember(store, undefined, compute);
}

/** Remembers answers for as long as `scope` lives. An audit's machine or a plan is made afresh each time. */
export function memoized<S extends object, A extends (string | number | boolean | undefined)[], V>(
  compute: (scope: S, ...args: A) => V,
): (scope: S, ...args: A) => V {
  const scopes = new WeakMap<S, Map<string, V>>();
  return (scope, ...args) =>
    remember(
      remember(scopes, scope, () => new Map<string, V>()),
      args.join("\0"),
      () => compute(scope, ...args),
    );
}
