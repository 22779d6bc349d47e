import assert from "node:assert/strict";
import { topRowsOf } from "../../../client/src/plans/rows";

const plan = (name, fields = {}) => ({
  uri: `file:///project/${name}`,
  list: 0,
  name,
  format: "GSD",
  ...{ tasks: 4, done: 1, waves: 2, isArchived: false, errors: 0, warnings: 0, findings: [] },
  ...fields,
});

const run = (counts, conflicts = []) => {
  const progress = { total: 4, done: 0, waiting: 0, ready: 0, running: 0, failed: 0, held: 0, ...counts };
  return { hasRun: true, progress, conflicts, finished: progress.done === progress.total };
};

const shown = (rows) => rows.map((row) => (row.kind === "fold" ? shown(row.children) : row.name));

describe("the rows of the Plans view", () => {
  it("fold finished and archived plans away, but no empty one, none with an error and none that is running", () => {
    const plans = [
      plan("10-open"),
      plan("2-finished", { done: 4 }),
      plan("3-archived", { isArchived: true }),
      plan("4-empty", { tasks: 0, done: 0 }),
      plan("5-broken", { done: 4, errors: 1 }),
      plan("6-running", { done: 4, run: run({ running: 1 }) }),
      plan("7-merged", { run: run({ done: 4 }) }),
    ];
    const folded = ["2-finished", "3-archived", "7-merged"];
    assert.deepEqual(shown(topRowsOf(plans)), ["4-empty", "5-broken", "6-running", "10-open", folded]);
  });

  for (const [fields, state, description] of [
    [{ errors: 1, warnings: 2 }, "error", "1/4 · 1 error · 2 warnings · GSD"],
    [{ run: run({ done: 2, running: 2 }) }, "running", "2/4 · 2 running · GSD"],
    [{ run: run({ running: 2, failed: 1 }, [{}]) }, "error", "0/4 · 1 conflict · 1 failed · 2 running · GSD"],
    [{ run: run({ ready: 4 }) }, "running", "0/4 · run started · GSD"],
    [{ run: { ...run({}), hasRun: false } }, "open", "1/4 · GSD"],
    [{ format: undefined, errors: 1 }, "error", "cannot be read"],
  ]) {
    it(`say "${description}"`, () => {
      const [row] = topRowsOf([plan("a", fields)]);
      assert.deepEqual([row.state, row.description], [state, description]);
    });
  }
});
