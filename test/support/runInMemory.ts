// The runner's state machine in a world without git, processes or a clock of its own.
import { Refusal } from "../../server/src/base/refusal";
import * as runner from "../../server/src/runner";
import { analysisOf } from "./engine";

const PATHS = { planFiles: ["tasks.md"], fromRoot: (path) => path };
const NOTHING_SEEN = { file: "tasks.md", hasRun: true, conflicts: [], logs: new Map(), live: new Map(), warnings: [] };

export const BROKEN = { kind: "check", text: "It broke." };

/** What an agent does in one turn. By default it writes a file in its own folder, and says that it is done. */
export const turnOf = ({
  says = "Outcome: done",
  writes = undefined,
  ending = { kind: "answered" },
  ...rest
} = {}) => ({
  writes,
  result: { ending, report: runner.readReport(says), output: "", ...rest },
});

export class RunInMemory {
  /** As they would stand in the journal's file. */
  lines = [];
  journal = runner.NO_RUN;
  time = Date.UTC(2026, 0, 1);
  /** The base's commits, oldest first. */
  landings = [];
  /** What git says of each worktree, by its path. */
  worktrees = new Map();
  /** The calls that live, each with the effects that it has in flight. */
  calls = new Set();
  /** The ids of each stack that was checked. */
  stacks = [];
  private count = 0;

  constructor(
    text,
    { settings = {}, ...options } = {},
    private readonly planOptions = options,
  ) {
    this.edit(text);
    const place = { checkout: "..", file: "tasks.md", root: "", list: 1 };
    this.record([
      { kind: "begun", place, base: "main" },
      { kind: "settingsGiven", settings: { agent: "agent", ...settings }, planOptions: {} },
    ]);
  }

  edit(text) {
    const { plans, sources } = analysisOf(text, this.planOptions);
    this.reading = { written: plans[0], sources, paths: PATHS };
    return this;
  }

  get now() {
    return new Date(this.time).toISOString();
  }

  get facts() {
    const fateOf = (commit) => {
      const landing = this.landings.find((each) => each.commit === commit);
      return landing ? (landing.isReverted ? "reverted" : "present") : "gone";
    };
    const works = [...this.journal.tasks.values()].filter(({ work }) => this.worktrees.has(work?.worktree));
    return {
      asOf: this.journal.length,
      landings: this.landings,
      fates: new Map(runner.recordedCommits(this.journal).map((commit) => [commit, fateOf(commit)])),
      work: new Map(works.map(({ key, work }) => [key, this.worktrees.get(work.worktree)])),
    };
  }

  private observed() {
    const before = runner.situationOf(this.reading, this.journal, this.now);
    const isAlive = (process) => [...this.calls].some(({ holder }) => holder.pid === process?.pid);
    const events = runner.observe(before, this.facts, isAlive);
    return { events, situation: runner.situationAfter(before, events) };
  }

  get situation() {
    return this.observed().situation;
  }

  get state() {
    return runner.runStateOf(this.situation, { ...NOTHING_SEEN, work: this.facts.work });
  }

  /** "a:done b:asking" */
  get stages() {
    return this.state.tasks.map(({ id, state, phase }) => `${id}:${phase ?? state}`).join(" ");
  }

  task(id) {
    return this.state.tasks.find((each) => each.id === id);
  }

  entry(id) {
    return runner.entryOfTask(this.situation.states, { id });
  }

  worktreeOf(id) {
    return this.worktrees.get(this.entry(id).work.worktree);
  }

  record(events) {
    this.time += 1000;
    for (const event of events) {
      this.lines.push(JSON.stringify({ at: this.now, ...event }));
      this.journal = runner.apply(this.journal, { at: this.now, ...event });
    }
  }

  change(choose) {
    const { events, situation } = this.observed();
    this.record([...events, ...choose(situation)]);
    return this;
  }

  /** One of a person's commands on a task. */
  command(name, id, ...args) {
    return this.change((situation) => runner[name](situation, runner.requireTask(situation.states.plan, id), ...args));
  }

  mark(id, given) {
    return this.command("mark", id, given, this.landings);
  }

  private begin(choose, limits = undefined) {
    const holder = { pid: ++this.count, started: "", call: 1 };
    const call = { holder, mandate: { holder, runner: limits }, effects: [] };
    this.change((situation) => choose(situation, call));
    this.calls.add(call);
    return call;
  }

  beginRunner(limits = {}) {
    const takeOver = (situation, { holder }) => {
      if (situation.journal.runner) throw new Refusal("It is running already.");
      return runner.takeOver(situation, holder);
    };
    return this.begin(takeOver, { jobs: 4, retries: 1, ...limits });
  }

  beginStart(...ids) {
    return this.begin((situation, { holder, effects }) =>
      runner.tasksToStart(situation, ids).map((task) => {
        const { key } = runner.entryOfTask(situation.states, task);
        effects.push({ kind: "prepare", key });
        return { kind: "takenUp", key, holder, next: "person" };
      }),
    );
  }

  beginFinish(id, request = {}) {
    return this.begin((situation, { holder }) =>
      runner.finish(situation, runner.requireTask(situation.states.plan, id), holder, request),
    );
  }

