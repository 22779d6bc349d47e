import assert from "node:assert/strict";
import { showWaves } from "../../../support/engine";
import { planOfFiles } from "../../../support/randomPlans";

/** Each argument is the bullets under one task's "Files:", or nothing for a task with no files. */
function planWith(options, ...tasks) {
  const sections = tasks.map((files, index) => {
    const list = files.length > 0 ? files.map((file) => `\n- ${file.replace(/\S+$/, "`$&`")}`).join("") : " none";
    return `### Task ${index + 1}: Part\n**Files:**${list}\n`;
  });
  return planOfFiles({ "docs/plans/shop.md": sections.join("\n") }, options);
}

describe("the parallel option", () => {
  const [a, b, c] = [..."abc"].map((name) => [`Modify: src/${name}.py`]);
  const cases = {
    "frees tasks on separate files": [[a, b, c], "1 2 3"],
    "keeps the order on a shared file": [[a, [...a, ...b], b, c], "1 4 | 2 | 3"],
    "keeps the order between a folder and a file in it": [[a, b, ["Modify: src/"], c], "1 2 | 3 | 4"],
    "keeps a reader after the writer": [[a, [...b, "Read: src/a.py"]], "1 | 2"],
    "keeps everything on its side of a task with no files": [[a, b, [], c], "1 2 | 3 | 4"],
  };
  for (const [name, [tasks, waves]] of Object.entries(cases))
    it(name, () => assert.equal(showWaves(planWith({ parallel: true }, ...tasks).top), waves));

  it("is off by default, and says so when it is on", () => {
    const outcome = (plan) => [showWaves(plan.top), plan.findings.map(({ code }) => code)];
    assert.deepEqual(outcome(planWith({}, a, b)), ["1 | 2", []]);
    assert.deepEqual(outcome(planWith({ parallel: true }, a, b)), ["1 2", ["assumed_parallel"]]);
  });
});
