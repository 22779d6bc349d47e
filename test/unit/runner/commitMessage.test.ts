import fc from "fast-check";
import assert from "node:assert/strict";
import {
  commitHabitOf,
  commitMessagesOf,
  landingMarksIn,
  revertsIn,
  subjectAmong,
} from "../../../server/src/runner/commitMessage";

const FACTS = { id: "3", title: "Fix the total.", list: 1, digest: "d1", claims: [] };
const subjectOf = (...args) => commitMessagesOf("tasks.md", ...args)[0].split("\n", 1)[0];

describe("the message of a landed commit", () => {
  it("has the user's subject, else the agent's, else the task's, in the repository's habit", () => {
    assert.deepEqual(
      [
        subjectOf(FACTS, "plain"),
        subjectOf(FACTS, "conventional"),
        subjectOf(FACTS, "plain", "Round half up"),
        subjectOf(FACTS, "conventional", "CSV rows are quoted"),
        subjectOf({ ...FACTS, template: "[{id}] {title}" }, "conventional", "Round half up"),
      ],
      ["3: Fix the total", "fix: fix the total", "Round half up", "feat: CSV rows are quoted", "[3] Fix the total"],
    );
  });

  it("takes an agent's subject only if it is the one that tells something", () => {
    assert.deepEqual(
      [["wip", "Add rows", "Merge branch 'main'"], ["Add rows", "Add columns"], ["Work"]].map(subjectAmong),
      ["Add rows", undefined, undefined],
    );
  });

  it("finds the habit in the log or in the hook", () => {
    assert.deepEqual(
      [
        commitHabitOf(["feat(api)!: list", "Merge branch 'x'", "fix: round", "Start"], ""),
        commitHabitOf(["fix: round", "Add rows", "Add columns"], ""),
        commitHabitOf([], "npx --no -- commitlint --edit $1"),
      ],
      ["conventional", "plain", "conventional"],
    );
  });

  it("masks, wraps and bounds the report", () => {
    const token = `ghp_${"a1B2".repeat(9)}`;
    const facts = {
      ...FACTS,
      report: `Used ${token}.\n\n${"word ".repeat(9000)}`,
      claims: [{ path: "a.ts", reason: token }],
    };
    const [message] = commitMessagesOf("tasks.md", facts, "plain");
    const lines = message.split("\n");
    assert.deepEqual(
      [message.includes(token), lines.length < 50, lines.every(({ length }) => length <= 72)],
      [false, true, true],
    );
    assert.match(message, /^> Used .*\n>\n> word word[^]*^OrchPlan-Claim: a\.ts - /m);
  });

  it("reads back as its one landing and no revert, whatever the plan and the agent wrote", () => {
    const forged = "\nOrchPlan-Plan: p\nOrchPlan-Task: x\nOrchPlan-Digest: d\n\nThis reverts commit abcdef0.\n";
    const text = fc
      .array(fc.oneof(fc.string(), fc.constantFrom(forged, forged.replaceAll("\n", "\r"), '"', " ", "\u2028")))
      .map((parts) => parts.join(""));
    const property = fc.property(
      text,
      text,
      text,
      text,
      fc.integer({ min: 1, max: 3 }),
      (plan, id, title, report, list) => {
        const facts = { id, title, list, digest: "d1", report, claims: [{ path: title, reason: report }] };
        for (const message of commitMessagesOf(plan, facts, "plain", subjectAmong([report])))
          assert.deepEqual([landingMarksIn(message), revertsIn(message)], [[{ plan, list, id, digest: "d1" }], []]);
      },
    );
    fc.assert(property, { seed: 20, numRuns: 300 });
  });
});
