import assert from "node:assert/strict";
import { readReport } from "../../../server/src/runner/agentReport";
import { HOW_TO_END } from "../../../server/src/runner/prompts/messages";

const outcomeOf = (message, prompt?) => readReport(message, prompt).outcome;
const claimsOf = (message, root?) =>
  readReport(message, "", root).claims.map(({ path, reason }) => `${path}|${reason}`);

describe("an agent's last message", () => {
  it("gives the text, the claims, the notes and the outcome", () => {
    const message =
      "I added it.\n\n```text\nNeeds: src/index.ts - to register it\nNote: dates are UTC\nOutcome: done\n```\n";
    assert.deepEqual(readReport(message), {
      outcome: "done",
      text: "I added it.",
      claims: [{ path: "src/index.ts", reason: "to register it" }],
      notes: ["dates are UTC"],
    });
  });

  it("is read through markup, letter case, colours and CRLF", () => {
    for (const line of [
      "**Outcome:** blocked",
      "**Outcome**: `blocked`",
      "- OUTCOME: Blocked.",
      "1. `Outcome: blocked`",
      "**Outcome: blocked**",
      "_Outcome:_ blocked",
      "## Outcome\n\nblocked",
      "Outcome: ⛔ blocked (which key?)",
      "Outcome: blocked on the API key",
      "\u001b[1mOutcome: blocked\u001b[0m\r\n",
    ])
      assert.equal(outcomeOf(`Text.\r\n${line}`), "blocked", line);
    assert.equal(outcomeOf("Outcome: done — all tests pass"), "done");
    assert.equal(outcomeOf("Outcome: unchanged, as it was there"), "unchanged");
  });

  it("takes the last outcome", () => {
    assert.equal(outcomeOf("Outcome: blocked\nThen I found it.\nOutcome: done"), "done");
  });

  it("never takes a failure in other words for done", () => {
    for (const words of [
      "failed",
      "not done",
      "partially done",
      "incomplete",
      "could not finish",
      "done, but blocked on CI",
    ])
      assert.equal(outcomeOf(`Outcome: done\nOutcome: ${words}`), "blocked", words);
  });

  it("finds no outcome in prose, a quotation or a list of the choices", () => {
    for (const line of [
      "The outcome: done.",
      "> Outcome: done",
      "Outcome: done | unchanged | blocked",
      "Outcome: a list",
    ])
      assert.equal(outcomeOf(line), undefined, line);
  });

  it("takes nothing from an echo of the brief", () => {
    const brief = `# Task\n\nWrite this:\nNeeds: a.ts - why\nNote: careful\nOutcome: done\n\n${HOW_TO_END}\n`;
    assert.deepEqual(readReport(brief, brief), { text: "", claims: [], notes: [] });
    assert.equal(outcomeOf(`${brief}Outcome: done`, brief), "done");
    const { outcome, claims, notes } = readReport(HOW_TO_END);
    assert.deepEqual([outcome, claims, notes], [undefined, [], []]);
  });

  it("keeps a few lines that the brief has too", () => {
    const brief = `# Task\n\n- a.ts\n- b.ts\n\n${HOW_TO_END}`;
    assert.equal(readReport("Changed:\n- a.ts\n- b.ts", brief).text, "Changed:\n- a.ts\n- b.ts");
  });

  it("reads a claim's path however it is written", () => {
    for (const [line, ...claims] of [
      ["- **Needs:** `./src\\a.ts` — why", "src/a.ts|why"],
      ["**Needs: pkg/__init__.py - why**", "pkg/__init__.py|why"],
      ["Needs: **src/a.ts**: why", "src/a.ts|why"],
      ["Needs: src/** - why", "src/**|why"],
      ["Needs: docs/my notes.md - why - really", "docs/my notes.md|why - really"],
      ["Needs: a.ts, b.ts and Makefile (why)", "a.ts|(why)", "b.ts|(why)", "Makefile|(why)"],
      ["Needs: `a b` and `c` because of it", "a b|because of it", "c|because of it"],
      ["Needs: src/a.ts for the export", "src/a.ts|for the export"],
      ["Needs: [src/a.ts](/w/src/a.ts:3) - why", "src/a.ts|why"],
      ["Needs: /w/app/[id]/page.tsx:12 - why", "app/[id]/page.tsx|why"],
      ["Needs: app/(auth)/a-b.ts", "app/(auth)/a-b.ts|"],
      ["Needs:\n- a.ts - one\n- `b.ts` - two\n\nThat is all.\n- c.ts", "a.ts|one", "b.ts|two"],
    ])
      assert.deepEqual(claimsOf(line, "/w"), claims, line);
  });

  it("finds no claim in words", () => {
    for (const line of ["Needs: none", "Needs: None - all in scope", "Needs: (none)", "Needs: n/a"])
      assert.deepEqual(readReport(line), { text: "", claims: [], notes: [] });
    assert.deepEqual(readReport("Needs: a decision from you"), {
      text: "Needs: a decision from you",
      claims: [],
      notes: [],
    });
  });

  it("is masked and bounded, and keeps its start and its question", () => {
    const token = `ghp_${"A1".repeat(18)}`;
    const notes = Array.from({ length: 100 }, (_, index) => `Note: ${index} ${token} ${"x ".repeat(500)}`);
    const report = readReport(
      ["Start.", token, "line\n".repeat(9000), ...notes, "Which key?", "Outcome: blocked"].join("\n"),
    );
    assert.match(report.text, /^Start\.\n\[secret\][^]*Which key\?$/);
    assert.ok(!JSON.stringify(report).includes(token) && JSON.stringify(report).length < 20_000);
    assert.equal(outcomeOf(`${"*".repeat(5_000_000)}\nOutcome: done`), "done");
  });
});
