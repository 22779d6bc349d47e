import assert from "node:assert/strict";
import { noticesOf } from "../../../client/src/runs/news";
import { minutesAgo, runOf } from "../../support/runStates";

const LIVE = { runnerPid: 7 };
const FAILED = { state: "failed", failure: { kind: "check" }, log: "/logs/a.log" };
const asking = (question) => ({ state: "running", phase: "asking", question: { claims: [], ...question } });

/** Each notice as its text and the kinds of its actions. The news is numbered from 1. */
function told(tasks, news, { after = 0, ...rest } = {}) {
  const numbered = news.map((each, index) => ({ number: index + 1, at: minutesAgo(0), text: each.kind, ...each }));
  return noticesOf(runOf(tasks, { news: numbered, ...rest }), after, Date.now()).map(({ text, actions }) => [
    text,
    ...actions.map((action) => action.setting ?? action.kind + (action.paths ? ` ${action.paths.join()}` : "")),
  ]);
}

describe("the news of a run", () => {
  const failure = { kind: "failed", id: "a", text: '"a" failed.' };

  it("tells of a failure once, however long ago it came, and again if the task fails again", () => {
    const old = { ...failure, at: minutesAgo(600) };
    const notice = ['"a" failed.', "retry", "openLog"];
    assert.deepEqual(told({ a: FAILED }, [old], LIVE), [notice]);
    assert.deepEqual(told({ a: FAILED }, [old], { ...LIVE, after: 1 }), []);
    assert.deepEqual(told({ a: FAILED }, [old, failure], { ...LIVE, after: 1 }), [notice]);
  });

  it("leaves out what no longer holds", () => {
    const news = [failure, { kind: "asking", id: "a" }, { kind: "paused", id: "a" }, { kind: "halted" }];
    assert.deepEqual(told({ a: "running" }, [...news, { kind: "note", at: minutesAgo(60) }], LIVE), []);
  });

  it("offers to mark a task as done if its agent changed nothing", () => {
    const empty = { ...FAILED, failure: { kind: "empty" } };
    assert.deepEqual(told({ a: empty }, [failure], LIVE), [['"a" failed.', "retry", "markDone"]]);
  });

  it("gathers several needs into one notice", () => {
    const tasks = { a: FAILED, b: asking({ text: "Why?" }), c: { state: "running", phase: "review" } };
    const news = [failure, { kind: "asking", id: "b" }, { kind: "review", id: "c" }];
    assert.deepEqual(told(tasks, news, LIVE), [['"a", "b" and "c" need you.']]);
  });

  it("grants with one click only the files that it has shown", () => {
    const tasks = { a: asking({ claims: [{ path: ".env" }] }) };
    const toldOf = (text) => told(tasks, [{ kind: "asking", id: "a", text }], LIVE)[0][1];
    assert.equal(toldOf("It wants .env."), "allow .env");
    assert.equal(toldOf(`${"Please. ".repeat(100)}It wants .env.`), "allow");
  });

  it("takes no advice to start or end a run from an agent's question", () => {
    const text = "Shall I use --again or --tick?";
    assert.deepEqual(told({ a: asking({ text }) }, [{ kind: "asking", id: "a", text }], LIVE), [[text, "answer"]]);
  });

  it("tells why a run has halted, with the setting that mends it", () => {
    const halt = "Give a higher --budget to go on.";
    assert.deepEqual(told({ a: "ready" }, [{ kind: "halted", text: halt }], { ...LIVE, halt }), [[halt, "budget"]]);
  });

  it("tells of the end only once the runner has left, and of one that was reached by hand", () => {
    const [landed, ended] = [{ kind: "landed", id: "a" }, { kind: "runnerEnded" }];
    const notice = ["The run has finished, with 1 task done on main.", "report"];
    assert.deepEqual(told({ a: "done" }, [landed], LIVE), []);
    assert.deepEqual(told({ a: "done" }, [landed, ended], { after: 1 }), [notice]);
    assert.deepEqual(told({ a: "done" }, [landed]), [notice]);
  });

  it("says how a stopped run goes on", () => {
    assert.deepEqual(told({ a: { state: "running", phase: "stopped" } }, [{ kind: "runnerEnded" }]), [
      ["The run has stopped: 0 of 1 task done, 1 stopped.", "runPlan"],
    ]);
  });
});
