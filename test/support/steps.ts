// Counts the steps of a computation, which unlike its time are the same on any machine under any load.
// V8 counts only in code that it compiles after this module has run, so import it first.
import assert from "node:assert/strict";
import { Session } from "node:inspector";

const session = new Session();
session.connect();

/** A session in this thread answers at once. */
function askV8(method: string, parameters = {}) {
  let answer;
  session.post(method, parameters, (error, result) => (answer = error ? assert.fail(error) : result));
  return answer;
}

askV8("Profiler.enable");
askV8("Profiler.startPreciseCoverage", { callCount: true, detailed: true });

const scannedTo = (found: number, { length }, from = 0) => (found === -1 ? length : found) - from;

/** How many items a built-in method has passed over, for those that loop without calling back. */
const BUILT_IN_STEPS: [object, string, (self, args, result) => number][] = [
  [Object.getPrototypeOf([].values()), "next", () => 1],
  [Object.getPrototypeOf(new Set().values()), "next", () => 1],
  [Object.getPrototypeOf(new Map().values()), "next", () => 1],
  [Array.prototype, "includes", (array) => array.length],
  [Array.prototype, "indexOf", (array, args, found) => scannedTo(found, array, args[1])],
  [Array.prototype, "slice", (_array, _args, result) => result.length],
  [Array.prototype, "concat", (_array, _args, result) => result.length],
  [Array.prototype, "join", (array) => array.length],
  [String.prototype, "includes", (text, _args, isFound) => (isFound ? 1 : text.length)],
  [String.prototype, "indexOf", (text, args, found) => scannedTo(found, text, args[1])],
  [String.prototype, "lastIndexOf", (text, args, found) => (args[1] ?? text.length) - found],
  [String.prototype, "split", (_text, _args, parts) => parts.length],
];

/** Has the built-in methods report to `charge`, and returns the function that ends that. */
function meterBuiltIns(charge: (name: string, steps: number) => void) {
  const restorers = [];
  function replace(owner, name, method) {
    const original = owner[name];
    owner[name] = function (...args) {
      return method(this, args, () => Reflect.apply(original, this, args));
    };
    restorers.push(() => (owner[name] = original));
  }
  for (const [owner, name, stepsOf] of BUILT_IN_STEPS) {
    const label = `${owner[Symbol.toStringTag] ?? owner.constructor.name}'s ${name}`;
    replace(owner, name, (self, args, call) => {
      const result = call();
      charge(label, stepsOf(self, args, result));
      return result;
    });
  }
  // Every other method of an expression calls this one. How far it read is known, but not how often it went back.
  replace(RegExp.prototype, "exec", (pattern, args, call) => {
    const from = pattern.global || pattern.sticky ? pattern.lastIndex : 0;
    const match = call();
    const isAnchored = pattern.sticky || (pattern.source.startsWith("^") && !pattern.multiline);
    const end = match ? match.index + match[0].length : isAnchored ? from : String(args[0]).length;
    charge(`/${pattern.source}/`, end - from + 1);
    return match;
  });
  return () => restorers.forEach((restore) => restore());
}

/** The steps that each function, built-in method and regular expression takes during `work`. */
async function stepsOf(work: () => unknown) {
  const steps = new Map<string, number>();
  const charge = (name, count) => void steps.set(name, (steps.get(name) ?? 0) + count);
  askV8("Profiler.takePreciseCoverage");
  const stopMetering = meterBuiltIns(charge);
  try {
    await work();
  } finally {
    stopMetering();
  }
  for (const { url, functions } of askV8("Profiler.takePreciseCoverage").result) {
    if (!url.startsWith("file:") || url.includes("/test/support/steps.")) continue;
    for (const { functionName, ranges } of functions)
      charge(
        `${functionName || "a function"} in ${url}@${ranges[0].startOffset}`,
        Math.max(...ranges.map(({ count }) => count)),
      );
  }
  return steps;
}

const GROWTH = 4;
/** Linear work grows 4 times, sorting about 5 times and quadratic work 16 times. */
const MOST_GROWTH = 8;
/** Steps per item that never count against a part, so that one which only the large input reaches is not blamed. */
const FREE_STEPS = 20;

/**
 * The parts whose steps grow faster than the input, from a quarter of `size` to `size`. Each part is judged alone,
 * or a small quadratic one would hide behind all the linear work. `prepare` makes the input, and returns the work.
 */
export async function superlinearParts(size: number, prepare: (size: number) => () => unknown) {
  const small = await stepsOf(prepare(size / GROWTH));
  const large = await stepsOf(prepare(size));
  return [...large]
    .filter(([part, steps]) => steps > MOST_GROWTH * (small.get(part) ?? 0) + FREE_STEPS * size)
    .map(([part, steps]) => `${part}: ${small.get(part) ?? 0} steps, then ${steps}`);
}

export const assertLinear = async (size: number, prepare: (size: number) => () => unknown) =>
  assert.deepEqual(await superlinearParts(size, prepare), []);
