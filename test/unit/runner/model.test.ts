import fc from "fast-check";
import assert from "node:assert/strict";
import { Refusal } from "../../../server/src/base/refusal";
import { apply, holderOf, isOver, NO_RUN } from "../../../server/src/runner";
import { list, task } from "../../support/engine";
import { BROKEN, RunInMemory, turnOf } from "../../support/runInMemory";

const IDS = [..."abcde"];

const plans = fc.array(fc.record({ after: fc.subarray(IDS, { maxLength: 2 }), sharesFolder: fc.boolean() }), {
  minLength: 1,
  maxLength: IDS.length,
});

const textOf = (plan, rewordings = {}) =>
  list(
    ...plan.map(({ after, sharesFolder }, index) => {
      const id = IDS[index];
      const scope = `scope: [${id}/${sharesFolder && index > 2 ? ", common/" : ""}]`;
      const description = `description: Version ${rewordings[id] ?? 0}`;
      return task(id, scope, `depends_on: [${after.filter((other) => other < id).join(", ")}]`, description);
    }),
  );

const settings = fc.record({
  review: fc.boolean(),
  reviewer: fc.constantFrom("", "", "judge"),
  strictScope: fc.boolean(),
});

const weighted = (weights) => Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name));

const KINDS = weighted({
  complete: 30,
  runner: 4,
  kill: 2,
  stop: 1,
  start: 1,
  finish: 2,
  reply: 2,
  allow: 1,
  mark: 2,
  reword: 1,
  reset: 1,
  revert: 1,
  lose: 1,
  wait: 1,
});

const steps = fc.array(fc.record({ kind: fc.constantFrom(...KINDS), pick: fc.nat(), luck: fc.nat(15) }), {
  minLength: 20,
  maxLength: 120,
  size: "max",
});

/** More than half of all that happens goes well. */
function scriptOf(luck, pick) {
  const other = IDS[pick % IDS.length];
  const turns = (id) => [
    turnOf({ ending: { kind: "failed", text: "ended with status 1" }, changedNothing: pick % 2 === 0 }),
    turnOf({ ending: { kind: "limited", text: "Limit." } }),
    turnOf({ says: "Which one?\nOutcome: blocked" }),
    turnOf({ says: "", conversation: { id } }),
    turnOf({ writes: [] }),
    turnOf({ writes: [`${id}/file`, "stray"] }),
    turnOf({ writes: [`${other}/extra`], says: `Needs: ${other}/extra - a hook\nOutcome: done` }),
    turnOf({ writes: [`${id}/file`, ".env"] }),
    turnOf({ ending: { kind: pick % 3 === 0 ? "unusable" : "timedOut", text: "No login." } }),
  ];
  return {
    turn: (id) => (pick % 2 === 0 ? turns(id)[luck] : undefined),
    judge: (id) => turns(id)[luck],
    prepare: () => (luck === 0 ? { kind: "setup", text: "The set-up broke." } : undefined),
    build: (id) => (luck < 4 && id === other ? { kind: "conflict", text: "It conflicts." } : undefined),
    check: () => (luck > 11 ? BROKEN : undefined),
    publish: () => [{ kind: "moved" }, { kind: "refused", failure: { kind: "checkout", text: "In the way." } }][luck],
  };
}

