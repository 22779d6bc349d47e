import assert from "node:assert/strict";
import { hasTrouble, isOver } from "../../../server/src/runner";
import { list, scoped, task } from "../../support/engine";
import { BROKEN, RunInMemory, turnOf } from "../../support/runInMemory";

const runOf = (ids, settings = {}) => new RunInMemory(list(...[...ids].map((id) => scoped(id))), { settings });
const newsOf = ({ state }) => state.news.map(({ text }) => text).join("\n");
const failing = (more = {}) => turnOf({ ending: { kind: "failed", text: "ended with status 1" }, ...more });
const claiming = (id, path) => turnOf({ writes: [`${id}/file`, path], says: `Needs: ${path} - a hook\nOutcome: done` });

/** Gives the turns in order, and then agents that do well. */
const inOrder = (...turns) => ({ turn: () => turns.shift() });

/** Takes a runner on until an effect of that kind is in flight, and gives it. */
function until(run, call, kind, script = {}) {
  for (run.decide(call); !call.effects.some((effect) => effect.kind === kind); run.decide(call))
    run.complete(call, call.effects[0], script);
  return call.effects.find((effect) => effect.kind === kind);
}

describe("the queue", () => {
  it("holds a task whose commit was reverted before a kill let its landing be recorded", () => {
    const run = runOf("a");
    const call = run.beginRunner();
    for (run.decide(call); run.landings.length === 0; run.decide(call)) run.complete(call, call.effects[0], {});
    assert.equal(run.journal.tasks.get("a").phase.kind, "checking");
    run.landings[0].isReverted = true;
    run.kill(call);
    assert.deepEqual([run.run().stages, run.landings.length], ["a:held", 1]);
  });

  it("checks waiting tasks together, and halves a failed stack until it has the cause", () => {
    const run = runOf("abcdefgh").run(
      { check: (ids) => (ids.includes("e") ? BROKEN : undefined) },
      { jobs: 8, retries: 0 },
    );
    assert.deepEqual(run.stacks, ["abcdefgh", "abcd", "efgh", "ef", "e", "f", "gh"]);
    assert.equal(run.stages, "a:done b:done c:done d:done e:failed f:done g:done h:done");
    assert.doesNotMatch(newsOf(run), /flaky/);
  });

  it("names the flake, and blames no agent, if both halves pass", () => {
    const run = runOf("ab").run({ check: (ids) => (ids.length > 1 ? BROKEN : undefined) });
    assert.deepEqual([run.state.finished, run.task("a").attempts, run.task("b").attempts], [true, 1, 1]);
    assert.match(newsOf(run), /flaky/);
  });

  it("does not stack while the base itself fails, and says so at once", () => {
    const run = runOf("abc").run({ check: (ids) => (ids.length === 0 ? BROKEN : undefined) });
    assert.deepEqual([run.stacks, hasTrouble(run.state)], [["a", "bc"], false]);
    assert.match(newsOf(run), /main fails as it stands[^]*a landed/);
  });

  it("lands the others if the user's checkout is in the way of one", () => {
    const run = runOf("ab");
    const inTheWay = { kind: "refused", failure: { kind: "checkout", text: "In the way." } };
    run.run({ publish: () => (run.stacks.at(-1).includes("a") ? inTheWay : undefined) });
    assert.deepEqual([run.stages, run.task("a").attempts], ["a:failed b:done", 1]);
  });

  it("gives up on a base that keeps moving", () => {
    const run = runOf("a").run({ publish: () => ({ kind: "moved" }) });
    assert.deepEqual([run.stacks.length, run.task("a").failure.kind], [3, "checkout"]);
  });

  it("minds a dependency that is written down while both tasks work", () => {
    const run = runOf("ab");
    const call = run.beginRunner();
    until(run, call, "turn");
    run.edit(list(scoped("a", "depends_on: b"), scoped("b"))).carryOut(call);
    assert.deepEqual(
      run.landings.map(({ id }) => id),
      ["b", "a"],
    );
  });

  it("checks the base again if an agent merged its own work during the first check", () => {
    const run = runOf("a");
    const call = run.beginRunner();
    const first = until(run, call, "checkBase");
    const seal = () => ({ kind: "merged", changed: ["a/file"] });
    for (; run.stages !== "a:done"; run.decide(call))
      run.complete(
        call,
        call.effects.find((effect) => effect !== first),
        { seal },
      );
    run.complete(call, first, {});
    run.carryOut(call, { check: () => BROKEN });
    assert.equal(hasTrouble(run.state), true);
  });

  it("checks the base after an agent merged its own work, and calls a failure trouble", () => {
    const run = runOf("a");
    let hasMerged = false;
    const seal = () => {
      hasMerged = true;
      return { kind: "merged", changed: ["a/file"] };
    };
    run.run({ seal, check: () => (hasMerged ? BROKEN : undefined) });
    assert.deepEqual([run.state.finished, hasTrouble(run.state)], [true, true]);
    assert.match(newsOf(run), /came unchecked/);
  });

  it("makes the next worktree ahead, while its task still waits", () => {
    const run = new RunInMemory(list(scoped("a"), scoped("b", "depends_on: a"), scoped("c", "depends_on: b")));
    until(run, run.beginRunner(), "turn");
    assert.deepEqual([run.entry("b").phase.kind, run.entry("c").phase.kind], ["preparingAhead", "idle"]);
    assert.equal(run.stages, "a:working b:waiting c:waiting");
  });
});

