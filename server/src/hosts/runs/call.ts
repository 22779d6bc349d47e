// One call of OrchPlan that changes a run. Git and the parser work first; the decision is then made under the lock.
import { Refusal } from "../../base/refusal";
import {
  applyAll,
  type Holder,
  type JournalState,
  NO_RUN,
  observe,
  type RunEvent,
  type Situation,
  situationAfter,
  situationOf,
} from "../../runner";
import type { Site, TaskView } from "../git";
import { isAlive, thisProcess } from "../node/processes";
import { requireJournal, type Run } from "./openRun";
import { inputsOf, readPlan, type RunPlan, stampOf } from "./readPlan";
import { record, recordChosen } from "./record";
import { siteOf, taskViewOf } from "./site";
import { readFacts, type RunFacts } from "./snapshot";
import { readJournal } from "./store";

/** The events with which a call begins a run, or gives it settings. They are recorded with its first change. */
export type Opening = (journal: JournalState | undefined) => RunEvent[];

let calls = 0;

export class RunCall {
  readonly holder: Holder = { ...thisProcess(), call: ++calls };
  /** All that it has told the person. */
  readonly notes: string[] = [];
  /** Why the plan cannot be read just now, as when it was saved half typed. The last good one serves meanwhile. */
  planRefusal: Refusal | undefined;
  private planStamp = "";

  private constructor(
    readonly run: Run,
    public plan: RunPlan,
    public facts: RunFacts,
    private opening: Opening | undefined,
  ) {}

  /** Without `opening`, the run must have begun. */
  static async open(run: Run, opening?: Opening): Promise<RunCall> {
    const now = new Date().toISOString();
    const stored = opening ? readJournal(run.folder) : requireJournal(run);
    const journal = applyAll(stored ?? NO_RUN, opening?.(stored) ?? [], now);
    const plan = readPlan(run, journal);
    const facts = await readFacts(run, plan, situationOf(plan, journal, now), { skipsBusyTasks: true });
    return new RunCall(run, plan, facts, opening);
  }

  /** Until the first change, it is as the opening will leave it. */
  get journal(): JournalState {
    if (!this.opening) return requireJournal(this.run);
    const stored = readJournal(this.run.folder);
    return applyAll(stored ?? NO_RUN, this.opening(stored), new Date().toISOString());
  }

  get situation(): Situation {
    return situationOf(this.plan, this.journal, new Date().toISOString());
  }

  get site(): Site {
    return siteOf(this.run, this.journal, this.plan);
  }

  viewOf(key: string): TaskView | undefined {
    return taskViewOf(this.plan, this.situation, key);
  }

  /** Records what has been observed, and then what `choose` makes of that. Nothing is written if it throws. */
  async change(choose: (situation: Situation) => readonly RunEvent[]): Promise<JournalState> {
    if (!this.opening) this.rereadPlan();
    const journal = await recordChosen(this.run, (stored, now) => {
      const opening = this.opening?.(stored) ?? [];
      if (!stored && opening.length === 0) return [];
      const before = situationOf(this.plan, applyAll(stored ?? NO_RUN, opening, now), now);
      const observed = observe(before, this.facts, isAlive);
      return [...opening, ...observed, ...choose(situationAfter(before, observed))];
    });
    this.opening = undefined;
    // Only now is there a folder in which the run can keep its copy of the plan.
    if (this.planStamp === "") this.rereadPlan();
    return journal;
  }

  /** For events that need no decision. */
  async record(...events: RunEvent[]): Promise<void> {
    await record(this.run, ...events);
  }

  /** Each sentence is told once. */
  async say(...texts: string[]): Promise<void> {
    const untold = [...new Set(texts)].filter((text) => !this.notes.includes(text));
    this.notes.push(...untold);
    if (untold.length > 0) await this.record(...untold.map((text) => ({ kind: "noted", text }) as const));
  }

  async askGitAgain(): Promise<void> {
    this.facts = await readFacts(this.run, this.plan, this.situation, { skipsBusyTasks: true });
  }

  private rereadPlan(): void {
    const { run, journal } = this;
    // Taken first, so that a save during the reading is seen the next time.
    const stamp = stampOf(run, inputsOf(run, this.plan));
    if (stamp === this.planStamp) return;
    this.planStamp = stamp;
    try {
      [this.plan, this.planRefusal] = [readPlan(run, journal), undefined];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.planRefusal = error;
    }
  }
}
