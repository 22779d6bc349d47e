import assert from "node:assert/strict";
import { RunNews } from "../../../client/src/runs/news";

const at = (minute) => new Date(Date.UTC(2026, 0, 1, 12, minute));

/** A run whose tasks a, b, c… are in these states. `failed@-5` ended five minutes before the window opened. */
function run(states, runnerPid?) {
  const tasks = states.split(" ").map((written, index) => {
    const [state, minute] = written.split("@");
    return {
      id: "abc"[index],
      agent: "worker",
      state,
      endedAt: minute && at(Number(minute)).toISOString(),
      failure: state === "failed" ? { text: "It broke." } : undefined,
    };
  });
  const progress = { waiting: 0, ready: 0, running: 0, failed: 0, held: 0, done: 0, total: tasks.length };
  for (const { state } of tasks) progress[state]++;
  return { base: "main", tasks, progress, runnerPid, finished: progress.done === tasks.length };
}

function told(...states) {
  const news = new RunNews(at(0));
  return states.flatMap((state) => news.of({ planKey: "tasks.md", state })?.text ?? []);
}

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

  it("tells of what happened before the first report, but since the window opened", () => {
    const failed = run("failed@1 running", 1);
    assert.deepEqual(told(failed, failed), ['"a" failed. It broke.']);
    assert.deepEqual(told(run("failed@-1 failed@1")), ['"b" failed. It broke.']);
    assert.deepEqual(told(run("done@-1 done@1")), ["The run has finished, with 2 tasks done on main."]);
  });

  it("repeats nothing from before the window opened", () => {
    for (const old of [run("failed@-1 running", 1), run("failed@-1 failed"), run("done@-2 done")])
      assert.deepEqual(told(old, old), []);
  });

  it("tells of a retry that fails between two reports", () => {
    assert.deepEqual(told(run("failed@-1 running", 1), run("failed@1 running", 1)), ['"a" failed. It broke.']);
  });

  it("tells of a failure that seemed to end the run, if the run goes on", () => {
    assert.deepEqual(told(run("running held", 1), run("failed@1 held", 1), run("failed@1 running", 1)), [
      '"a" failed. It broke.',
    ]);
  });

  it("keeps a new run of the same plan apart from the last", () => {
    const second = { ...run("done@3"), startedAt: at(2).toISOString() };
    assert.deepEqual(told(run("done@-1"), second), ["The run has finished, with 1 task done on main."]);
  });

  it("tells of a run that is steered by hand", () => {
    assert.deepEqual(told(run("running"), run("failed"), run("running"), run("done")), [
      '"a" failed. It broke.',
      "The run has finished, with 1 task done on main.",
    ]);
  });
});