describe("a failure", () => {
  it("has its own retry for each kind, within a bound", () => {
    const stray = turnOf({ writes: ["a/file", "stray"] });
    assert.equal(runOf("a").run(inOrder(failing(), stray)).task("a").attempts, 3);
    assert.equal(runOf("a").run(inOrder(failing(), stray, stray)).stages, "a:failed");
    const kinds = [failing(), stray, turnOf({ writes: [] }), turnOf({ ending: { kind: "timedOut" } })];
    assert.equal(runOf("a").run(inOrder(...kinds)).stages, "a:failed");
  });

  it("costs no retry if it is a new conflict after one that was resolved", () => {
    let conflicts = 3;
    const run = runOf("a").run({
      build: () => (conflicts-- > 0 ? { kind: "conflict", text: "It conflicts." } : undefined),
    });
    assert.deepEqual([run.stages, run.task("a").attempts], ["a:done", 4]);
  });

  it("that no agent can mend goes to none, and the next run only lands the work", () => {
    const run = runOf("a").run({ build: () => ({ kind: "message", text: "A hook refused the message." }) });
    assert.equal(run.stages, "a:failed");
    assert.deepEqual([run.run().stages, run.task("a").attempts], ["a:done", 1]);
  });

  it("of two tasks in a row, by a command that changed nothing, starts no more", () => {
    const run = runOf("abcd").run({ turn: () => failing({ changedNothing: true, output: "No credit." }) }, { jobs: 1 });
    assert.equal(run.stages, "a:failed b:failed c:ready d:ready");
    assert.match(run.state.halt, /No credit/);
  });

  it("names what the agent was denied, with the flag", () => {
    const run = runOf("a").run({ turn: () => failing({ denials: [{ kind: "command", text: "npm install zod" }] }) });
    assert.match(newsOf(run), /denied `npm install zod`\. --allow "npm install"/);
  });

  it("for a file that was to be created is waived once the agent has said why", () => {
    const text = "# Plan\n\n### Task 1: Cart\n**Files:**\n- Create: `a.js`\n- Create: `b.js`\n";
    const after = (says) => new RunInMemory(text).run({ turn: () => turnOf({ writes: ["a.js"], says }) }).task("1");
    const [silent, explained] = [after(""), after("b.js is not needed.\nOutcome: done")];
    assert.deepEqual([silent.failure.kind, explained.state, explained.attempts], ["missing", "done", 2]);
  });
});

describe("an agent's word", () => {
  const asking = turnOf({ says: "Comma or semicolon?\nOutcome: blocked" });

  it("that it is blocked frees its place, even under a cap, and the reply reaches it", () => {
    const run = new RunInMemory(list("cap: 1", scoped("a"), scoped("b"))).run(inOrder(asking));
    assert.deepEqual([run.stages, run.task("a").question.text], ["a:asking b:done", "Comma or semicolon?"]);
    assert.equal(run.finish("a").task("a").failure.kind, "interrupted");
    const heard = [];
    run.command("reply", "a", "Semicolons.").run({ turn: (_, { unheard }) => void heard.push(...unheard) });
    assert.deepEqual([run.stages, heard], ["a:done b:done", [{ kind: "reply", text: "Semicolons." }]]);
  });

  it("keeps a runner in a terminal waiting", () => {
    const run = runOf("a").run(inOrder(asking));
    const ends = (staysForAnswers) => isOver(run.situation, { holder: { pid: 0 }, runner: { staysForAnswers } });
    assert.deepEqual([ends(false), ends(true)], [true, false]);
  });

  it("is asked for once in a conversation, and without it nothing lands", () => {
    const silent = turnOf({ says: "I wrote it.", conversation: { id: "1" } });
    const run = runOf("a").run(inOrder(silent, turnOf({ conversation: { id: "1" } })));
    assert.deepEqual([run.stages, run.task("a").attempts, run.task("a").report], ["a:done", 1, "I wrote it."]);
    assert.equal(runOf("a").run({ turn: () => silent }).stages, "a:asking");
  });

  it("counts for nothing once the task's text has changed", () => {
    const run = runOf("a");
    const call = run.beginRunner({ retries: 0 });
    const check = until(run, call, "checkStack");
    run.edit(list(scoped("a", "description: As CSV.")));
    run.complete(call, check);
    assert.deepEqual([run.carryOut(call).stages, run.task("a").attempts], ["a:done", 2]);
  });
});

