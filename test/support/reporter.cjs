const { reporters } = require("mocha"); // eslint-disable-line @typescript-eslint/no-require-imports

/** Dots, what was skipped, and then one plain line of totals for whatever reads the log. */
module.exports = class extends reporters.Dot {
  epilogue() {
    super.epilogue();
    for (const line of globalThis.orchplanSkipped ?? []) console.log(line);
    console.log(`${this.stats.passes} passed, ${this.stats.failures} failed`);
  }
};
