import assert from "node:assert/strict";
import MarkdownIt from "markdown-it";
import { REPORT_FORMATS, reportOf } from "../../../server/src/runner/report";
import { minutesAgo, runOf, spansOf } from "../../support/runStates";

const NOW = Date.parse(minutesAgo(0));
const usage = { inputTokens: 40_000, outputTokens: 2000, cost: 0.42 };

const RUN = runOf(
  {
    csv: {
      state: "done",
      title: "Export as CSV",
      attempts: 2,
      usage,
      report: "Added the exporter.\nDates are in UTC.",
      claims: [{ path: "src/index.ts", reason: "it must be registered" }],
    },
    xml: { state: "failed", attempts: 3, failure: { kind: "check", text: "The check failed.", output: "1 failing" } },
    pdf: { state: "running", ...spansOf(9, "working 2, asking"), question: { text: "A4 or Letter?", claims: [] } },
    guide: "waiting",
  },
  { settings: { check: "npm test" }, usage },
);

/** A run in which every field that an agent can fill holds these words. */
const saying = (words: string) =>
  runOf({
    a: {
      state: "done",
      title: words,
      report: words,
      claims: [{ path: "x", reason: words }],
      denials: [{ kind: "command", text: words }],
    },
    b: { state: "failed", failure: { kind: "agent", text: words, output: words } },
    c: { state: "running", phase: "asking", question: { text: words, claims: [{ path: "y", reason: words }] } },
    d: { state: "running", phase: "review", objection: words },
  });

describe("the report of a run", () => {
  it("tells what needs a look first, and then each task", () => {
    assert.equal(
      reportOf(RUN, "text", NOW),
      `1 of 4 tasks of tasks.md is done on main, after 13m 00s and $0.42.
The check is: npm test

Needs a look
  - "pdf" asks:
    | A4 or Letter?
  - "xml" failed. The check failed.
    | 1 failing
  - "csv" claimed src/index.ts, outside its scope.

csv: Export as CSV
  Landed as c0ffee0 · 1 file · 2 attempts · 4m 30s · $0.42
  Claimed src/index.ts: it must be registered
  | Added the exporter.
  | Dates are in UTC.

xml: xml
  Failed · 3 attempts · 7m 00s

pdf: pdf
  Asking · 2m 00s

guide: guide
  Not started`,
    );
  });

  it("has the same facts in every format", () => {
    for (const format of REPORT_FORMATS)
      assert.match(reportOf(RUN, format, NOW), /A4 or Letter.*1 failing.*Export as CSV.*c0ffee0.*in UTC/s, format);
    const { outcome, attempts, durationMs } = JSON.parse(reportOf(RUN, "json", NOW)).tasks[0];
    assert.deepEqual([outcome, attempts, durationMs], ["landed", 2, 270_000]);
    assert.match(reportOf(RUN, "html", NOW), /<h2>Timeline.*data-phase="asking"[^>]*title="Asking: 7m 00s"/s);
  });

  it("names what was taken on trust", () => {
    const run = runOf({ a: "done", b: { state: "done", doneBecause: "merged" } });
    assert.match(reportOf(run, "text"), /no check of its own, and 1 task landed.*"b" was merged outside the queue/s);
  });

  it("lets an agent's words form no markup, mention or reference in a pull request", () => {
    const markdown = new MarkdownIt({ html: true });
    const shapeOf = (words: string) => markdown.render(reportOf(saying(words), "markdown")).match(/<\/?\w+/g);
    const hostile = [
      "<img src=x> <!-- [a](http://x) ![b](y) <http://x> *c* _d_ ~~e~~ ``f`` &lt;",
      ...["# a", "- [ ] a", "1. a", "---", "```", "> a", "    a", "a | b \\| c", "[a]: http://x", "a\\"],
    ];
    for (const words of hostile) assert.deepEqual(shapeOf(words), shapeOf("plain"), words);
    assert.deepEqual(shapeOf("a\n===\n```\n<b>"), shapeOf("a\nb\nc\nd"));

    const page = markdown.render(reportOf(saying("Fixes #12, GH-3, https://x.y/issues/4 and @octo: `@x`"), "markdown"));
    const prose = page.replace(/<code.*?<\/code>/gs, "");
    assert.doesNotMatch(prose, /@\w|#\d|GH-\d|:\/\//);
    assert.match(page.replaceAll("\u2060", ""), /Fixes #12, GH-3, https:\/\/x.y\/issues\/4 and @octo: <code>@x</);
  });

  it("keeps an agent's words text in the page and the terminal", () => {
    const run = saying('"><script>grows()</script>\u001b[2J');
    assert.doesNotMatch(reportOf(run, "html"), /<script/);
    assert.ok(!reportOf(run, "text").includes("\u001b"));
  });

  it("masks secrets in every format", () => {
    const run = JSON.parse(JSON.stringify(saying("I used password=hunter2 for it")));
    run.tasks[0].title = "a";
    for (const format of REPORT_FORMATS) assert.doesNotMatch(reportOf(run, format), /hunter2/, format);
  });

  it("cuts long reports so that a pull request takes the text", () => {
    const task = { state: "done", report: "Many words. ".repeat(1000) };
    const text = reportOf(runOf(Object.fromEntries([...Array(60).keys()].map((n) => [`t${n}`, task]))), "markdown");
    assert.ok(text.length < 65_536);
    assert.match(text, /### `t59` t59\n\n> Many words/);
  });
});
