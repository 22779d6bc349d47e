import { type Task, withSubtasks } from "../schedule/task";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";

/** How far a job has come: what the file says, what the caller says, and what follows from those. */
export class Progress {
  private readonly done: ReadonlySet<Task>;
  private readonly running = new Set<Task>();
  private readonly finished = new Map<Task, boolean>();

  constructor(tasks: readonly Task[], done: readonly Task[], running: readonly Task[]) {
    this.done = new Set(done.flatMap(withSubtasks));
    for (const task of running) {
      if (task.done || this.done.has(task)) {
        const where = task.done ? "the file marks it as finished" : "also as done";
        throw new Refusal(`${quote(task.id)} is given as running, but ${where}.`);
      }
      for (const each of withAncestors(task)) this.running.add(each);
    }
    // An orchestrator holds its locks from its first subtask to its last.
    const begun = [...done, ...tasks.filter(({ source }) => source.underWay)].flatMap(withAncestors);
    for (const task of begun) if (!this.isFinished(task)) this.running.add(task);
  }

  isRunning(task: Task): boolean {
    return this.running.has(task);
  }

  /** An orchestrator is finished with its last subtask, unless it is said to be running still. */
  isFinished(task: Task): boolean {
    let finished = this.finished.get(task);
    if (finished === undefined) {
      const ranOut = task.subtasks.length > 0 && task.subtasks.every((subtask) => this.isFinished(subtask));
      finished = task.done || this.done.has(task) || (ranOut && !this.running.has(task));
      this.finished.set(task, finished);
    }
    return finished;
  }
}

/** The task, then its orchestrators from the nearest outwards. */
export const withAncestors = (task: Task): Task[] => (task.parent ? [task, ...withAncestors(task.parent)] : [task]);
