/* eslint-disable @typescript-eslint/no-require-imports */
const { reporters, Runner } = require("mocha");
const { writeFileSync } = require("node:fs");
const { relative } = require("node:path");
const { format } = require("node:util");
const { summaryOf } = require("./testSummary.cjs");

const { EVENT_SUITE_BEGIN, EVENT_TEST_BEGIN, EVENT_TEST_PASS, EVENT_TEST_FAIL, EVENT_RUN_END } = Runner.constants;

/** Mocha's own account of the failures, as text. */
function describeFailures(failures) {
  const lines = [];
  const { consoleLog } = reporters.Base;
  reporters.Base.consoleLog = (...parts) => lines.push(format(...parts));
  reporters.Base.list(failures);
  reporters.Base.consoleLog = consoleLog;
  return lines.join("\n");
}

/**
 * A line for each file as it ends, with its time, and then the summary.
 * With the option `results=FILE`, the summary is left to whoever reads that file.
 */
module.exports = class extends reporters.Base {
  constructor(runner, options) {
    super(runner, options);
    const enter = ({ file }) => file && file !== this.current?.file && this.beginFile(file);
    runner.on(EVENT_SUITE_BEGIN, enter);
    runner.on(EVENT_TEST_BEGIN, enter);
    runner.on(EVENT_TEST_PASS, () => this.current.passed++);
    runner.on(EVENT_TEST_FAIL, () => this.current && this.current.failed++);
    runner.once(EVENT_RUN_END, () => this.endRun(options.reporterOption?.results));
  }

  beginFile(file) {
    this.endFile();
    this.current = { file, start: performance.now(), passed: 0, failed: 0 };
  }

  endFile() {
    if (!this.current) return;
    const { file, start, passed, failed } = this.current;
    const seconds = ((performance.now() - start) / 1000).toFixed(1).padStart(6);
    console.log(`${seconds} s  ${relative(process.cwd(), file)} (${passed}${failed > 0 ? `, ${failed} FAILING` : ""})`);
  }

  endRun(resultsFile) {
    this.endFile();
    const results = {
      passed: this.stats.passes,
      failed: this.stats.failures,
      failures: this.failures.length > 0 ? [describeFailures(this.failures)] : [],
      skipped: globalThis.orchplanSkipped ?? [],
    };
    if (resultsFile) writeFileSync(resultsFile, JSON.stringify(results));
    else console.log(summaryOf([results]));
  }
};