function take(run, plan, rewordings, { kind, pick, luck }) {
  const oneOf = (values) => [...values][pick % [...values].length];
  const [id, call] = [IDS[pick % plan.length], oneOf(run.calls)];
  const isPublishing = run.journal.queue.trial?.passed !== undefined;
  const actions = {
    complete() {
      const [owner, effect] = oneOf([...run.calls].flatMap((each) => each.effects.map((one) => [each, one]))) ?? [];
      if (effect) run.complete(owner, effect, scriptOf(luck, pick >> 3));
    },
    runner: () => run.beginRunner({ jobs: 1 + (luck % 3), retries: luck % 2 }),
    kill: () => call && run.kill(call),
    // A stop lets a publication end.
    stop: () => call && !isPublishing && run.end(call),
    start: () => run.beginStart(id),
    finish: () => run.beginFinish(id, { anyway: luck < 4 }),
    reply: () => run.command("reply", id, "That one."),
    allow: () => run.command("allow", id, [".env", "stray"]),
    mark: () => run.mark(id, ["done", "held", "open", "open"][luck % 4]),
    reword: () => run.edit(textOf(plan, Object.assign(rewordings, { [id]: luck }))),
    reset: () => isPublishing || run.landings.pop(),
    revert: () => Object.assign(oneOf(run.landings) ?? {}, { isReverted: true }),
    lose: () => Object.assign(oneOf(run.worktrees.values()) ?? {}, { hasWorktree: false }),
    wait: () => (run.time += 3_600_000),
  };
  try {
    actions[kind]();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  for (const each of [...run.calls]) {
    run.decide(each);
    if (each.effects.length === 0 && isOver(run.situation, each.mandate)) run.end(each);
  }
}

function assertSound(run) {
  const { journal, states } = run.situation;
  const keys = run.landings.map(({ key }) => key);
  assert.equal(new Set(keys).size, keys.length, "a task landed twice");
  const inFlight = [...run.calls].flatMap(({ effects }) => effects);
  const busy = inFlight.flatMap(({ key, keys: many = [] }) => key ?? many);
  assert.equal(new Set(busy).size, busy.length, "two effects are at work on one task");
  assert.ok(inFlight.filter(({ key }) => key === undefined).length <= 1, "two checks run at once");
  for (const { mandate, effects } of run.calls)
    assert.ok(effects.filter(({ kind }) => kind === "turn" || kind === "judge").length <= (mandate.runner?.jobs ?? 0));
  for (const [id, entry] of states.entries) {
    const { phase } = entry;
    const holder = holderOf(entry);
    if (holder)
      assert.ok(
        [...run.calls].some((call) => call.holder.pid === holder.pid),
        `a dead call holds ${id}`,
      );
    if (phase.kind !== "done" || phase.reason === "marked") continue;
    const landing = run.landings.find(({ commit }) => commit === phase.commit);
    assert.ok(landing?.id === id && !landing.isReverted, `${id} is done without a reason`);
  }
  for (const { key, isReverted, commit } of run.landings) {
    const { phase, presence } = journal.tasks.get(key);
    const isKnown = phase.commit === commit || journal.queue.trial?.passed || presence === "superseded" || isReverted;
    assert.ok(isKnown, `${key} has landed, and could do so again`);
  }
}

/** With agents that do well, and a person who does what the run asks for. */
function bringToEnd(run) {
  for (const call of [...run.calls]) run.kill(call);
  for (let round = 0; round < 3 * IDS.length && !run.state.finished; round++) {
    for (const { id, state, phase, isByHand } of run.state.tasks) {
      if (phase === "review") run.finish(id, { anyway: true });
      else if (phase === "asking") run.command("reply", id, "Go on.");
      else if (state === "held" || isByHand) run.mark(id, "open");
    }
    run.run();
    assertSound(run);
  }
}

describe("the runner, through random results, commands and kills", () => {
  it("lands no task twice, calls none done without a reason, leaves none waiting, and replays to the same state", () => {
    const seen = new Set();
    const property = fc.property(plans, settings, steps, (plan, chosen, taken) => {
      const [run, rewordings] = [new RunInMemory(textOf(plan), { settings: chosen }), {}];
      run.beginRunner();
      for (const step of taken) {
        take(run, plan, rewordings, step);
        assertSound(run);
        for (const { phase } of run.journal.tasks.values()) seen.add(phase.kind);
      }
      bringToEnd(run);
      assert.ok(run.state.finished, run.stages);
      const replayed = run.lines.reduce((state, line) => apply(state, JSON.parse(line)), NO_RUN);
      const plain = ({ tasks, limits, ...rest }) => JSON.parse(JSON.stringify([rest, [...tasks], [...limits]]));
      assert.deepEqual(plain(replayed), plain(run.journal));
    });
    fc.assert(property, {
      seed: Number(process.env.ORCHPLAN_SEED ?? 19),
      numRuns: Number(process.env.ORCHPLAN_RUNS ?? 60),
    });
    const rare = ["preparedAhead", "byHand", "paused", "asking", "judging", "review", "stopped", "failed", "held"];
    assert.deepEqual(
      rare.filter((kind) => !seen.has(kind)),
      [],
    );
  });
});