  decide(call) {
    this.change((situation) => {
      const { events, effects } = runner.decideAll(situation, call.mandate);
      call.effects.push(...effects);
      return events;
    });
  }

  kill(call) {
    this.calls.delete(call);
  }

  end(call) {
    this.change((situation) => runner.release(situation, call.holder));
    if (call.mandate.runner) this.record([{ kind: "runnerEnded" }]);
    this.kill(call);
  }

  /** Carries one effect out. `script` says what agents, the check and git make of it. */
  complete(call, effect, script = {}) {
    const { mandate, effects } = call;
    const { key } = effect;
    const entry = key && runner.entryOf(this.journal, key);
    const idOf = (each) => runner.entryOf(this.journal, each).id;
    effects.splice(effects.indexOf(effect), 1);
    const conclusions = {
      prepare: () => {
        const work = entry.work ?? { worktree: `/${key}`, branch: key, startCommit: "base" };
        const before = this.worktrees.get(work.worktree) ?? {
          branch: key,
          tip: "tip",
          changes: [],
          unresolved: [],
          isMerged: false,
        };
        this.worktrees.set(work.worktree, { ...before, hasWorktree: true });
        this.record([{ kind: "workPlaced", key, work }]);
        return (situation) => runner.afterPreparation(situation, mandate, key, script.prepare?.(entry.id));
      },
      turn: () => {
        const { writes = [`${entry.id}/file`], result } = script.turn?.(entry.id, entry.dialogue) ?? turnOf();
        this.worktrees.get(entry.work.worktree).changes = writes.map((path) => ({ path, change: "added" }));
        return (situation) => runner.afterTurn(situation, mandate, key, result);
      },
      judge: () => (situation) => runner.afterJudging(situation, key, (script.judge?.(entry.id) ?? turnOf()).result),
      seal: () => {
        const { changes } = this.worktrees.get(entry.work.worktree);
        const changed = changes.map(({ path }) => path);
        const sealed = { commit: `sealed-${++this.count}`, tree: changed.join(), since: "base", changed };
        const seal = script.seal?.(entry.id) ?? {
          kind: "sealed",
          sealed,
          changes,
          has: (path) => changed.includes(path),
        };
        return (situation) => runner.afterSeal(situation, mandate, key, seal);
      },
      checkBase: () => () => [{ kind: "baseChecked", failure: script.check?.([]) }, { kind: "trialEnded" }],
      checkStack: () => {
        const refused = effect.keys.flatMap((each) => {
          const failure = script.build?.(idOf(each));
          return failure ? { key: each, failure } : [];
        });
        const keys = effect.keys.filter((each) => !refused.some((other) => other.key === each));
        this.stacks.push(keys.map(idOf).join(""));
        const failure = script.check?.(keys.map(idOf));
        const candidates = keys.map((each) => {
          const { changed } = runner.entryOf(this.journal, each).phase.sealed;
          return { key: each, commit: `commit-${++this.count}`, changed };
        });
        const stack = { onto: "base", candidates, isChecked: true };
        const verdict =
          keys.length === 0 ? undefined : failure ? { kind: "failed", keys, failure } : { kind: "passed", stack };
        this.change((situation) => runner.afterCheck(situation, mandate, { refused, verdict }));
        if (this.journal.queue.trial?.passed) effects.push({ kind: "publish", stack });
        return () => [];
      },
      // Moving the base and recording that are two steps, since a kill can come between them.
      publish: () => {
        const result = script.publish?.() ?? { kind: "published" };
        for (const candidate of result.kind === "published" ? effect.stack.candidates : []) this.land(candidate);
        effects.push({ kind: "published", stack: effect.stack, result });
        return () => [];
      },
      published: () => (situation) => runner.afterPublishing(situation, mandate, effect.stack, effect.result),
    };
    this.change(conclusions[effect.kind]());
  }

  private land({ key, commit, changed }) {
    const { id, dialogue } = runner.entryOf(this.journal, key);
    const task = this.situation.states.tasks.get(key);
    const digest = task ? runner.digestOf(this.reading, task) : dialogue.briefedText;
    this.landings.push({ key, commit, id, digest, changed, isReverted: false });
  }

  /** Lets a call go on to its end. Effects that began together end together. */
  carryOut(call, script = {}) {
    for (let round = 0; round < 1000; round++) {
      this.decide(call);
      const effects = [...call.effects];
      for (const effect of effects) this.complete(call, effect, script);
      if (effects.length > 0) continue;
      if (runner.isOver(this.situation, call.mandate)) {
        this.end(call);
        return this;
      }
      this.time = Date.parse(runner.nextWakeOf(this.situation) ?? this.now);
    }
    throw new Error(`The call does not end: ${this.stages}`);
  }

  run(script = {}, limits = {}) {
    return this.carryOut(this.beginRunner(limits), script);
  }

  start(...ids) {
    return this.carryOut(this.beginStart(...ids));
  }

  /** Starts a task by hand, and writes these files in its worktree. */
  work(id, paths = [`${id}/file`]) {
    this.start(id).worktreeOf(id).changes = paths.map((path) => ({ path, change: "added" }));
    return this;
  }

  finish(id, request = {}, script = {}) {
    return this.carryOut(this.beginFinish(id, request), script);
  }

  landByHand(id) {
    return this.work(id).finish(id);
  }
}
