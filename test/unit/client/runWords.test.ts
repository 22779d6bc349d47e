import assert from "node:assert/strict";
import { replyWith } from "../../../client/src/runs/review/lineComments";
import { runDialogText } from "../../../client/src/runs/runDialog";
import { runOf } from "../../support/runStates";

describe("a review's comments", () => {
  it("reach the agent in the order of the files, with their lines", () => {
    const comments = [
      { path: "src/b.ts", isOnOldText: true, firstLine: 4, lines: ["old()"], text: "Keep this." },
      { path: "src/a.ts", isOnOldText: false, firstLine: 9, lines: ["one()", ""], text: " Why?\n" },
    ];
    assert.equal(
      replyWith("Nearly.", comments),
      "Nearly.\n\nsrc/a.ts:9-10\n> one()\n>\nWhy?\n\nsrc/b.ts:4, as it was before your change\n> old()\nKeep this.",
    );
  });
});

describe("the dialog before a run", () => {
  it("names every command, the branch, and the failed tasks that are taken up", () => {
    const settings = { agent: "claude", setup: "npm ci", check: "npm test", review: true, budget: 5 };
    const text = runDialogText(settings, runOf({ csv: "failed" }));
    assert.match(text, /lands on main once you approve it\. The run takes "csv" up again\./);
    assert.match(text, /\nAgent: claude\nSet-up: npm ci\nCheck: npm test\nBudget: \$5\.00$/);
  });

  it("says that work lands unchecked", () => {
    assert.match(runDialogText({ agent: "codex" }, undefined), /Check: none, so work lands unchecked/);
  });
});
