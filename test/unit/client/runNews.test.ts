import assert from "node:assert/strict";
import { newsOf } from "../../../client/src/runs/news";

/** A run whose tasks a, b, c… are in these states. */
function run(states, runnerPid?) {
  const tasks = states.split(" ").map((state, index) => ({
    id: "abc"[index],
    agent: "worker",
    state,
    failure: state === "failed" ? { text: "It broke." } : undefined,
  }));
  const progress = { waiting: 0, ready: 0, running: 0, failed: 0, held: 0, done: 0, total: tasks.length };
  for (const { state } of tasks) progress[state]++;
  return { base: "main", tasks, progress, runnerPid, finished: progress.done === tasks.length };
}

const told = (...states) => states.slice(1).flatMap((now, index) => newsOf(states[index], now)?.text ?? []);

describe("the news of a run", () => {
  it("tells of a failure once, and again if the task fails again", () => {
    const [working, failed] = [run("running running", 1), run("failed running", 1)];
    assert.deepEqual(told(working, failed, failed, working, failed), [
      '"a" failed. It broke.',
      '"a" failed. It broke.',
    ]);
  });

  it("tells of the end once, though the last task lands before the runner leaves", () => {
    assert.deepEqual(told(run("done running", 1), run("done done", 1), run("done done"), run("done done")), [
      "The run has finished, with 2 tasks done on main.",
    ]);
  });

  it("tells of a failure that ends the run together with that end", () => {
    assert.deepEqual(told(run("running waiting", 1), run("failed waiting", 1), run("failed waiting")), [
      'The run has stopped: 0 of 2 tasks done, 1 waiting, 1 failed. "a" failed. It broke.',
    ]);
  });

  it("tells of a run that is steered by hand", () => {
    assert.deepEqual(told(run("running"), run("failed"), run("running"), run("done")), [
      '"a" failed. It broke.',
      "The run has finished, with 1 task done on main.",
    ]);
  });
});