describe("a claim", () => {
  it("keeps a task with that file from starting", () => {
    const run = new RunInMemory(list(scoped("a"), scoped("b")));
    run.run(inOrder(turnOf({ says: "Needs: b/x - a hook\nOutcome: blocked" })), { jobs: 1 });
    assert.equal(run.stages, "a:asking b:waiting");
    assert.match(run.task("b").reason, /"a" has claimed b\/x/);
  });

  it("of a running task's file lands after that task, and two that claim each other's both land", () => {
    const run = runOf("ab").run({ turn: (id) => (id === "a" ? claiming("a", "b/x") : undefined) });
    assert.deepEqual(
      run.landings.map(({ id }) => id),
      ["b", "a"],
    );
    assert.ok(runOf("ab").run({ turn: (id) => claiming(id, id === "a" ? "b/x" : "a/x") }).state.finished);
  });

  for (const [path, settings] of [
    [".github/workflows/ci.yml", {}],
    ["notes.txt", { strictScope: true }],
  ]) {
    it(`of ${path} waits for a person, and then lands with no further turn`, () => {
      const run = runOf("a", settings).run({ turn: () => claiming("a", path) });
      assert.deepEqual(run.task("a").question, { claims: [{ path, reason: "a hook" }] });
      const { state, attempts, claims } = run.command("allow", "a", [path]).run().task("a");
      assert.deepEqual([state, attempts, claims], ["done", 1, [{ path, reason: "a hook" }]]);
    });
  }
});

describe("a limit", () => {
  const limited = (resetsAt) => turnOf({ ending: { kind: "limited", text: "Limit reached.", resetsAt } });

  it("pauses only that agent's tasks, until the time that it names, and costs no attempt", () => {
    const run = runOf("abc", { agentFor: ["c=other"] });
    const resetsAt = run.time + 3_600_000;
    const times = {};
    const turn = (id) =>
      id !== "c" && run.time < resetsAt ? limited(resetsAt) : void (times[id] = run.time >= resetsAt);
    run.run({ turn }, { jobs: 1, retries: 0 });
    assert.deepEqual([run.state.finished, times, run.task("a").attempts], [true, { a: true, b: true, c: false }, 1]);
  });

  it("with no time doubles its delay", () => {
    const run = runOf("a").run(inOrder(limited(), limited(), limited()));
    const pauses = run.task("a").spans.filter(({ phase }) => phase === "paused");
    assert.deepEqual(
      pauses.map(({ from, to }) => Math.round((Date.parse(to) - Date.parse(from)) / 60_000)),
      [1, 2, 4],
    );
  });

  it("of the budget starts no further turn", () => {
    const paid = turnOf({ usage: { inputTokens: 10, outputTokens: 1, cost: 0.6 } });
    const run = runOf("abc", { budget: 1 }).run({ turn: () => paid }, { jobs: 1 });
    assert.deepEqual([run.stages, run.state.usage.cost], ["a:done b:done c:ready", 1.2]);
    assert.match(run.state.halt, /budget/);
  });

  it("that is a missing login stops the run, and fails no task", () => {
    const run = runOf("abc").run(
      { turn: () => turnOf({ ending: { kind: "unusable", text: "Log in." } }) },
      { jobs: 1 },
    );
    assert.deepEqual([run.stages, run.state.halt], ["a:stopped b:ready c:ready", "Log in."]);
  });
});

describe("a person in charge", () => {
  it("finds interrupted work stopped, and lands it only with --anyway", () => {
    const run = runOf("a");
    const call = run.beginRunner();
    until(run, call, "turn");
    run.worktreeOf("a").changes = [{ path: "a/half", change: "added" }];
    run.kill(call);
    assert.deepEqual([run.stages, run.finish("a").stages], ["a:stopped", "a:stopped"]);
    assert.equal(run.finish("a", { anyway: true }).stages, "a:done");
  });

  it("approves exactly the work that was shown", () => {
    const run = runOf("a", { review: true }).run();
    run.worktreeOf("a").changes.push({ path: "a/late", change: "added" });
    assert.deepEqual([run.finish("a").stages, run.task("a").failure.kind], ["a:review", "review"]);
    assert.deepEqual(run.finish("a").task("a").changed, ["a/file", "a/late"]);
  });

  it("gets work that the reviewer has objected to three times", () => {
    const run = runOf("a", { reviewer: "judge" }).run({ judge: () => turnOf({ says: "No test.\nOutcome: blocked" }) });
    assert.deepEqual([run.stages, run.task("a").attempts, run.task("a").objection], ["a:review", 3, "No test."]);
  });

  it("gives each task the agent of its id, else of its workstream, else of its role", () => {
    const rows = ["workstream: Docs", "role: contract"];
    const text = list(scoped("a", ...rows), scoped("b", ...rows), scoped("c", rows[1]), task("d", "scope: d/"));
    const run = new RunInMemory(text, { settings: { agentFor: ["contract=third", "docs=second", "A=first"] } }).run();
    assert.deepEqual(
      run.state.tasks.map(({ workedBy }) => workedBy),
      ["first", "second", "third", "agent"],
    );
  });
});
