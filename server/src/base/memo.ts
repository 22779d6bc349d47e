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
  let known: { readonly value: V } | undefined;
  return () => (known ??= { value: compute() }).value;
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

/** A map that drops what has not been asked for in a whole generation, so that its memory stays flat. */
export class Generations<Key, Value extends object> {
  private older = new Map<Key, Value>();
  private newer = new Map<Key, Value>();

  /** The caller must `set` a value again to keep it for the next generation. */
  get(key: Key): Value | undefined {
    return this.older.get(key) ?? this.newer.get(key);
  }

  set(key: Key, value: Value): void {
    this.newer.set(key, value);
  }

  startNext(): void {
    this.older = this.newer;
    this.newer = new Map();
  }
}

/** A slice of a text keeps the whole text alive, and this copy does not. */
export const detached = (text: string): string => ` ${text}`.slice(1);

/** What one generation of `recently` may hold, in characters of its texts. */
const GENERATION = 4_000_000;
/** Stands for the room that an entry takes beside its text. */
const ENTRY = 200;

const forgetters: (() => void)[] = [];

/**
 * Keeps the answers of a pure function for the texts that it was given lately, since a keystroke changes few of a
 * document's. What has not been asked for in a whole generation is dropped, so memory stays flat.
 */
export function recently<V extends object>(compute: (text: string) => V): (text: string) => V {
  let [older, newer, size] = [new Map<string, V>(), new Map<string, V>(), 0];
  let lastNew = "";
  forgetters.push(() => ([older, newer, size] = [new Map<string, V>(), new Map<string, V>(), 0]));
  return (text) => {
    const known = newer.get(text);
    if (known) return known;
    if ((size += text.length + ENTRY) > GENERATION) [older, newer, size] = [newer, new Map<string, V>(), text.length];
    const copy = detached(text);
    const earlier = older.get(text);
    if (!earlier && isKeystrokeApart(lastNew, text) && newer.delete(lastNew)) size -= lastNew.length + ENTRY;
    if (!earlier) lastNew = copy;
    const value = earlier ?? compute(copy);
    newer.set(copy, value);
    return value;
  };
}

/** Then the older text is most likely the same line, and will not be asked for again. */
function isKeystrokeApart(first: string, second: string): boolean {
  if (Math.abs(first.length - second.length) !== 1) return false;
  const [shorter, longer] = first.length < second.length ? [first, second] : [second, first];
  let common = 0;
  while (common < shorter.length && shorter[common] === longer[common]) common++;
  return longer.endsWith(shorter.slice(common));
}

/** Empties every function that `recently` made. */
export function forgetRecent(): void {
  for (const forget of forgetters) forget();
}
