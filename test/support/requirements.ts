/** What this machine could not run, and why. The reporter prints it at the end. */
const skipped = (globalThis.orchplanSkipped ??= []);

/**
 * `describe` and `it` for tests that need something of the machine, as in `needing({ root: isRoot }).it(…)`.
 * Without it they are left out, and the run says so. Mocha's own skip stays forbidden, so that none is left by accident.
 */
export function needing(requirements: Record<string, unknown>) {
  const missing = Object.keys(requirements).filter((name) => !requirements[name]);
  const skip = (title) => void skipped.push(`Skipped for want of ${missing.join(" and ")}: ${title}`);
  if (missing.length > 0) return { describe: skip, it: skip };
  // Mocha makes these anew for each file, and knows by them which file a test is in.
  return { describe: (title, body) => describe(title, body), it: (title, body) => it(title, body) };
}
