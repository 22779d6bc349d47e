/** What this machine could not run, and why. The reporter prints it at the end. */
const skipped = (globalThis.orchplanSkipped ??= []);

/**
 * `describe` and `it` for tests that need something of the machine, as in `needing({ root: isRoot }).it(…)`.
 * Without it they are left out, and the run says so. Mocha's own skip stays forbidden, so that none is left by accident.
 */
export function needing(requirements: Record<string, unknown>) {
  const missing = Object.keys(requirements).filter((name) => !requirements[name]);
  const skip = (title) => void skipped.push(`Skipped for want of ${missing.join(" and ")}: ${title}`);
  // Benchmarks share the tests' helpers, and have no Mocha around them.
  const { describe, it } = globalThis;
  return missing.length === 0 ? { describe, it } : { describe: skip, it: skip };
}
